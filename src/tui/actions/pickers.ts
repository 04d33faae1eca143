/** The actions that choose from a list: a status, an assignee, prerequisites, a field. */
import {
  addDependency,
  assignTask,
  type Card,
  type Dep,
  FIELDS,
  type FieldName,
  isT2aError,
  listDependencies,
  type Phrase,
  PRIORITIES,
  PRIORITY_NAMES,
  phrase,
  removeDependency,
  STATUS_NAMES,
  STATUSES,
  type Status,
  searchTasks,
  updateTask,
} from '../../core/index.ts';
import type { App } from '../app.ts';
import { type Choice, openPicker } from '../screens/picker.tsx';
import { DIALOG } from '../screens/wording.ts';
import { safeLine } from '../text/safe-text.ts';
import { currentTask } from './perform.ts';
import { applyTo, applyWithText, type Change, type Selection } from './selection.ts';
import { moveTo } from './verbs.ts';
import { ASK, CHANGES, type ChangeWording, DID, MANY, MANY_FIELDS, WORDS } from './wording.ts';

const MOST_SUGGESTED = 30;

const verbatim = (words: string): Phrase => phrase(safeLine(words), safeLine(words));

function firstCards(app: App, statuses: readonly Status[]): Card[] {
  return app.read((queries) => statuses.flatMap((status) => queries.firstCards(status, MOST_SUGGESTED)));
}

/** A choice that closes the list and goes on to something else. */
const choiceLeadingTo = (label: Phrase, next: () => void | Promise<void>): Choice => ({
  label,
  ticked: false,
  choose({ onDone }) {
    onDone();
    return next();
  },
});

export function pickStatus(selection: Selection): void {
  const { app, task, ids } = selection;
  const choices = STATUSES.map((status) => ({
    ...choiceLeadingTo(STATUS_NAMES[status], () => moveTo(selection, { status })),
    role: status,
    ticked: status === task?.status,
  }));
  const title = task ? ASK.move : MANY.move(ids.length);
  openPicker(app, { title, subject: task, verb: WORDS.move, choices: () => choices });
}

export function pickAssignee(selection: Selection): void {
  const { app, task, ids } = selection;
  const { caller } = app.session;
  const present = task && (task.assignee ?? '');
  const seen = firstCards(app, ['doing', 'review', 'blocked', 'todo', 'done']).flatMap((card) => card.assignee ?? []);
  const known = [...new Set([caller, present || [], seen].flat())];
  const assigning = (to: string): Change<ReturnType<typeof assignTask>> => {
    const latest = task && currentTask(app, task.id);
    return {
      words: CHANGES.assign(safeLine(to)),
      verb: (each) => (((latest ?? each).assignee ?? '') === to ? undefined : 'assign'),
      each: (session, input) => assignTask(session, { ...input, to }),
      one: { label: WORDS.assign, notice: DID.assigned },
    };
  };
  const choice = (to: string): Choice => ({
    label: to ? verbatim(to) : ASK.nobody,
    role: to ? 'agent' : 'muted',
    note: to === caller ? ASK.you : undefined,
    ticked: to === present,
    choose: (outcome) => applyTo(selection, assigning(to), outcome),
  });
  // What was typed comes first, so that Enter never picks a longer name that merely contains it.
  const names = (query: string): string[] =>
    query
      ? [...new Set([query, ...known.filter((name) => name.toLowerCase().includes(query.toLowerCase()))])]
      : [...known, ''];
  const title = task ? ASK.assign : MANY.assign(ids.length);
  const choices = (query: string): Choice[] => names(query).map(choice);
  openPicker(app, { title, subject: task, search: ASK.name, verb: WORDS.assign, choices });
}

