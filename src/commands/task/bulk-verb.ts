/** What the verbs that take `3,5,8-12` or `--where` share. */
import {
  type Authority,
  type Bulk,
  type BulkInput,
  bulkCaveat,
  changeTasks,
  type Hint,
  isIdList,
  type Session,
  type Task,
  type TaskInput,
  tallyOf,
} from '../../core/index.ts';
import { Option, type Reply, TaskVerb, taskTable } from '../shell/index.ts';

export const whereFlag = (): string | undefined =>
  Option.String('--where', {
    description: 'In place of <id>, which may be a list (3,5,8-12): all that pass this filter',
  });

export const confirmFlag = (): boolean => Option.Boolean('--yes', false, { description: 'Go ahead with --where' });

export const dryRunFlag = (): boolean =>
  Option.Boolean('--dry-run', false, { description: 'List what would change, and change nothing' });

interface Selecting {
  id: string | undefined;
  where?: string | undefined;
  yes?: boolean;
  dryRun: boolean;
  status?: string | undefined;
}

/** Returns undefined for a plain call about one task, which is answered with that task rather than with a list. */
export function bulkInput({ id, where, yes, dryRun, status }: Selecting, project?: string): BulkInput | undefined {
  if (where === undefined && !dryRun && !isIdList(id ?? '')) return undefined;
  return { ids: id || undefined, where, project, dryRun, confirmed: yes, status };
}

export function bulkReply<Result>(bulk: Bulk<Result>, data: unknown[], hint?: Hint): Reply {
  const tasks = bulk.outcomes.filter(({ changed }) => changed).map(({ task }) => task);
  return {
    data,
    text: (screen) => [...(tasks.length ? [taskTable(screen, tasks)] : []), screen.translate(tallyOf(bulk))].join('\n'),
    hint,
  };
}

/** Each item is what the verb would answer for that task alone, updated with the effects of the rest of the change. */
export function tasksReply(session: Session, bulk: Bulk<Task>): Reply {
  return bulkReply(
    bulk,
    bulk.outcomes.map(({ result, task }) => Object.assign(result, task)),
    bulkCaveat(session, bulk),
  );
}

export abstract class BulkVerb extends TaskVerb {
  where = whereFlag();
  dryRun = dryRunFlag();
  yes = confirmFlag();

  protected get bulk(): BulkInput | undefined {
    return bulkInput(this, this.project);
  }

  protected get authority(): Authority {
    return { claim: this.claim, force: this.force };
  }

  /** Runs the verb on the one task and answers with `reply`, or runs it on them all. */
  protected onEach<Result extends Task>(
    verb: (session: Session, target: TaskInput) => Result,
    reply: (task: Result) => Reply,
  ): Reply {
    const { session, bulk, authority } = this;
    if (!bulk) return reply(verb(session, this.target));
    return tasksReply(
      session,
      changeTasks(session, bulk, (as, id) => verb(as, { ...authority, id })),
    );
  }
}
