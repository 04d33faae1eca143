/** The core's hints name commands. An agent here has tools, so name the tool wherever one is being served. */

/** A command, the tool that does the same, and its arguments. The first row whose tool is served wins. */
const TOOL_FOR: readonly [command: RegExp, tool: string, args?: string][] = [
  [/^task next$/, 'task_next'],
  [/^task ready$/, 'task_ready'],
  [/^task next --wait .*$/, 'task_next', '{"wait":"50s"}'],
  [/^task list$/, 'task_list'],
  [/^task add .*$/, 'task_add'],
  [/^task search .*$/, 'task_search'],
  [/^help task update$/, 'task_update'],
  [/^project list$/, 'project_list'],
  [/^status$/, 'task_list', '{"status":"doing,blocked,review"}'],
  [/^task show (\d+)$/, 'task_show', '{"id":$1}'],
  [/^task logs (\d+)$/, 'task_logs', '{"id":$1}'],
  [/^task logs (\d+)$/, 'task_show', '{"id":$1,"field":"tracks"}'],
  [/^task heartbeat (\d+).*$/, 'task_heartbeat', '{"id":$1}'],
  [/^task update (\d+) --result .*$/, 'task_update', '{"id":$1,"result":"…"}'],
  [/^task why (\d+)$/, 'task_why', '{"id":$1}'],
  [/^task (?:why|dep list) (\d+)$/, 'task_deps', '{"id":$1}'],
  [/^task move (\d+) (\w+)$/, 'task_update', '{"id":$1,"status":"$2"}'],
  [/^task approve (\d+)$/, 'task_review', '{"id":$1,"approve":true}'],
  [/^task reject (\d+) .*$/, 'task_review', '{"id":$1,"approve":false,"reason":"…"}'],
];

export function inToolTerms(hint: string, served: ReadonlyMap<string, unknown>): string {
  return hint.replace(/`t2a ([^`]+)`|--project <[^>]+>/g, (whole, command: string | undefined) => {
    if (command === undefined) return '`project`';
    const row = TOOL_FOR.find(([pattern, tool]) => served.has(tool) && pattern.test(command));
    if (!row) return whole;
    const [pattern, tool, args] = row;
    return `\`${args ? `${tool} ${command.replace(pattern, args)}` : tool}\``;
  });
}
