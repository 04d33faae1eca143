import { ago, describeEvent, type Event, moment, plainLine, shortName } from '../../../core/index.ts';
import { HEADINGS } from '../../wording.ts';
import type { Screen } from './screen.ts';
import { table } from './table.ts';

export function eventTable(screen: Screen, events: readonly Event[]): string {
  const { paint, translate, now } = screen;
  const dim = (text: string): string => paint.dim(text);
  const actors = [...new Set(events.map(({ actor }) => actor))];
  return table(screen, events, [
    { heading: HEADINGS.id, text: ({ id }) => String(id), alignRight: true, optional: true, colour: dim },
    { heading: HEADINGS.when, text: ({ ts }) => translate(ago(ts, now)), colour: dim },
    {
      heading: HEADINGS.who,
      text: ({ actor }) => shortName(actor, actors),
      least: 10,
      colour: (text) => paint.cyan(text),
    },
    { heading: HEADINGS.task, text: ({ task_id }) => (task_id === null ? '' : `#${task_id}`), alignRight: true },
    { heading: HEADINGS.what, text: (event) => translate(describeEvent(event)), least: 24 },
  ]);
}

/** One event of a stream, where a relative time would go stale. */
export function eventLine({ paint, translate, now }: Screen, event: Event): string {
  const task = event.task_id === null ? [] : [`#${event.task_id}`];
  return [
    paint.dim(`${event.id}  ${moment(event.ts, now)}`),
    paint.cyan(plainLine(event.actor)),
    ...task,
    translate(describeEvent(event)),
  ].join('  ');
}
