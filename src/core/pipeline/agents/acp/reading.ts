/** Turns what an agent says over the protocol into the events that a transcript takes. */

import type { Usage } from '../../../base/model.ts';
import { cutAt } from '../../../base/text/plain.ts';
import { amountOf, fieldsOf, listOf, sumOf, textOf } from '../fields.ts';
import type { AgentError, AgentEvent, Fields } from '../program.ts';

/** An agent need never say that a call has ended, so only the latest are remembered, and only so much of each. */
const MOST_CALLS = 50;
const MOST_CALL_CHARS = 100_000;
const SIGN_IN_NEEDED = -32000;

export const EDIT_KINDS = ['edit', 'delete', 'move'];

/** All that has been said of one tool call. Each update gives only the fields that changed. */
export interface Call {
  kind: string;
  name: string;
  title: string;
  /** The simple values among its arguments. */
  input: Fields;
  /** Its shell line, if its arguments give one. */
  command: string;
  files: string[];
  /** The MCP server whose tool it is, where the agent says so. */
  server: string;
  isShown: boolean;
}

const NO_CALL: Call = { kind: '', name: '', title: '', input: {}, command: '', files: [], server: '', isShown: false };

const quoted = (word: string): string => (/^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command may come as a list of words, which is often a shell and its line. */
function commandIn({ command, cmd }: Fields): string {
  if (!Array.isArray(command)) return textOf(command) || textOf(cmd);
  const words = command.map(textOf);
  const isShellLine = words.length === 3 && /^(\/usr)?(\/bin\/)?(ba|z)?sh -l?c$/.test(`${words[0]} ${words[1]}`);
  return isShellLine ? textOf(words[2]) : words.map(quoted).join(' ');
}

function merged(earlier: Call, update: Fields): Call {
  const input = fieldsOf(update.rawInput);
  const simple = Object.entries(input).filter(([, value]) => typeof value !== 'object');
  const places = [...listOf(update.locations), ...listOf(update.content)].map((place) => place.path);
  const files = [...places, input.file_path, input.filePath, input.filepath, input.path].map(textOf).filter(Boolean);
  const geminisServer = fieldsOf(fieldsOf(fieldsOf(update._meta)['gemini-cli']).mcp).server_name;
  return {
    kind: textOf(update.kind) || earlier.kind,
    name: textOf(update.name) || earlier.name,
    title: textOf(update.title) || earlier.title,
    input: simple.length > 0 ? Object.fromEntries(simple) : earlier.input,
    command: commandIn(input) || earlier.command,
    files: [...new Set([...earlier.files, ...files])],
    server: textOf(geminisServer) || earlier.server,
    isShown: earlier.isShown,
  };
}

/** Gemini CLI gives a command only as the title of its call. */
export const lineOf = ({ kind, command, title }: Call): string => command || (kind === 'execute' ? title : '');

/** The call as a transcript or a question names it. */
export function named(call: Call): { name: string; input: unknown } {
  const { kind, name, title, files, input } = call;
  const command = lineOf(call) || files.join(' ');
  return command ? { name: name || kind, input: { command } } : { name: name || title, input };
}

const outputOf = ({ content, rawOutput }: Fields): string =>
  listOf(content)
    .map((item) => textOf(fieldsOf(item.content).text))
    .join('\n') || textOf(rawOutput);

export class Calls {
  readonly #open = new Map<string, Call>();
  /** Whether the agent has made any tool call. */
  any = false;

  /**
   * Returns the updated call and its events. A call is shown in the transcript once, as soon as its arguments are
   * known.
   */
  update(update: Fields, isAsking = false): { call: Call; events: AgentEvent[] } {
    const id = cutAt(textOf(update.toolCallId), 200);
    const call = merged(this.#open.get(id) ?? NO_CALL, update);
    const hasEnded = update.status === 'completed' || update.status === 'failed';
    const hasArguments = call.kind === 'execute' ? call.command !== '' : Object.keys(call.input).length > 0;
    const isKnown = isAsking || hasEnded || update.status === 'in_progress' || hasArguments;
    const events: AgentEvent[] = isKnown && !call.isShown ? [{ kind: 'tool', ...named(call) }] : [];
    if (EDIT_KINDS.includes(call.kind)) events.push({ kind: 'edited', files: call.files });
    if (hasEnded) events.push({ kind: 'tool output', text: outputOf(update) });
    this.any = true;
    this.#open.delete(id);
    if (!hasEnded) this.#remember(id, { ...call, isShown: call.isShown || isKnown });
    return { call, events };
  }

  #remember(id: string, call: Call): void {
    // A call of which nothing is remembered is refused, unless the request for permission describes it again.
    const fits = JSON.stringify(call).length <= MOST_CALL_CHARS;
    this.#open.set(id, fits ? call : { ...NO_CALL, isShown: call.isShown });
    const [oldest = ''] = this.#open.keys();
    if (this.#open.size > MOST_CALLS) this.#open.delete(oldest);
  }
}

export function readUpdate(update: Fields, calls: Calls, usage: Usage): AgentEvent[] {
  switch (update.sessionUpdate) {
    case 'agent_message_chunk':
      return [{ kind: 'message', text: textOf(fieldsOf(update.content).text), partial: true }];
    case 'tool_call':
    case 'tool_call_update':
      return calls.update(update).events;
    case 'notice':
      return [{ kind: 'notice', text: `${textOf(update.title)} ${textOf(update.description)}` }];
    case 'usage_update': {
      const { amount, currency } = fieldsOf(update.cost);
      // A model whose price the agent does not know costs 0.
      const cost_usd = currency === 'USD' ? amountOf(amount) : null;
      return cost_usd ? [{ kind: 'usage', usage: { ...usage, cost_usd } }] : [];
    }
    default:
      return [];
  }
}

/**
 * Reads the tokens of a turn. Some agents include cached tokens in the input count, and their total reveals whether
 * they do.
 */
export function readTokens(usage: Fields): AgentEvent {
  const { inputTokens, outputTokens, cachedReadTokens, cachedWriteTokens, thoughtTokens, totalTokens } = usage;
  const includesCache = totalTokens === sumOf(inputTokens, outputTokens);
  const input_tokens = includesCache ? amountOf(inputTokens) : sumOf(inputTokens, cachedReadTokens, cachedWriteTokens);
  const output_tokens = sumOf(outputTokens, thoughtTokens);
  return { kind: 'usage', usage: { input_tokens, output_tokens, cost_usd: null }, step: true };
}

/**
 * The protocol's only useful error code is the one that asks for a sign-in. Gemini CLI uses the model's HTTP status as
 * the code, and 500 for an error that has no status.
 */
export function readError(error: unknown, signIn: string): AgentError {
  const { code, message, data } = error as { code?: unknown; message?: unknown; data?: unknown };
  const details = fieldsOf(data);
  const parts = [message, data, details.message, details.details, code === SIGN_IN_NEEDED && signIn].map(textOf);
  const text = [...new Set(parts.filter(Boolean))].join(': ');
  if (code === SIGN_IN_NEEDED) return { kind: 'error', text, status: 401 };
  const isStatus = typeof code === 'number' && code >= 400 && code < 600 && code !== 500;
  return { kind: 'error', text, status: isStatus ? code : amountOf(details.statusCode ?? details.status) };
}

const SERVICE_ERROR = /^(API Error\b|You['’]ve hit your|(unexpected|exceeded retry limit, last) status:? [45]\d\d\b)/;

/** Some agents pass on their service's error as their only message, and end the turn as if all were well. */
export const isServiceError = (message: string, calls: Calls): boolean => !calls.any && SERVICE_ERROR.test(message);
