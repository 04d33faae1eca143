import { VERSION } from '../../core/index.ts';
import { type Entry, HELP_GROUPS } from '../registry.ts';
import { wrapIndented } from '../shell/output/indent.ts';
import type { Screen } from '../shell/output/screen.ts';
import type { CommandReference } from './reference.ts';

const EVERYWHERE = 'Everywhere: --json --project <name> --agent <name> --db <file> --remote <host>';

/** Help is prose, so it is wrapped even for a pipe. */
const forHelp = (screen: Screen): Screen => ({ ...screen, width: Math.min(screen.width ?? 100, 100) });

function columns(screen: Screen, rows: [string, string][], colour: (text: string) => string): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  const page = forHelp(screen);
  const sideBySide = (page.width ?? 0) - width >= 44;
  const row = ([name, text]: [string, string]): string =>
    sideBySide
      ? wrapIndented(page, `  ${colour(name.padEnd(width))}  `, text, width + 4)
      : `  ${colour(name)}\n${wrapIndented(page, '    ', text.replaceAll('|', ' | '))}`;
  return rows.map(row).join('\n');
}

/** Beside the headings, a line this long fits 80 columns. */
const PACKED_WIDTH = 59;

/** Commands in few lines, such as `project list|add   import`, so that the overview fits 24 rows. */
function packed(entries: readonly Entry[]): string {
  const lines: string[] = [];
  let previous = '';
  for (const { path } of entries) {
    if (entries.some((other) => other.path.startsWith(`${path} `))) continue;
    const parent = path.slice(0, path.lastIndexOf(' ') + 1);
    const longer = lines.at(-1) + (parent && parent === previous ? `|${path.slice(parent.length)}` : `   ${path}`);
    if (lines.length > 0 && longer.length <= PACKED_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(path);
    previous = parent;
  }
  return lines.join('\n');
}

export function overviewHelp(screen: Screen): string {
  const { paint } = screen;
  const rows = Object.entries(HELP_GROUPS).map(([heading, entries]): [string, string] => [heading, packed(entries)]);
  return [
    `${paint.bold(`t2a ${VERSION}`)}: one task board for people and AI agents`,
    columns(screen, rows, paint.bold),
    `Try ${paint.cyan('t2a demo')}, or start with ${paint.cyan('t2a task add "My first task"')} and ${paint.cyan('t2a board')}.\n${paint.cyan('t2a help <command>')} explains a command, with examples.`,
    paint.dim(wrapIndented(screen, '', EVERYWHERE)),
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
    wrapIndented(screen, '', description),
    `${paint.bold('Usage')}\n  ${synopsis}${flags.length ? ' [flags]' : ''}${aliases.length ? paint.dim(`    also: ${aliases.join(', ')}`) : ''}`,
    details && wrapIndented(forHelp(screen), '  ', details),
    flags.length > 0 && `${paint.bold('Flags')}\n${columns(screen, flagRows, paint.cyan)}`,
    `${paint.bold('Examples')}\n${examples.map(({ what, command: line }) => `  ${paint.dim(`# ${what}`)}\n  ${line}`).join('\n')}`,
    paint.dim(wrapIndented(screen, '', `${readsStdin ? 'For long text, - alone reads stdin.\n' : ''}${EVERYWHERE}`)),
  ];
  return parts.filter(Boolean).join('\n\n');
}
