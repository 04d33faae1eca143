import { VERSION } from '../../core/index.ts';
import { hanging } from '../shell/output/hanging.ts';
import type { Screen } from '../shell/output/screen.ts';
import type { CommandReference } from './reference.ts';

/** Grouped by what people want to do, and short enough for a 24-line screen. */
const OVERVIEW: [purpose: string, commands: string[]][] = [
  ['Watch', ['board', 'demo', 'status', 'graph', 'stats', 'events', 'report']],
  ['Plan', ['task add|list|show|search|update|move|assign|remove|restore', 'task dep add|rm|list']],
  ['Work', ['task next|claim|ready|heartbeat|log|logs|check|uncheck', 'task done|submit|fail|block|release|wait']],
  ['Steer', ['task approve|reject|unblock|why|output|diff']],
  ['Connect agents', ['init', 'setup', 'agent', 'mcp', 'run']],
  ['Organise', ['project list|add|use|set|rename|remove', 'import', 'export']],
  ['Maintain', ['doctor   completion   help', 'config path|set|alias   db path|backup|restore']],
];

const EVERYWHERE = 'Everywhere: --json --project <name> --agent <name> --db <file> --remote <host>';

/** Help is prose, so it is wrapped even for a pipe. */
const forHelp = (screen: Screen): Screen => ({ ...screen, width: Math.min(screen.width ?? 100, 100) });

function columns(screen: Screen, rows: [string, string][], colour: (text: string) => string): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  const page = forHelp(screen);
  const sideBySide = (page.width ?? 0) - width >= 44;
  const row = ([name, text]: [string, string]): string =>
    sideBySide
      ? hanging(page, `  ${colour(name.padEnd(width))}  `, text, width + 4)
      : `  ${colour(name)}\n${hanging(page, '    ', text.replaceAll('|', ' | '))}`;
  return rows.map(row).join('\n');
}

export function overviewHelp(screen: Screen): string {
  const { paint } = screen;
  const rows = OVERVIEW.map(([purpose, commands]): [string, string] => [
    purpose,
    commands.join(commands.join('').length > 56 ? '\n' : '   '),
  ]);
  return [
    `${paint.bold(`t2a ${VERSION}`)}: one task board for people and AI agents`,
    columns(screen, rows, paint.bold),
    `Try ${paint.cyan('t2a demo')}, or start with ${paint.cyan('t2a task add "My first task"')} and ${paint.cyan('t2a board')}.\n${paint.cyan('t2a help <command>')} explains a command, with examples.`,
    paint.dim(hanging(screen, '', EVERYWHERE)),
  ].join('\n\n');
}

export function groupHelp(screen: Screen, commands: readonly CommandReference[]): string {
  const { paint } = screen;
  const rows = commands.map(({ path, description }): [string, string] => [path, description]);
  const example = commands.at(-1)?.path;
  return `${columns(screen, rows, paint.cyan)}\n\nFor flags and examples, name one: ${paint.cyan(`t2a help ${example}`)}`;
}

export function commandHelp(screen: Screen, command: CommandReference): string {
  const { paint } = screen;
  const { description, details, synopsis, aliases, flags, examples } = command;
  const flagRows = flags.map((flag): [string, string] => [flag.usage, flag.description]);
  const readsStdin = flags.some(({ name }) =>
    ['--content', '--result', '--error', '--reason', '--answer'].includes(name),
  );
  const parts = [
    hanging(screen, '', description),
    `${paint.bold('Usage')}\n  ${synopsis}${flags.length ? ' [flags]' : ''}${aliases.length ? paint.dim(`    also: ${aliases.join(', ')}`) : ''}`,
    details && hanging(forHelp(screen), '  ', details),
    flags.length > 0 && `${paint.bold('Flags')}\n${columns(screen, flagRows, paint.cyan)}`,
    `${paint.bold('Examples')}\n${examples.map(({ what, command: line }) => `  ${paint.dim(`# ${what}`)}\n  ${line}`).join('\n')}`,
    paint.dim(hanging(screen, '', `${readsStdin ? 'For long text, - alone reads stdin.\n' : ''}${EVERYWHERE}`)),
  ];
  return parts.filter(Boolean).join('\n\n');
}
