import { Option, type Usage } from 'clipanion';
import { listEvents } from '../core/index.ts';
import { ListCommand } from './command.ts';
import { eventTable } from './output/events.ts';
import { listReply, type Reply } from './output/output.ts';
import * as words from './text/results.ts';

export default class EventsCommand extends ListCommand {
  static override usage: Usage = {
    description: 'Show the audit log, newest first',
    details: 'It covers every project unless --project is given, and shows 50 events unless --limit is.',
    examples: [
      ["One task's history", 't2a events --task 1'],
      ['Recent failures and lapses', 't2a events --kind task.fail,task.reclaim --limit 10'],
    ],
  };

  kind = Option.Array('--kind', { description: 'Only these kinds, such as task.claim' });
  task = Option.String('--task', { description: "Only this task's events" });
  actor = Option.String('--actor', { description: 'Only what this name did' });
  after = Option.String('--after', { description: 'Only events after this event id, oldest first' });

  protected respond(): Reply {
    const { kind, task, actor, after, project } = this;
    return listReply(
      listEvents(this.session, { ...this.paging, kind, task, actor, after, project }),
      eventTable,
      words.NO_EVENTS,
    );
  }
}
