import {
  calendarDay,
  clockTime,
  cutAt,
  describeEvent,
  type LogKind,
  logText,
  type TaskDetail,
} from '../../core/index.ts';
import { cells, clip, fit, gap, hang, type Line, type Span, text, widthOf } from '../draw/line.ts';
import { paragraph } from '../draw/wrap.ts';
import type { RenderContext } from '../state.ts';
import { safeLine, safeText } from '../text/safe-text.ts';
import type { Role } from '../theme.ts';
import { DETAIL } from './wording.ts';

const LONGEST_ENTRY = 4000;
const LONGEST_ACTOR = 14;
/** With less room than this beside the time and the name, the text goes under them. */
const NARROWEST_TEXT = 24;

const TRACK_ROLES: Partial<Record<LogKind, Role>> = {
  fail: 'danger',
  reject: 'danger',
  refused: 'danger',
  lapse: 'warning',
  block: 'warning',
  done: 'success',
  approve: 'success',
};

interface Entry {
  time: number;
  actor: string;
  words: Span;
}

/** Capitalises an event's text, so that it matches the log lines around it. */
const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** The log and the history together, oldest first. */
function entriesOf({ tracks, history }: TaskDetail, { translate }: RenderContext): Entry[] {
  const entry = (time: number, actor: string, words: string, role: Role | undefined): Entry => ({
    time,
    actor: safeLine(actor),
    words: text(words, { role }),
  });
  return [
    ...history.map((event) => entry(event.ts, event.actor, capitalised(translate(describeEvent(event))), 'muted')),
    ...tracks.map((track) => entry(track.created_at, track.actor, translate(logText(track)), TRACK_ROLES[track.kind])),
  ].sort((a, b) => a.time - b.time);
}

function stamps(entries: readonly Entry[], { symbols }: RenderContext, when: (time: number) => string): Line[] {
  const width = Math.min(LONGEST_ACTOR, Math.max(...entries.map((entry) => cells(entry.actor))));
  return entries.map(({ time, actor }) => [
    text(`${when(time)} `, 'muted'),
    ...fit([text(actor, 'agent')], width, symbols.ellipsis),
    gap(1),
  ]);
}

/** The last few entries, a line each. */
export function recentTimeline(detail: TaskDetail, count: number, width: number, ui: RenderContext): Line[] {
  const entries = entriesOf(detail, ui).slice(-count);
  const today = calendarDay(ui.now);
  const starts = stamps(entries, ui, (time) =>
    calendarDay(time) === today ? clockTime(time) : calendarDay(time).slice(5),
  );
  return entries.map(({ words }, index) =>
    clip([...(starts[index] ?? []), { ...words, text: safeLine(words.text) }], width, ui.symbols.ellipsis),
  );
}

/** Every entry in full, under a line for each day but today. */
export function fullTimeline(detail: TaskDetail, width: number, ui: RenderContext): Line[] {
  const entries = entriesOf(detail, ui);
  const starts = stamps(entries, ui, clockTime);
  return entries.flatMap(({ time, words }, index) => {
    const day = calendarDay(time);
    const heading = day === calendarDay(entries[index - 1]?.time ?? ui.now) ? [] : [[text(day, 'muted')]];
    const start = starts[index] ?? [];
    const rest = ui.translate(DETAIL.restInShell(`t2a task logs ${detail.card.id}`));
    const cut = words.text.length > LONGEST_ENTRY ? `${ui.symbols.ellipsis}\n${rest}` : '';
    const body = [{ ...words, text: safeText(cutAt(words.text, LONGEST_ENTRY)).trim() + cut }];
    const room = width - widthOf(start);
    if (room >= NARROWEST_TEXT) return [...heading, ...hang(start, paragraph(body, room))];
    return [...heading, start, ...hang([gap(2)], paragraph(body, width - 2))];
  });
}
