/** A task's output on the whole screen. New output is shown as it arrives, unless the person has scrolled back. */
import { type BoardQueries, type Card, outputEnd, plainOutput } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import { screenKeys, taskKeys } from '../../keys/binding.ts';
import { SCROLL_KEYS } from '../../keys/scrolling.ts';
import { KEY_GROUPS } from '../../keys/wording.ts';
import { scrollByWheel } from '../../mouse/gestures.ts';
import type { ScreenKind, ViewContext } from '../../screen.ts';
import { piecesOf } from '../../text/pieces.ts';
import { safeText } from '../../text/safe-text.ts';
import { Pager } from './pager.tsx';
import { HEADING_ROWS, isAtEnd, type PagerState } from './state.ts';
import { PAGER } from './wording.ts';

function lastLines(output: string, count: number): string {
  let at = output.length;
  for (let left = count; left > 0 && at > 0; left--) at = output.lastIndexOf('\n', at - 1);
  return at > 0 ? output.slice(at + 1) : output;
}

function outputRows(output: string, width: number): string[] {
  const lines = output ? safeText(plainOutput(output)).replace(/\n$/, '').split('\n') : [];
  return lines.flatMap((line) => piecesOf(line, width).map(({ start, end }) => line.slice(start, end)));
}

const MOST_OUTPUT = 256 * 1024;

function openPager(app: App, card: Card): void {
  const { stack } = app.state;
  // Any pager that is already open is closed, so that one step back always leaves the pager.
  app.update({ stack: stack.filter(({ kind }) => kind !== PAGER_SCREEN) });
  app.push(PAGER_SCREEN, { card, content: '', source: '', rows: [], width: 0, scroll: 0, end: 0, running: false });
}

function latestOutput(id: number, queries: BoardQueries, { translate }: ViewContext): string {
  const run = queries.runOutput(id);
  if (!run) return '';
  const { text: output, earlier } = outputEnd(run, MOST_OUTPUT);
  return earlier ? `[${translate(PAGER.earlier(id))}]\n${output}` : output;
}

const PAGER_SCREEN: ScreenKind<PagerState> = {
  load(state, queries, context) {
    const card = queries.anyCard(state.card.id) ?? state.card;
    // New output is not loaded while the person has scrolled back.
    const following = isAtEnd(state);
    const content = following ? latestOutput(card.id, queries, context) : state.content;
    const width = context.width - 2;
    // Only the end is wrapped: wrapping all the text for each new line would keep a core busy.
    const source = following ? lastLines(content, context.height + 1) : content;
    const unchanged = source === state.source && width === state.width;
    const rows = unchanged ? state.rows : outputRows(source, width);
    const room = context.height - HEADING_ROWS;
    const end = Math.max(0, rows.length - room);
    const wanted = end - (state.end - state.scroll);
    const scroll = Math.max(0, Math.min(wanted, end));
    const running = card.claim_id === queries.runOutput(card.id)?.claim_id;
    return { card, content, source, rows, width, scroll, end, running };
  },
  View: Pager,
  isLive: (state) => state.running && isAtEnd(state),
  onMouse: (input, _target, context) => scrollByWheel(input, context),
  selectedTask: (state) => state.card,
};

export const PAGER_KEYS = screenKeys(PAGER_SCREEN, PAGER.title, SCROLL_KEYS);

export const EVIDENCE_KEYS = taskKeys(KEY_GROUPS.task, [
  {
    keys: ['O'],
    help: PAGER.outputHelp,
    hint: ({ app }) => (app.top.kind === PAGER_SCREEN ? undefined : PAGER.outputHint),
    disabled: ({ task }) => (task.evidence.output ? undefined : PAGER.noOutput),
    run: ({ app, task }) => openPager(app, task),
  },
]);
