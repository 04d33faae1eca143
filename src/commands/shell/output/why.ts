import { plainLine, type Reason, truncate, type Why } from '../../../core/index.ts';
import { andMore } from '../../wording.ts';
import type { Screen } from './screen.ts';
import * as say from './wording.ts';

const WHOLE_TREE_LINES = 20;
const DEEPEST_INDENT = 8;
const SUMMARY_LINES = 8;

export function whyText(screen: Screen, { ready, reasons }: Why): string {
  const { paint, translate, width } = screen;
  const line = ({ code, message, title, can_move }: Reason, indent: number): string => {
    const said = '  '.repeat(Math.min(indent, DEEPEST_INDENT)) + plainLine(message);
    // A doubt comes under the line that names its task.
    if (code === 'doubt') return said;
    const named = truncate(`${said}  (${plainLine(title, 80)})`, width ?? Number.POSITIVE_INFINITY);
    // The reason is never cut; the title gets what room is left.
    return (
      (can_move ? paint.bold(said) : said) + (named.startsWith(`${said}  `) ? paint.dim(named.slice(said.length)) : '')
    );
  };
  if (ready) {
    const waits = reasons.some(({ code, depth }) => code === 'unlanded' && depth > 0);
    const lead = waits ? paint.yellow(translate(say.WAITS_FOR_LANDING)) : paint.green(translate(say.IS_READY));
    return [lead, ...reasons.map((reason) => line(reason, 1))].join('\n');
  }
  if (reasons.length <= WHOLE_TREE_LINES) return reasons.map((reason) => line(reason, reason.depth)).join('\n');

  const top = reasons.slice(0, 4);
  const movable = reasons.filter(({ can_move }) => can_move);
  const deepest = reasons.reduce((most, { depth }) => Math.max(most, depth), 0);
  return [
    ...top.map((reason) => line(reason, reason.depth)),
    paint.dim(`  ${translate(say.moreInBetween(reasons.length - top.length, deepest))}`),
    '',
    paint.bold(translate(say.CAN_MOVE_NOW)),
    ...movable.slice(0, SUMMARY_LINES).map((reason) => line(reason, 1)),
    ...(movable.length > SUMMARY_LINES ? [paint.dim(`  ${translate(andMore(movable.length - SUMMARY_LINES))}`)] : []),
  ].join('\n');
}
