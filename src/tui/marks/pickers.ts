/** The changes to the marked tasks that start with a choice from a list. */
import {
  addDependency,
  assignTask,
  type Dep,
  FIELDS,
  type FieldName,
  isT2aError,
  type Phrase,
  PRIORITIES,
  PRIORITY_NAMES,
  STATUS_NAMES,
  STATUSES,
  updateTask,
} from '../../core/index.ts';
import { perform } from '../actions/perform.ts';
import { assigneeChoices, candidates, verbatim } from '../actions/pickers.ts';
import { ASK, WORDS } from '../actions/wording.ts';
import type { App } from '../app.ts';
import { type Choice, openPicker } from '../screens/picker.tsx';
import { DIALOG } from '../screens/wording.ts';
import { safeLine } from '../text/safe-text.ts';
import { type Change, onAll } from './change.ts';
import { changeOf, moveAll, withText } from './verbs.ts';
import { CHANGES, type ChangeWording, MANY, MANY_FIELDS } from './wording.ts';

type Update = Omit<Parameters<typeof updateTask>[1], 'id'>;

/** A choice that makes the change. A refusal leaves the list open, with the reason. */
const making =
  (app: App, ids: number[], change: Change): Choice['choose'] =>
  (outcome) =>
    perform(app, { ...onAll(app, ids, change), ...outcome });

/** A choice that closes the list and goes on to something else. */
const leadingTo = (label: Phrase, next: () => void | Promise<void>): Choice => ({
  label,
  ticked: false,
  choose({ onDone }) {
    onDone();
    return next();
  },
});

const updating = (update: Update): Pick<Change, 'each'> => ({
  each: (session, { id }) => updateTask(session, { ...update, id }),
});

export function pickStatus(app: App, ids: number[]): void {
  const choices = STATUSES.map((status) => ({
    ...leadingTo(STATUS_NAMES[status], () => moveAll(app, ids, status)),
    role: status,
  }));
  openPicker(app, { title: MANY.move(ids.length), verb: WORDS.move, choices: () => choices });
}

export function pickAssignee(app: App, ids: number[]): void {
  const assigning = (to: string): Change =>
    changeOf(CHANGES.assign(safeLine(to)), ids, {
      verb: (task) => (task.assignee === to ? undefined : 'assign'),
      each: (session, input) => assignTask(session, { ...input, to }),
    });
  const choices = assigneeChoices(app, undefined, (to) => making(app, ids, assigning(to)));
  openPicker(app, { title: MANY.assign(ids.length), search: ASK.name, verb: WORDS.assign, choices });
}

export function pickPrerequisite(app: App, ids: number[]): void {
  const each =
    (on: number): Change['each'] =>
    (session, { id }) => {
      try {
        addDependency(session, { id, on });
      } catch (error) {
        if (!isT2aError(error, 'EXISTS')) throw error;
      }
    };
  const choice = ({ id, title, status }: Dep): Choice => ({
    label: verbatim(`#${id} ${title}`),
    note: STATUS_NAMES[status],
    ticked: false,
    choose: making(app, ids, changeOf(CHANGES.link(id), ids, { each: each(id) })),
  });
  const unmarked = ({ id }: Dep): boolean => !app.state.marks?.ids.has(id);
  const choices = (query: string): Choice[] =>
    [...new Map(candidates(app, query).map((task) => [task.id, task])).values()].filter(unmarked).map(choice);
  openPicker(app, { title: MANY.waits(ids.length), search: ASK.search, verb: DIALOG.choose, choices });
}

function pickValue(app: App, ids: number[], changeWording: ChangeWording, values: [Phrase, Update][]): void {
  const choices = values.map(([label, update]) => ({
    label,
    ticked: false,
    choose: making(app, ids, changeOf(changeWording, ids, updating(update))),
  }));
  openPicker(app, { title: changeWording.asked(ids.length), verb: DIALOG.save, choices: () => choices });
}

export function pickField(app: App, ids: number[]): void {
  const typed = (label: Phrase, changeWording: ChangeWording, name: FieldName, key: keyof Update = name): Choice => {
    const { placeholder = label, kind } = FIELDS[name];
    const prompt = { placeholder, oneLine: true, required: kind === 'list' ? MANY.labelRequired : MANY.valueRequired };
    return leadingTo(label, () => withText(changeWording, prompt, (text) => updating({ [key]: text }))(app, ids));
  };
  const priorities = PRIORITIES.map((priority): [Phrase, Update] => [PRIORITY_NAMES[priority], { priority }]);
  const projects = (): [Phrase, Update][] =>
    app.read((queries) => queries.projects()).map(({ id, name }) => [verbatim(name), { project: id }]);
  const choices = [
    typed(MANY_FIELDS.addLabels, CHANGES.label, 'labels', 'addLabels'),
    typed(MANY_FIELDS.removeLabels, CHANGES.unlabel, 'labels', 'removeLabels'),
    leadingTo(FIELDS.priority.label, () => pickValue(app, ids, CHANGES.priority, priorities)),
    typed(FIELDS.parent.label, CHANGES.parent, 'parent'),
    typed(FIELDS.defer.label, CHANGES.defer, 'defer'),
    typed(FIELDS.due.label, CHANGES.due, 'due'),
    leadingTo(MANY_FIELDS.project, () => pickValue(app, ids, CHANGES.project, projects())),
  ];
  openPicker(app, { title: MANY.edit(ids.length), verb: WORDS.edit, choices: () => choices });
}
