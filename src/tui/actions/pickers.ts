/** The actions that choose from a list: a status, an assignee, prerequisites. */
import {
  addDependency,
  assignTask,
  type Card,
  type Dep,
  listDependencies,
  type Phrase,
  phrase,
  removeDependency,
  STATUS_NAMES,
  STATUSES,
  type Status,
  searchTasks,
} from '../../core/index.ts';
import type { App } from '../app.ts';
import type { TaskContext } from '../keys/binding.ts';
import { type Choice, openPicker } from '../screens/picker.tsx';
import { safeLine } from '../text/safe-text.ts';
import { moveTo } from './move.ts';
import { currentTask, perform } from './perform.ts';
import { ASK, DID, WORDS } from './wording.ts';

const MOST_SUGGESTED = 30;

export const verbatim = (words: string): Phrase => phrase(safeLine(words), safeLine(words));

function firstCards(app: App, statuses: readonly Status[]): Card[] {
  return app.read((queries) => statuses.flatMap((status) => queries.firstCards(status, MOST_SUGGESTED)));
}

export function pickStatus({ app, task }: TaskContext): void {
  const choices = STATUSES.map(
    (status): Choice => ({
      label: STATUS_NAMES[status],
      role: status,
      ticked: status === task.status,
      choose({ onDone }) {
        onDone();
        return moveTo(app, task, { status });
      },
    }),
  );
  openPicker(app, { title: ASK.move, subject: task, verb: WORDS.move, choices: () => choices });
}

/** The names that a typed one may be. Only one task has a `present` assignee to tick, which is '' for nobody. */
export function assigneeChoices(
  app: App,
  present: string | undefined,
  choosing: (to: string) => Choice['choose'],
): (query: string) => Choice[] {
  const { caller } = app.session;
  const seen = firstCards(app, ['doing', 'review', 'blocked', 'todo', 'done']).flatMap((card) => card.assignee ?? []);
  const known = [...new Set([caller, present || [], seen].flat())];
  const choice = (to: string): Choice => ({
    label: to ? verbatim(to) : ASK.nobody,
    role: to ? 'agent' : 'muted',
    note: to === caller ? ASK.you : undefined,
    ticked: to === present,
    choose: choosing(to),
  });
  // What was typed comes first, so that Enter never picks a longer name that merely contains it.
  const names = (query: string): string[] =>
    query
      ? [...new Set([query, ...known.filter((name) => name.toLowerCase().includes(query.toLowerCase()))])]
      : [...known, ''];
  return (query) => names(query).map(choice);
}

export function pickAssignee({ app, task }: TaskContext): void {
  const choices = assigneeChoices(app, task.assignee ?? '', (to) => (outcome) => {
    const unchanged = to === (currentTask(app, task.id)?.assignee ?? '');
    return perform(app, {
      ...outcome,
      guard: unchanged ? undefined : { verb: 'assign', task, label: WORDS.assign },
      run: (authority) => assignTask(app.session, { ...authority, id: task.id, to }),
      notice: DID.assigned,
    });
  });
  openPicker(app, { title: ASK.assign, subject: task, search: ASK.name, verb: WORDS.assign, choices });
}

export function candidates(app: App, query: string): Dep[] {
  if (/^[\s#＃]*$/.test(query)) return firstCards(app, ['doing', 'todo', 'blocked', 'review', 'idea']);
  // Ids are typed as in the filter, and here a bare number is one too.
  const ids = [...query.matchAll(/^\d{1,15}$|(?<=[#＃])\d{1,15}\b/g)].map(([id]) => Number(id));
  const named = ids.flatMap((id) => currentTask(app, id) ?? []);
  return [...named, ...searchTasks(app.session, { q: query, limit: MOST_SUGGESTED }).items];
}

export function pickPrerequisites({ app, task }: TaskContext): void {
  const { session } = app;
  const { id } = task;
  const choice = (other: Dep, ticked: boolean): Choice => ({
    label: verbatim(`#${other.id} ${other.title}`),
    note: STATUS_NAMES[other.status],
    ticked,
    choose: (outcome, waits) =>
      perform(app, {
        ...outcome,
        run: () => (waits ? removeDependency : addDependency)(session, { id, on: other.id }),
        notice: () => (waits ? DID.unlinked : DID.linked)(id, other.id),
      }),
  });
  const choices = (query: string): Choice[] => {
    const present = listDependencies(session, { id }).items;
    const presentIds = new Set(present.map((dep) => dep.id));
    const found = new Map([...(query ? [] : present), ...candidates(app, query)].map((other) => [other.id, other]));
    found.delete(id);
    return [...found.values()].map((other) => choice(other, presentIds.has(other.id)));
  };
  openPicker(app, { title: ASK.waits, subject: task, search: ASK.search, several: true, verb: WORDS.toggle, choices });
}