function candidates(app: App, query: string): Dep[] {
  if (/^[\s#＃]*$/.test(query)) return firstCards(app, ['doing', 'todo', 'blocked', 'review', 'idea']);
  // An id is typed as `#12`, as in the filter. Here a query that is only a number counts as an id too.
  const ids = [...query.matchAll(/^\d{1,15}$|(?<=[#＃])\d{1,15}\b/g)].map(([id]) => Number(id));
  const named = ids.flatMap((id) => currentTask(app, id) ?? []);
  return [...named, ...searchTasks(app.session, { q: query, limit: MOST_SUGGESTED }).items];
}

/**
 * For one task, each choice adds or removes a prerequisite, and the list stays open. For marked tasks, a choice adds
 * one prerequisite to them all.
 */
export function pickPrerequisites(selection: Selection): void {
  const { app, task, ids } = selection;
  const linking = (on: number, remove: boolean): Change => ({
    words: CHANGES.link(on),
    each(session, { id }) {
      try {
        (remove ? removeDependency : addDependency)(session, { id, on });
      } catch (error) {
        if (!isT2aError(error, 'EXISTS')) throw error;
      }
    },
    one: task && { notice: () => (remove ? DID.unlinked : DID.linked)(task.id, on) },
  });
  const choices = (query: string): Choice[] => {
    const present = task ? listDependencies(app.session, { id: task.id }).items : [];
    const found = new Map([...(query ? [] : present), ...candidates(app, query)].map((other) => [other.id, other]));
    for (const id of task ? [task.id] : ids) found.delete(id);
    return [...found.values()].map(({ id, title, status }) => ({
      label: verbatim(`#${id} ${title}`),
      note: STATUS_NAMES[status],
      ticked: present.some((dep) => dep.id === id),
      choose: (outcome, waits) => applyTo(selection, linking(id, task !== undefined && waits), outcome),
    }));
  };
  const heading = task
    ? { title: ASK.waits, subject: task, several: true, verb: WORDS.toggle }
    : { title: MANY.waits(ids.length), verb: DIALOG.choose };
  openPicker(app, { ...heading, search: ASK.search, choices });
}

type Update = Omit<Parameters<typeof updateTask>[1], 'id'>;

/** Edits one field of the marked tasks. A single task is edited in a form. */
export function pickField(selection: Selection & { ids: number[] }): void {
  const { app, ids } = selection;
  const updating = (words: ChangeWording, update: Update): Change => ({
    words,
    each: (session, { id }) => updateTask(session, { ...update, id }),
  });
  const pickValue = (words: ChangeWording, values: [Phrase, Update][]): void => {
    const choices = values.map(
      ([label, update]): Choice => ({
        label,
        ticked: false,
        choose: (outcome) => applyTo(selection, updating(words, update), outcome),
      }),
    );
    openPicker(app, { title: words.asked(ids.length), verb: DIALOG.save, choices: () => choices });
  };
  const typed = (label: Phrase, words: ChangeWording, name: FieldName, key: keyof Update = name): Choice => {
    const { placeholder = label, kind } = FIELDS[name];
    const required = kind === 'list' ? MANY.labelRequired : MANY.valueRequired;
    const prompt = { title: label, placeholder, oneLine: true, required };
    return choiceLeadingTo(label, () => applyWithText(selection, prompt, (text) => updating(words, { [key]: text })));
  };
  const priorities = PRIORITIES.map((priority): [Phrase, Update] => [PRIORITY_NAMES[priority], { priority }]);
  const projects = (): [Phrase, Update][] =>
    app.read((queries) => queries.projects()).map(({ id, name }) => [verbatim(name), { project: id }]);
  const choices = [
    typed(MANY_FIELDS.addLabels, CHANGES.label, 'labels', 'addLabels'),
    typed(MANY_FIELDS.removeLabels, CHANGES.unlabel, 'labels', 'removeLabels'),
    choiceLeadingTo(FIELDS.priority.label, () => pickValue(CHANGES.priority, priorities)),
    typed(FIELDS.parent.label, CHANGES.parent, 'parent'),
    typed(FIELDS.defer.label, CHANGES.defer, 'defer'),
    typed(FIELDS.due.label, CHANGES.due, 'due'),
    choiceLeadingTo(MANY_FIELDS.project, () => pickValue(CHANGES.project, projects())),
  ];
  openPicker(app, { title: MANY.edit(ids.length), verb: WORDS.edit, choices: () => choices });
}
