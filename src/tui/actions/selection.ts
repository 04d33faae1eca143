/** Makes one change to the selected task, or to all the marked tasks: all or nothing, and as one step of undo. */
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
import type { App } from '../app.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { openPrompt, type Prompt } from '../screens/prompt.tsx';
import { OVERRIDE } from '../screens/wording.ts';
import { isLarge, withProgressNotice } from './large.ts';
import { type Action, type Guard, perform } from './perform.ts';
import { type ChangeWording, LARGE, MANY } from './wording.ts';

/** What a key acts on: the selected task as the person saw it, or the ids of the marked tasks. */
export type Selection = { app: App } & ({ task: Task; ids?: undefined } | { task?: undefined; ids: number[] });

export interface Change<Result = unknown> {
  words: ChangeWording;
  /** The verb that a task is put through, if somebody's claim or reservation could be in its way. */
  verb?(task: Task): Verb | undefined;
  each(session: Session, input: Authority & { id: number }, remaining?: number): Result;
  /** What applies only to the selected task. */
  one?: Omit<Guard, 'task' | 'verb'> & Pick<Action<Result>, 'notice' | 'caveat'>;
  /** What applies only to marked tasks. */
  many?: {
    /** The status that the tasks go to, which decides the order to take them in. */
    status?: Status;
    /** An explanation for the confirmation. If it is given, the person is asked even when few tasks are marked. */
    asks?: Phrase;
    /** Leaves the tasks marked afterwards, for a key that is often pressed several times in a row. */
    keepsMarks?: boolean;
    caveat?(bulk: Bulk<Result>): Phrase | undefined;
  };
}

/** Makes the change at once, unless the person must agree to something first. */
export function applyTo<Result>(
  selection: Selection,
  change: Change<Result>,
  outcome?: Pick<Action<unknown>, 'onDone' | 'onRefused'>,
): Promise<void> {
  return perform(selection.app, { ...actionOn(selection, change), ...outcome });
}

/** Asks once for the text that the change needs. The prompt's own `title` is used only when no tasks are marked. */
export function applyWithText<Result>(
  selection: Selection,
  prompt: Omit<Prompt, 'action'>,
  change: (text: string) => Change<Result>,
): void {
  const { app, task, ids } = selection;
  const heading = task ? { subject: task } : { title: change('').words.asked(ids.length) };
  openPrompt(app, { ...prompt, ...heading, action: (text) => actionOn(selection, change(text)) });
}

function actionOn<Result>({ app, task, ids }: Selection, change: Change<Result>): Action<unknown> {
  if (!task) return actionOnMarked(app, ids, change);
  const { notice = () => change.words.done(1), caveat, ...guard } = change.one ?? {};
  const verb = change.verb?.(task);
  const action: Action<Result> = {
    guard: verb && { ...guard, verb, task },
    run: (authority) => change.each(app.session, { ...authority, id: task.id }),
    notice,
    caveat,
  };
  return action;
}

/** The tasks that can be changed only if the person agrees to override a conflict, such as another's claim. */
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

const isUnchangedSinceSeen = (task: Task, seen: Task | undefined): boolean =>
  seen?.status === task.status && seen.assignee === task.assignee && seen.claim_id === task.claim_id;

function noticeOf<Result>(bulk: Bulk<Result>, change: Change<Result>): Phrase {
  const same = bulk.outcomes.filter(({ changed }) => !changed).length;
  if (same === bulk.outcomes.length) return tallyOf(bulk);
  const notice = change.words.done(bulk.outcomes.length - same);
  return same ? joinHints(notice, MANY.alreadySo(same)) : notice;
}

function actionOnMarked<Result>(app: App, ids: number[], change: Change<Result>): Action<Bulk<Result>> {
  const { status, asks, keepsMarks, caveat } = change.many ?? {};
  /** The contested tasks as the person saw them when they agreed. */
  let agreed: Map<number, Task> | undefined;

  const gate = (proceed: () => Promise<void>): void | Promise<void> => {
    const contested = contestedAmong(app, ids, change);
    const mustAsk = !agreed && (asks !== undefined || isLarge(ids.length));
    const moved = [...(agreed?.keys() ?? [])].some((id) => !contested.some((task) => task.id === id));
    if (!mustAsk && !moved && contested.every((task) => isUnchangedSinceSeen(task, agreed?.get(task.id)))) {
      return withProgressNotice(app, ids.length, proceed);
    }
    const run = (): void | Promise<void> => {
      agreed = new Map(contested.map((task) => [task.id, task]));
      return gate(proceed);
    };
    openConfirm(app, {
      title: change.words.asked(ids.length),
      warning: contested.length ? MANY.contested(contested, app.session.caller) : moved ? MANY.movedOn : undefined,
      paragraphs: [
        ...(contested.length ? [OVERRIDE.recorded] : []),
        asks ?? MANY.allOrNothing(ids),
        ...(isLarge(ids.length) ? [LARGE.othersWait] : []),
      ],
      yes: { label: OVERRIDE.goAhead, run },
    });
  };

  return {
    gate,
    run(authority) {
      const bulk = changeTasks(app.session, { ids, status }, (session, id, remaining) =>
        change.each(session, { ...authority, id, force: agreed?.get(id) }, remaining),
      );
      if (!keepsMarks) app.update({ marks: undefined });
      return bulk;
    },
    step: ({ undoable }) =>
      undoable && { range: undoable, span: { first: undoable.steps[0]?.first ?? 0, last: undoable.last } },
    notice: (bulk) => noticeOf(bulk, change),
    caveat,
  };
}
