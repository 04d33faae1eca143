/** A task's output or diff on the whole screen. Output is followed for as long as its end shows. */
import { type BoardQueries, type Card, diffOfRun, latestRun, outputEnd } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import { screenKeys, taskKeys } from '../../keys/binding.ts';
import { SCROLL_KEYS } from '../../keys/scrolling.ts';
import { KEY_GROUPS } from '../../keys/wording.ts';
import { scrollByWheel } from '../../mouse/gestures.ts';
import type { ScreenKind, ViewContext } from '../../screen.ts';
import { Pager } from './pager.tsx';
import { diffRows, lastLines, outputRows } from './rows.ts';
import { HEADING_ROWS, isAtEnd, type PagerState } from './state.ts';
import { PAGER } from './wording.ts';

const MOST_OUTPUT = 256 * 1024;
const MOST_DIFF = 1024 * 1024;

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
    const scroll = Math.max(0, Math.min(wanted, end));
    const running = subject === 'output' && card.claim_id === queries.runOutput(card.id)?.claim_id;
    return { subject, card, content, source, rows, width, scroll, end, running };
  },
  View: Pager,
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
