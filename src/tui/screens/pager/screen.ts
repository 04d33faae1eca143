/** A task's output or diff on the whole screen. Output is followed for as long as its end shows. */
import { type BoardQueries, type Card, diffOfRun, latestRun, outputEnd } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import { gap, type Line, spread, text } from '../../draw/line.ts';
import { clampScroll } from '../../draw/picture.ts';
import { screenKeys, taskKeys } from '../../keys/binding.ts';
import { SCROLL_KEYS } from '../../keys/scrolling.ts';
import { KEY_GROUPS } from '../../keys/wording.ts';
import { scrollByWheel } from '../../mouse/gestures.ts';
import type { ScreenKind, ViewContext } from '../../screen.ts';
import { safeLine } from '../../text/safe-text.ts';
import { diffRows, lastLines, outputRows, type Row } from './rows.ts';
import { PAGER } from './wording.ts';

interface PagerState {
  subject: 'output' | 'diff';
  card: Card;
  content: string;
  /** The part of `content` that `rows` holds, broken to `width`. */
  source: string;
  rows: readonly Row[];
  width: number;
  scroll: number;
  /** The scroll at which the last row shows. */
  end: number;
  running: boolean;
}

const MOST_OUTPUT = 256 * 1024;
const MOST_DIFF = 1024 * 1024;
const HEADING_ROWS = 1;

const isAtEnd = ({ subject, scroll, end }: PagerState): boolean => subject === 'output' && scroll >= end;

function openPager(app: App, subject: PagerState['subject'], card: Card, content = ''): void {
  const { stack } = app.state;
  // Output and diff replace each other, so one step back always leaves the pager.
  app.update({ stack: stack.filter(({ kind }) => kind !== PAGER_SCREEN) });
  app.push(PAGER_SCREEN, { subject, card, content, source: '', rows: [], width: 0, scroll: 0, end: 0, running: false });
}

function latestOutput(id: number, queries: BoardQueries, { translate }: ViewContext): string {
  const run = queries.runOutput(id);
  if (!run) return '';
  const { text: output, earlier } = outputEnd(run, MOST_OUTPUT);
  return earlier ? `[${translate(PAGER.earlier(id))}]\n${output}` : output;
}

function heading(state: PagerState, { translate, symbols, width, height }: ViewContext): Line {
  const { subject, card, rows, scroll, running } = state;
  const title = [
    text(` ${translate(PAGER[subject])} `, { role: 'accent', bold: true }),
    text(`#${card.id} `, 'muted'),
    text(safeLine(card.title), { bold: true }),
  ];
  const room = height - HEADING_ROWS;
  const place = rows.length > room ? `${Math.floor((100 * (scroll + room)) / rows.length)}% ` : '';
  const status =
    running && isAtEnd(state)
      ? text(`${symbols.live} ${translate(PAGER.following)} `, 'agent')
      : text(running ? `${translate(PAGER.paused)} ${place}` : place, 'muted');
  return spread(title, [status], width, symbols.ellipsis);
}

const PAGER_SCREEN: ScreenKind<PagerState> = {
  load(state, queries, context) {
    const { subject } = state;
    const card = queries.anyCard(state.card.id) ?? state.card;
    // New output is not loaded while the person has scrolled back.
    const following = isAtEnd(state);
    const content = following ? latestOutput(card.id, queries, context) : state.content;
    const width = context.width - 2;
    // Only the end is wrapped: wrapping all the text for each new line would keep a core busy.
    const source = following ? lastLines(content, context.height + 1) : content;
    const unchanged = source === state.source && width === state.width;
    const rows = unchanged ? state.rows : (subject === 'diff' ? diffRows : outputRows)(source, width);
    const room = context.height - HEADING_ROWS;
    const end = Math.max(0, rows.length - room);
    const wanted = subject === 'output' ? end - (state.end - state.scroll) : state.scroll;
    const scroll = clampScroll(wanted, rows.length, room);
    const running = subject === 'output' && card.claim_id === queries.runOutput(card.id)?.claim_id;
    return { subject, card, content, source, rows, width, scroll, end, running };
  },
  view(state, context) {
    const shown = state.rows.slice(state.scroll, state.scroll + context.height - HEADING_ROWS);
    const nothing = text(context.translate(state.subject === 'diff' ? PAGER.emptyDiff : PAGER.emptyOutput), 'muted');
    const spans = shown.length ? shown.map((row) => text(row.text, row.style)) : [nothing];
    return { lines: [heading(state, context), ...spans.map((span) => [gap(1), span])] };
  },
  isLive: (state) => state.running && isAtEnd(state),
  onMouse: (input, _target, context) => scrollByWheel(input, context),
  selectedTask: (state) => state.card,
};

export const PAGER_KEYS = screenKeys(PAGER_SCREEN, PAGER.title, SCROLL_KEYS);

const isShowing = ({ top }: App, subject: PagerState['subject']): boolean =>
  top.kind === PAGER_SCREEN && (top.state as PagerState).subject === subject;

export const EVIDENCE_KEYS = taskKeys(KEY_GROUPS.task, [
  {
    keys: ['O'],
    help: PAGER.outputHelp,
    hint: ({ app }) => (isShowing(app, 'output') ? undefined : PAGER.outputHint),
    disabled: ({ task }) => (task.evidence.output ? undefined : PAGER.noOutput),
    run: ({ app, task }) => openPager(app, 'output', task),
  },
  {
    keys: ['V'],
    help: PAGER.diffHelp,
    hint: ({ app }) => (isShowing(app, 'diff') ? undefined : PAGER.diffHint),
    disabled: ({ task }) => (task.evidence.diff ? undefined : PAGER.noDiff),
    async run({ app, task }) {
      const { top } = app;
      const { run } = latestRun(app.session, { id: task.id, withBranch: true });
      const diff = run ? await diffOfRun(run, MOST_DIFF) : '';
      // If the person opened a form while git was running, do not cover it.
      if (app.top === top) openPager(app, 'diff', task, diff);
    },
  },
]);
