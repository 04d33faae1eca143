import { ago, describeEvent, type EventKind, logText, moment, type Phrase } from '../../../core/index.ts';
import { cells, fit, gap, join, type Line, spread, text, widthOf } from '../../draw/line.ts';
import type { ViewContext } from '../../screen.ts';
import { safeLine } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';
import { stateLinesOf, titleOf } from '../../views/card.ts';
import { HIGHLIGHT_MS } from '../../views/emphasis.ts';
import { emptyView } from '../../views/empty.ts';
import { headingLine, listRow } from '../../views/list.ts';
import { isCompact } from '../../views/widths.ts';
import { ACTIVITY } from '../wording.ts';
import { type ActivityState, hasGap, linesPerWorker } from './state.ts';

const EVENT_ROLES: Partial<Record<EventKind, Role>> = {
  'task.done': 'success',
  'task.approve': 'success',
  'task.submit': 'review',
  'task.block': 'warning',
  'task.reclaim': 'warning',
  'task.fail': 'danger',
  'task.reject': 'danger',
  'task.heartbeat': 'muted',
};

const widest = (texts: readonly string[]): number => Math.max(0, ...texts.map(cells));
const nameWidth = (names: readonly string[], context: ViewContext): number =>
  Math.min(isCompact(context) ? 8 : 18, widest(names));

function workerLines({ workers, selection }: ActivityState, context: ViewContext): Line[] {
  const { translate, symbols, width, now } = context;
  const names = workers.map(({ card }) => safeLine(card.assignee ?? ''));
  const indent = nameWidth(names, context);
  const titles = workers.map(
    ({ card }): Line => [text(`#${card.id} `, 'muted'), ...titleOf(card, context, card.id === selection?.held)],
  );
  const titleWidth = Math.min(Math.floor(width / 3), Math.max(...titles.map(widthOf)));
  return workers.flatMap(({ card, lastWord }, index) => {
    const name = [...fit([text(names[index] ?? '', 'agent')], indent, symbols.ellipsis), gap(1)];
    const title = titles[index] ?? [];
    const [quiet = [], , lease = []] = stateLinesOf(card, context);
    // A phone has room for the countdown, but not for its bar.
    const clock = isCompact(context) ? (quiet.length ? quiet : lease.slice(-1)) : join([quiet, lease], gap(1));
    const word = lastWord
      ? [text(`${translate(ago(lastWord.created_at, now))} `, 'muted'), text(safeLine(translate(logText(lastWord))))]
      : [text(translate(ACTIVITY.noWord), 'muted')];
    const lines =
      linesPerWorker(context) === 1
        ? [
            spread(
              [...name, ...fit(title, titleWidth, symbols.ellipsis), gap(3), ...word],
              clock,
              width - 2,
              symbols.ellipsis,
            ),
          ]
        : [
            spread([...name, ...title], clock, width - 2, symbols.ellipsis),
            [gap(isCompact(context) ? 2 : indent + 1), ...word],
          ];
    return lines.map((line) => listRow(line, index, card.id === selection?.held, width, context));
  });
}

/** The row already shows the title, so an "added" event leaves it out. */
function wordsOf(event: ActivityState['events'][number], titleShows: boolean): Phrase {
  const repeats = titleShows && event.kind === 'task.add' && event.data.after?.title === event.title;
  return describeEvent(repeats ? { ...event, data: { after: {} } } : event);
}

function eventLines({ events, workers, selection }: ActivityState, context: ViewContext): Line[] {
  const { translate, symbols, width, now } = context;
  const times = events.map(({ ts }) => moment(ts, now));
  const actors = events.map(({ actor }) => safeLine(actor));
  const ids = events.map(({ task_id }) => (task_id === null ? '' : `#${task_id}`));
  const [timeWidth, actorWidth, idWidth] = [widest(times), nameWidth(actors, context), widest(ids)];
  const titleWidth =
    width < 72 ? 0 : Math.min(Math.floor(width * 0.28), widest(events.map(({ title }) => safeLine(title ?? ''))));
  return events.map((event, y) => {
    const line = [
      ...fit([text(times[y] ?? '', 'muted')], timeWidth + 1),
      ...fit([text(actors[y] ?? '', 'agent')], actorWidth, symbols.ellipsis),
      gap(1),
      ...fit([text(ids[y] ?? '', 'muted')], idWidth + 1),
      ...(titleWidth
        ? [...fit([text(safeLine(event.title ?? ''), 'muted')], titleWidth, symbols.ellipsis), gap(2)]
        : []),
      text(safeLine(translate(wordsOf(event, titleWidth > 0))), { role: EVENT_ROLES[event.kind as EventKind] }),
    ];
    const selected = event.id === selection?.event;
    const fresh = !selected && Math.abs(now - event.ts) < HIGHLIGHT_MS;
    return listRow(line, workers.length + y, fresh ? 'changed' : selected, width, context);
  });
}

export function activityView(state: ActivityState, context: ViewContext): Line[] {
  const { translate, symbols, width } = context;
  const { workers, workerCount, firstWorker, events } = state;
  if (!workerCount && !events.length) return emptyView(ACTIVITY, context);
  const count =
    workers.length < workerCount
      ? `${firstWorker + 1}-${firstWorker + workers.length}/${workerCount}`
      : String(workerCount);
  const notes = [
    state.heartbeats ? [text(translate(ACTIVITY.withHeartbeats), 'muted')] : [],
    state.behind
      ? [text(`${symbols.up} ${translate(ACTIVITY.newer)}`, { role: 'accent', target: { kind: 'key', key: 'home' } })]
      : [],
  ];
  return [
    headingLine(ACTIVITY.atWork, [text(count, 'muted')], width, context),
    ...(workerCount ? workerLines(state, context) : [[gap(1), text(translate(ACTIVITY.nobody), 'muted')]]),
    ...(hasGap(context) ? [[]] : []),
    headingLine(ACTIVITY.title, join(notes, gap(2)), width, context),
    ...eventLines(state, context),
  ];
}
