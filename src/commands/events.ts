import {
  ago,
  describeEvent,
  type Event,
  followEvents,
  inputWording,
  listEvents,
  moment,
  plainLine,
  shortName,
  T2aError,
} from '../core/index.ts';
import { ListCommand, listReply, Option, type Reply, type Usage } from './shell/index.ts';
import { lockNotice } from './shell/lock-notice.ts';
import type { Screen } from './shell/output/screen.ts';
import { table } from './shell/output/table.ts';
import * as say from './wording.ts';

function eventTable(screen: Screen, events: readonly Event[]): string {
  const { paint, translate, now } = screen;
  const dim = (text: string): string => paint.dim(text);
  const actors = [...new Set(events.map(({ actor }) => actor))];
  return table(screen, events, [
    { heading: say.HEADINGS.id, text: ({ id }) => String(id), alignRight: true, optional: true, colour: dim },
    { heading: say.HEADINGS.when, text: ({ ts }) => translate(ago(ts, now)), colour: dim },
    {
      heading: say.HEADINGS.who,
      text: ({ actor }) => shortName(actor, actors),
      least: 10,
      colour: (text) => paint.cyan(text),
    },
    { heading: say.HEADINGS.task, text: ({ task_id }) => (task_id === null ? '' : `#${task_id}`), alignRight: true },
    { heading: say.HEADINGS.what, text: (event) => translate(describeEvent(event)), least: 24 },
  ]);
}

/** One event of a stream, where a relative time would go stale. */
function eventLine({ paint, translate, now }: Screen, event: Event): string {
  const task = event.task_id === null ? [] : [`#${event.task_id}`];
  return [
    paint.dim(`${event.id}  ${moment(event.ts, now)}`),
    paint.cyan(plainLine(event.actor)),
    ...task,
    translate(describeEvent(event)),
  ].join('  ');
}

export default class EventsCommand extends ListCommand {
  static override usage: Usage = {
    description: 'Show the audit log, newest first',
    details: 'By default it shows 50 events, from every project; --limit and --project change that.',
    examples: [
      ["One task's history", 't2a events --task 1'],
      ['Everything after event 120, as it happens', 't2a events --after 120 --follow --json'],
      ['Recent failures and lapses', 't2a events --kind task.fail,task.reclaim --limit 10'],
    ],
  };

  kind = Option.Array('--kind', { description: 'Only these kinds, such as task.claim' });
  task = Option.String('--task', { description: "Only this task's events" });
  actor = Option.String('--actor', { description: 'Only what this name did' });
  since = Option.String('--since', { description: 'Only this far back, such as 8h' });
  after = Option.String('--after', { description: 'Only events after this event id, oldest first' });
  follow = Option.Boolean('--follow', false, {
    description: 'Keep printing new events, one a line; --limit then ends it',
  });

  protected async respond(): Promise<Reply | undefined> {
    const { kind, task, actor, since, after, project } = this;
    const query = { ...this.paging, kind, task, actor, since, after, project };
    if (!this.follow) return listReply(listEvents(this.session, query), eventTable, say.NO_EVENTS);
    if (this.offset !== undefined) throw new T2aError('USAGE', inputWording.notTogether(['--follow', '--offset']));
    const { output } = this.context;
    for await (const event of followEvents(this.session, query, { onLocked: lockNotice(output) })) {
      await output.reply({ data: event, text: (screen) => eventLine(screen, event) });
      if (output.closed) break;
    }
    return undefined;
  }
}
