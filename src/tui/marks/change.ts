/** One change to all the marked tasks: all or nothing, agreed to where it must be, and one step of undo. */
import {
  type Authority,
  type Bulk,
  changeTasks,
  joinHints,
  type Phrase,
  type Session,
  type Status,
  type Task,
  tallyOf,
  type Verb,
  whyNot,
} from '../../core/index.ts';
import { isLarge, withWarning } from '../actions/large.ts';
import type { Action } from '../actions/perform.ts';
import { LARGE } from '../actions/wording.ts';
import type { App } from '../app.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { OVERRIDE } from '../screens/wording.ts';
import { MANY } from './wording.ts';

export interface Change<Result = unknown> {
  /** What is being done, with the count: "Approve 3 tasks". */
  title: Phrase;
  /** What the footer says afterwards, given how many tasks changed. */
  notice(count: number): Phrase;
  /** The verb that a task is put through, if somebody's claim or reservation could be in its way. */
  verb?(task: Task): Verb | undefined;
  /** The status that the tasks go to, which decides the order to take them in. */
  status?: Status;
  /** Makes it ask first however few the tasks, with this explanation. */
  asks?: Phrase;
  /** For a key that is pressed several times running. */
  keepsMarks?: boolean;
  each(session: Session, input: Authority & { id: number }, remaining: number): Result;
  onSaved?(): void;
  caveat?(bulk: Bulk<Result>): Phrase | undefined;
}

/** The tasks that only the person's agreement can change. */
function contestedAmong(app: App, ids: readonly number[], { verb }: Pick<Change, 'verb'>): Task[] {
  if (!verb) return [];
  const { caller, clock } = app.session;
  const conflicts = (task: Task, force: Task | false): boolean => {
    const used = verb(task);
    return used !== undefined && whyNot(used, task, caller, clock(), force)?.code === 'CONFLICT';
  };
  return app
    .read((queries) => queries.assignedOrSubmitted(ids))
    .filter((task) => conflicts(task, false) && !conflicts(task, task));
}

const isAsSeen = (task: Task, seen: Task | undefined): boolean =>
  seen?.status === task.status && seen.assignee === task.assignee && seen.claim_id === task.claim_id;

function noticeOf<Result>(bulk: Bulk<Result>, change: Change<Result>): Phrase {
  const same = bulk.outcomes.filter(({ changed }) => !changed).length;
  if (same === bulk.outcomes.length) return tallyOf(bulk);
  const notice = change.notice(bulk.outcomes.length - same);
  return same ? joinHints(notice, MANY.alreadySo(same)) : notice;
}

export function onAll<Result>(app: App, ids: number[], change: Change<Result>): Action<Bulk<Result>> {
  /** The contested tasks as the person saw them when they agreed. */
  let agreed: Map<number, Task> | undefined;

  const gate = (proceed: () => Promise<void>): void | Promise<void> => {
    const contested = contestedAmong(app, ids, change);
    const mustAsk = !agreed && (change.asks !== undefined || isLarge(ids.length));
    const moved = [...(agreed?.keys() ?? [])].some((id) => !contested.some((task) => task.id === id));
    if (!mustAsk && !moved && contested.every((task) => isAsSeen(task, agreed?.get(task.id)))) {
      return withWarning(app, ids.length, proceed);
    }
    const run = (): void | Promise<void> => {
      agreed = new Map(contested.map((task) => [task.id, task]));
      return gate(proceed);
    };
    openConfirm(app, {
      title: change.title,
      warning: contested.length ? MANY.contested(contested, app.session.caller) : moved ? MANY.movedOn : undefined,
      paragraphs: [
        ...(contested.length ? [OVERRIDE.recorded] : []),
        change.asks ?? MANY.allOrNothing(ids),
        ...(isLarge(ids.length) ? [LARGE.othersWait] : []),
      ],
      yes: { label: OVERRIDE.goAhead, run },
    });
  };

  return {
    gate,
    run(authority) {
      const bulk = changeTasks(app.session, { ids, status: change.status }, (session, id, remaining) =>
        change.each(session, { ...authority, id, force: agreed?.get(id) }, remaining),
      );
      if (!change.keepsMarks) app.update({ marks: undefined });
      app.attempt(() => change.onSaved?.());
      return bulk;
    },
    step: ({ undoable }) =>
      undoable && { range: undoable, span: { first: undoable.steps[0]?.first ?? 0, last: undoable.last } },
    notice: (bulk) => noticeOf(bulk, change),
    caveat: change.caveat,
  };
}
