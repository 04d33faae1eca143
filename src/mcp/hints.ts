/** Shows a hint's step as a call of a tool that is being served, or else as the command. */
import { asCommand, type Language, type Step } from '../core/index.ts';
import type { Tool } from './tool.ts';

type ToolCall = [name: string, args: Record<string, unknown>];

/** The tool calls for commands whose tool has another name, or is not in every tool set. */
const OTHER_TOOL: Record<string, (step: Step) => ToolCall> = {
  help: ({ args }) => [args.join('_'), {}],
  status: () => ['task_list', { status: 'doing,blocked,review' }],
  'task logs': ({ args: [id] }) => ['task_show', { id, field: 'tracks' }],
  'task dep list': ({ args: [id] }) => ['task_deps', { id }],
  'task move': ({ args: [id, status] }) => ['task_update', { id, status }],
  'task approve': ({ args: [id] }) => ['task_review', { id, approve: true }],
  'task reject': ({ args: [id] }) => ['task_review', { id, approve: false }],
};

/** `task show 3` is `task_show {"id":3}`: arguments fill the required fields in order, and blanks are left out. */
function sameNamed({ path, args }: Step, tools: ReadonlyMap<string, Tool>): ToolCall | undefined {
  const tool = tools.get(path.replaceAll(' ', '_'));
  if (!tool) return undefined;
  const required = Object.keys(tool.fields).filter((name) => tool.fields[name]?.required);
  const given = required.map((name, index) => [name, args[index]]);
  return [tool.name, Object.fromEntries(given.filter(([, value]) => value !== undefined && typeof value !== 'object'))];
}

export function asToolCall(step: Step, language: Language, tools: ReadonlyMap<string, Tool>): string {
  const flags = Object.keys(step.flags);
  if (!step.path) return flags.map((flag) => `\`${flag.replaceAll('-', '_')}\``).join(' ');
  const [name = '', args = {}] = sameNamed(step, tools) ?? OTHER_TOOL[step.path]?.(step) ?? [];
  const fields = tools.get(name)?.fields;
  if (!fields || !flags.every((flag) => flag in fields)) return asCommand(step, language);
  for (const [flag, value] of Object.entries(step.flags)) args[flag] = typeof value === 'object' ? '…' : value;
  // A tool call may wait for at most 50 seconds, unlike a command.
  if (args.wait) args.wait = '50s';
  return Object.keys(args).length ? `\`${name} ${JSON.stringify(args)}\`` : `\`${name}\``;
}
