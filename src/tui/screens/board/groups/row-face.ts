import type { Card, Status } from '../../../../core/index.ts';
import { isQueued, landingStateOf, requestWaitOf } from '../../../../core/index.ts';
import { badgesOf, type Fact, separatorOf, standingOf } from '../../../cards/facts.ts';
import { factsByLine, factsCutTo, factsWidth, factsWithin } from '../../../cards/fit-facts.ts';
import { delayOf, newsLines } from '../../../cards/news.ts';
import { hasPlan } from '../../../cards/plan.ts';
import { markWidth, type Title, titleOf } from '../../../cards/title.tsx';
import { isCompact } from '../../../room.ts';
import type { ViewContext } from '../../../screen.ts';
import { clampLines } from '../../../text/break-lines.ts';
import { cells } from '../../../text/cells.ts';
import { rowWidth } from './plan.ts';

/** What a row has room to say. `load` reads its height, to know how many rows fit, and `TaskRow` draws it. */
export interface RowFace {
  id: number;
  status: Status;
  idWidth: number;
  title: Title;
  /** After the title. */
  badges: Fact[];
  /** At the right end of the title's line. */
  standing: Fact[];
  separator: string;
  /** Each takes one line under the title. */
  lines: { facts: Fact[]; badges?: Fact[]; separator?: string }[];
  /** Undefined when the frame is printed to a pipe, where rows cannot be opened. */
  arrow: 'open' | 'closed' | undefined;
  height: number;
}

interface RowOptions {
  open?: boolean;
  /** The largest id on the page, which the titles line up after. */
  largestId?: number;
}

type Arrangement = Pick<RowFace, 'badges' | 'standing' | 'lines'> & { titleWidth: number };

/** Between the title, the badges and the standing. */
export const PART_GAP = 2;
export const ARROW_WIDTH = 3;
const OPEN_TITLE_LINES = 4;

export function rowFaceOf(card: Card, view: ViewContext, { open = false, largestId = 0 }: RowOptions = {}): RowFace {
  const { id, status } = card;
  const compact = isCompact(view);
  const idWidth = String(Math.max(10, id, compact ? 0 : largestId)).length + 2;
  const arrow = view.shared.still ? undefined : open ? 'open' : 'closed';
  const title = titleOf(card, view.shared.marks);
  const width = rowWidth(view) - 1 - idWidth - (arrow ? ARROW_WIDTH : 0);
  const wanted = markWidth(title) + cells(title.words);
  const { titleWidth, ...parts } = (compact ? stacked : onOneLine)(card, { width, wanted, open }, view);
  const lines = [...parts.lines, ...newsLines(card, width, view)];
  const room = titleWidth - markWidth(title);
  const titleLines = clampLines(title.words, room, open ? OPEN_TITLE_LINES : 1, view.symbols.ellipsis);
  return {
    id,
    status,
    idWidth,
    arrow,
    title: { ...title, words: titleLines.join('\n') },
    separator: separatorOf(card, view),
    height: titleLines.length + lines.length,
    ...parts,
    lines,
  };
}

interface Space {
  /** Between the id and the arrow. */
  width: number;
  /** The width of the whole title. */
  wanted: number;
  /** An open row has its badges in the detail below it. */
  open: boolean;
}

function onOneLine(card: Card, { width, wanted, open }: Space, view: ViewContext): Arrangement {
  const separator = separatorOf(card, view);
  const most = Math.max(Math.floor(width * (card.status === 'doing' ? 0.7 : 0.45)), width - wanted - PART_GAP);
  const standing = factsCutTo(standingOf(card, view), most, separator, view.symbols.ellipsis);
  const titleWidth = width - factsWidth(standing, separator) - PART_GAP;
  const badges = open ? [] : factsWithin(badgesOf(card, view), titleWidth - wanted - PART_GAP);
  return { titleWidth, badges, standing, lines: [] };
}

/** The layout for a phone: the facts from `standingOf` go under the title, if they are worth a line of their own. */
function stacked(card: Card, { width, wanted, open }: Space, view: ViewContext): Arrangement {
  const separator = separatorOf(card, view);
  const standing = standingOf(card, view);
  const bare: Arrangement = { titleWidth: width, badges: [], standing: [], lines: [] };
  const fitsBeside = wanted + PART_GAP + factsWidth(standing, separator) <= width;
  if (card.status !== 'doing' && fitsBeside) return { ...bare, standing };
  const [first] = standing;
  const landing = landingStateOf(card).kind;
  const isWaitingToLand = isQueued(card) || (card.status === 'done' && requestWaitOf(card) !== undefined);
  if (first && landing === 'landed' && !isWaitingToLand)
    return { ...bare, standing: [first], titleWidth: width - PART_GAP - factsWidth([first]) };
  const setBack = landing === 'returned' || card.news.reverted || delayOf(card, view) !== undefined;
  const waits = isWaitingToLand || (card.status === 'todo' && (card.waiting_on.length > 0 || setBack));
  const isWorthALine =
    card.status === 'doing' || card.status === 'review' || card.blocked_reason !== '' || waits || hasPlan(card, view);
  // An open row has the question in full below.
  if (open ? card.status === 'blocked' : !isWorthALine) return bare;

  // These lines may run on under the arrow, where there is one.
  const room = width + (view.shared.still ? 0 : ARROW_WIDTH - 1);
  const lines = factsByLine(
    isWaitingToLand || landing === 'landed' ? standing.slice(0, 1) : standing,
    room,
    separator,
    view.symbols.ellipsis,
  );
  const left = room - factsWidth(lines.at(-1) ?? [], separator) - PART_GAP;
  const badges = open ? [] : factsWithin(badgesOf(card, view), left);
  return { ...bare, lines: lines.map((facts) => (facts === lines.at(-1) ? { facts, badges } : { facts })) };
}
