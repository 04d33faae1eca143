import {
  addBatch,
  addTask,
  BATCH_KEYS,
  DESCRIBING_FIELDS,
  datesOfBatch,
  FIELDS,
  type FieldInput,
  idleDates,
  LIMITS,
  parseJsonItems,
  splitList,
  T2aError,
} from '../../core/index.ts';
import { Option, type Reply, T2aCommand, taskReply, type Usage } from '../shell/index.ts';
import { isTerminal, readText } from '../shell/stdio.ts';
import * as usage from '../shell/wording.ts';
import * as say from '../wording.ts';
import { fieldFlags, readFieldFlags } from './field-flags.ts';

/** The title is given as words, and the labels with --label. */
const FIELDS_WITH_FLAGS = DESCRIBING_FIELDS.filter((name) => name !== 'title' && name !== 'labels');

export default class TaskAddCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Add a task, or a whole plan from stdin',
    details: `With --batch, each item may have ${BATCH_KEYS.join(', ')}. depends_on and parent name other items by their ref or key, in any order, and existing tasks as 12 or "#12".`,
    examples: [
      ['Add a task', 't2a task add "Rate-limit the login route" --priority high --label api'],
      ['Add one that waits on others, safely repeatable', 't2a task add "Release notes" --on 1,2 --key notes-1.0'],
      ['Add a part of task 1', 't2a task add "Count failed attempts" --parent 1'],
      [
        'Add a plan, all or nothing',
        'echo \'[{"ref":"a","title":"Schema"},{"title":"API","depends_on":["a"]}]\' | t2a task add --batch',
      ],
    ],
  };
  static restName = 'title';

  title = Option.Rest();
  status = Option.String('--status', { description: 'Where it starts (default todo)' });
  key = Option.String('--key', { description: 'Adding again with the same key returns the first task' });
  labels = Option.Array('--label', { description: FIELDS.labels.help });
  on = Option.Array('--on', { description: 'The tasks that must be finished first, such as 1,2' });
  batch = Option.Boolean('--batch', false, { description: 'Read the tasks from stdin, as a JSON array or JSON Lines' });

  constructor() {
    super();
    Object.assign(this, fieldFlags(FIELDS_WITH_FLAGS));
  }

  protected async respond(): Promise<Reply> {
    if (this.batch) return this.addBatch();
    const task = addTask(this.session, {
      title: this.title.join(' '),
      ...(await readFieldFlags(this, FIELDS_WITH_FLAGS)),
      status: this.status,
      key: this.key,
      labels: this.labels,
      dependsOn: splitList(this.on),
    });
    return task.existing
      ? taskReply(say.DID.existing, task)
      : taskReply(say.DID.added, task, idleDates(task, this as FieldInput));
  }

  private async addBatch(): Promise<Reply> {
    const flagged = FIELDS_WITH_FLAGS.map((name) => (this as FieldInput)[name]);
    const fields = [...this.title, ...flagged, this.status, this.key, this.labels, this.on];
    if (fields.some((field) => field !== undefined)) throw new T2aError('USAGE', usage.BATCH_TAKES_STDIN);
    const items = parseJsonItems(isTerminal('stdin') ? '' : await readText(this.context.output, LIMITS.batchBytes));
    const added = addBatch(this.session, { items });
    const summary = say.batchAdded(added.inserted, added.ids, added.project, added.skipped.length);
    return { data: added, text: ({ translate }) => [summary, ...datesOfBatch(added.dates)].map(translate).join('\n') };
  }
}
