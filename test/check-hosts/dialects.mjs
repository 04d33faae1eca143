// The four model APIs that the hosts speak. Each says which tools a request offers, and words one turn of the model.
// A turn is { text } or { id, tool, args }, where `tool` is one of those offered.
export const TOKENS_IN = 1000;
const TOKENS_OUT = 25;

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

const anthropicMessages = {
  route: /\/messages$/,
  offered: ({ tools = [] }) => tools,
  limit: { type: 'error', error: { type: 'rate_limit_error', message: 'Too many requests' } },
  stream({ id, text, tool, args }, { model }) {
    const [block, delta] = tool
      ? [
          { type: 'tool_use', id, name: tool.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(args) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text },
        ];
    const usage = { input_tokens: TOKENS_IN, output_tokens: TOKENS_OUT };
    return named([
      {
        type: 'message_start',
        message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ]);
  },
};

const OPENAI_LIMIT = {
  error: { type: 'rate_limit_exceeded', code: 'rate_limit_exceeded', message: 'Too many requests' },
};

const openaiResponses = {
  route: /\/responses$/,
  // An MCP server's tools come grouped under its name.
  offered: ({ tools = [] }) =>
    tools.flatMap((tool) => tool.tools?.map(({ name }) => ({ name, namespace: tool.name })) ?? tool),
  limit: OPENAI_LIMIT,
  stream({ id, text, tool, args }) {
    const item = tool
      ? {
          type: 'function_call',
          call_id: id,
          name: tool.name,
          namespace: tool.namespace,
          arguments: JSON.stringify(args),
        }
      : { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] };
    const usage = { input_tokens: TOKENS_IN, output_tokens: TOKENS_OUT, total_tokens: TOKENS_IN + TOKENS_OUT };
    return named([
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, usage } },
    ]);
  },
};

const openaiChat = {
  route: /\/chat\/completions$/,
  offered: ({ tools = [] }) => tools.map((tool) => tool.function),
  limit: OPENAI_LIMIT,
  stream({ id, text, tool, args }, { model }) {
    const call = tool && {
      index: 0,
      id,
      type: 'function',
      function: { name: tool.name, arguments: JSON.stringify(args) },
    };
    const delta = { role: 'assistant', ...(call ? { tool_calls: [call] } : { content: text }) };
    const choices = [{ index: 0, delta, finish_reason: call ? 'tool_calls' : 'stop' }];
    const usage = { prompt_tokens: TOKENS_IN, completion_tokens: TOKENS_OUT };
    return `${unnamed([{ id, model, choices, usage }])}data: [DONE]\n\n`;
  },
};

const gemini = {
  route: /:streamGenerateContent$/,
  offered: ({ tools = [] }) => tools.flatMap((group) => group.functionDeclarations ?? []),
  // Gemini CLI retries any other 429 for minutes.
  limit: {
    error: {
      code: 429,
      status: 'RESOURCE_EXHAUSTED',
      message: 'Too many requests',
      details: [
        {
          '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
          violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
        },
      ],
    },
  },
  stream({ id, text, tool, args }) {
    const parts = [tool ? { functionCall: { id, name: tool.name, args } } : { text }];
    const usageMetadata = { promptTokenCount: TOKENS_IN, candidatesTokenCount: TOKENS_OUT };
    return unnamed([{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }]);
  },
};

export const DIALECTS = [anthropicMessages, openaiResponses, openaiChat, gemini];
