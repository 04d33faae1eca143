import { displayWidth, type Phrase, VERSION } from '../../core/index.ts';
import { type Entry, HELP_GROUPS, type HelpGroup } from '../registry.ts';
import { wrapIndented } from '../shell/output/indent.ts';
import type { Screen } from '../shell/output/screen.ts';
import type { CommandReference } from './reference.ts';
import { translateHelp } from './translate.ts';
import * as say from './wording.ts';

type Row = [name: string, text: string];

/** Help is prose, so it is wrapped even for a pipe. */
const pageWidth = (screen: Screen): number => Math.min(screen.width ?? 100, 100);

const paragraph = (screen: Screen, text: string, indent = ''): string =>
  wrapIndented({ ...screen, width: pageWidth(screen) }, indent, text);

/** Shows the commands that the text quotes in colour, instead of in backticks. */
function advice(screen: Screen, text: Phrase): string {
  return paragraph(screen, screen.translate(text)).replace(/`([^`]+)`/g, (_, command) => screen.paint.cyan(command));
}

/**
 * Decides whether names go beside their text or, on a narrow screen, above it. `room` is the width left for the text.
 */
function layoutFor(screen: Screen, names: string[]): { beside: boolean; indent: number; room: number } {
  const width = pageWidth(screen);
  const widest = Math.max(...names.map(displayWidth));
  const beside = width - widest >= 44;
  const indent = beside ? widest + 4 : 4;
  return { beside, indent, room: width - indent };
}

function columns(screen: Screen, rows: Row[], colour: (text: string) => string): string {
  const names = rows.map(([name]) => name);
  const { beside, indent } = layoutFor(screen, names);
  const row = ([name, text]: Row): string => {
    const gap = beside ? ' '.repeat(indent - 2 - displayWidth(name)) : `\n${' '.repeat(indent)}`;
    return `  ${colour(name)}${gap}${paragraph(screen, text, ' '.repeat(indent)).trimStart()}`;
  };
  return rows.map(row).join('\n');
}

/** Beside the headings, a line this long fits 80 columns. */
const PACKED_WIDTH = 59;

/** Packs the commands into few lines, such as `project list|add   import`, so that the overview fits 24 rows. */
function packed(entries: readonly Entry[], room: number): string {
  const lines: string[] = [];
  let previous = '';
  for (const { path } of entries) {
    if (entries.some((other) => other.path.startsWith(`${path} `))) continue;
    const parent = path.slice(0, path.lastIndexOf(' ') + 1);
    const longer = lines.at(-1) + (parent && parent === previous ? `|${path.slice(parent.length)}` : `   ${path}`);
    if (lines.length > 0 && longer.length <= Math.min(room, PACKED_WIDTH)) lines[lines.length - 1] = longer;
    else lines.push(path);
    previous = parent;
  }
  return lines.join('\n');
}

export function overviewHelp(screen: Screen): string {
  const { paint, translate } = screen;
  const groups = Object.keys(HELP_GROUPS) as HelpGroup[];
  const { room } = layoutFor(screen, Object.values(say.GROUP_HEADINGS).map(translate));
  const rows = groups.map((group): Row => [translate(say.GROUP_HEADINGS[group]), packed(HELP_GROUPS[group], room)]);
  const firstRows = say.THREE_COMMANDS.map(([command, purpose]): Row => [command, translate(purpose)]);
  const name = `t2a ${VERSION}`;
  return [
    paragraph(screen, translate(say.tagline(name))).replace(name, paint.bold(name)),
    columns(screen, firstRows, paint.cyan),
    columns(screen, rows, paint.bold),
    `${advice(screen, say.FIRST_STEPS)}\n${paint.dim(paragraph(screen, translate(say.EVERYWHERE)))}`,
  ].join('\n\n');
}

export function groupHelp(screen: Screen, commands: readonly CommandReference[]): string {
  const rows = commands.map(({ path, description }): Row => [path, translateHelp(description, screen.language)]);
  return `${columns(screen, rows, screen.paint.cyan)}\n\n${advice(screen, say.nameOne(commands.at(-1)?.path ?? ''))}`;
}

/** The aliases go beside the synopsis where there is room. */
function usageLines(screen: Screen, { synopsis, flags, aliases }: CommandReference): string {
  const { paint, translate, width = Infinity } = screen;
  const usage = paragraph(screen, flags.length ? `${synopsis} ${translate(say.ANY_FLAGS)}` : synopsis, '  ');
  if (aliases.length === 0) return usage;
  const also = `    ${translate(say.alsoCalled(aliases))}`;
  return usage + (displayWidth(usage + also) > width ? '\n' : '') + paint.dim(also);
}

/** The command is never wrapped, so that it can be copied. */
function exampleLines(screen: Screen, { what, command }: CommandReference['examples'][number]): string {
  const caption = paragraph(screen, translateHelp(what, screen.language), '    ').replace(/^ {4}/gm, '  # ');
  return `${screen.paint.dim(caption)}\n  ${command}`;
}

export function commandHelp(screen: Screen, command: CommandReference): string {
  const { paint, language, translate } = screen;
  const { description, details, flags, examples } = command;
  const section = (heading: Phrase, body: string): string => `${paint.bold(translate(heading))}\n${body}`;
  const flagRows = flags.map((flag): Row => [flag.usage, translateHelp(flag.description, language)]);
  const readsStdin = flags.some(({ name }) =>
    ['--content', '--result', '--error', '--reason', '--answer'].includes(name),
  );
  const notes = readsStdin ? [say.READS_STDIN, say.EVERYWHERE] : [say.EVERYWHERE];
  const parts = [
    paragraph(screen, translateHelp(description, language)),
    section(say.USAGE, usageLines(screen, command)),
    details && paragraph(screen, translateHelp(details, language), '  '),
    flags.length > 0 && section(say.FLAGS, columns(screen, flagRows, paint.cyan)),
    section(say.EXAMPLES, examples.map((example) => exampleLines(screen, example)).join('\n')),
    paint.dim(paragraph(screen, notes.map(translate).join('\n'))),
  ];
  return parts.filter(Boolean).join('\n\n');
}
