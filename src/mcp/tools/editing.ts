/** Adding tasks and changing them. */
import {
  addBatch,
  addTask,
  archiveCaveat,
  assignTask,
  checkTask,
  DESCRIBING_FIELDS,
  datesOfBatch,
  datesUnderstood,
  FIELD_NAMES,
  FIELDS,
  type FieldInput,
  type FieldKind,
  type FieldName,
  mapFields,
  parseChoice,
  projectCaveat,
  type Session,
  T2aError,
  type Task,
  together,
  updateTask,
  wasOnlyRecorded,
  whyUnlanded,
} from '../../core/index.ts';
import { type Argument, flag, ID_AND_CLAIM, list, objects, required, text, whole } from '../fields.ts';
import { recordReply, taskReply } from '../replies/records.ts';
import { type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

const ARGUMENT_OF: Record<FieldKind, (description?: string) => Argument<FieldInput[FieldName], false>> = {
  line: text,
  text,
  word: text,
  list,
  boolean: flag,
};

/** Every description costs context, so only task_add explains a field, and only one whose form is not obvious. */
function fieldArguments(
  names: readonly FieldName[],
  use: 'add' | 'batch' | 'update',
): Record<FieldName, Argument<FieldInput[FieldName]>> {
  return mapFields(names, (name) => {
    const { kind, help, default: fallback } = FIELDS[name];
    const argument = ARGUMENT_OF[kind](use === 'add' && (kind === 'word' || kind === 'boolean') ? help : undefined);
    return use !== 'update' && fallback === undefined ? required(argument) : argument;
  });
}

const CLEARABLE = FIELD_NAMES.filter((name) => FIELDS[name].default === '');

/** Hosts send "" for an argument that was not given, so emptying a field has to be asked for by name. */
function emptied(names: readonly string[], given: FieldInput): FieldInput {
  const fields = names.map((name) => parseChoice(name, CLEARABLE, 'field to clear'));
  const alsoSet = fields.find((name) => given[name] !== undefined);
  if (alsoSet) throw new T2aError('USAGE', say.setAndCleared(alsoSet));
  return mapFields(fields, () => '');
}

export const EDITING_TOOLS: Tool[] = [
  tool({
    name: 'task_add',
    title: 'Add task',
    description:
      'Add a separate piece of work, with content enough for someone with no context. For progress use task_log.',
    effect: 'adds',
    fields: {
      ...fieldArguments(DESCRIBING_FIELDS, 'add'),
      project: text(),
      status: text('todo (default) or idea'),
      key: text('Unique; a repeat returns the same task'),
      depends_on: list('Ids of tasks to finish first'),
    },
    run: (args, { session }) => {
      const task = addTask(session, { ...args, dependsOn: args.depends_on });
      return taskReply(task, datesUnderstood(task, args));
    },
  }),
  tool({
    name: 'task_plan',
    title: 'Add a plan',
    description: 'Add several tasks and the dependencies between them in one call, all or nothing.',
    effect: 'adds',
    fields: {
      tasks: required(
        objects({
          ...fieldArguments(DESCRIBING_FIELDS, 'batch'),
          status: text(),
          key: text(),
          ref: text('A name for this item, for depends_on and parent'),
          depends_on: list('Refs or keys of other items, or "#12" for an existing task'),
        }),
      ),
      project: text(),
    },
    run: ({ tasks, project }, { session }) => {
      const added = addBatch(session, { items: tasks, project });
      return recordReply(added, say.wholeInShell('task list'), datesOfBatch(added.dates));
    },
  }),
  tool({
    name: 'task_check',
    title: 'Tick checklist item',
    description: 'Tick the nth "- [ ]" line of the content, counting from 1, once that criterion is met.',
    effect: 'ensures',
    fields: { ...ID_AND_CLAIM, item: required(whole()), checked: flag('false unticks it') },
    run: (args, { session }) => taskReply(checkTask(session, { ...args, checked: args.checked ?? true })),
  }),
  tool({
    name: 'task_update',
    title: 'Update task',
    description: 'Replace the given fields, or move a task to another status or project. To finish work use task_done.',
    effect: 'changes',
    fields: {
      ...ID_AND_CLAIM,
      ...fieldArguments(FIELD_NAMES, 'update'),
      status: text(),
      project_id: whole(),
      clear: list(`Fields to empty: ${CLEARABLE.join(', ')}`),
      if_revision: whole('Refuse if edited since this revision'),
    },
    run: ({ clear = [], project_id: project, if_revision: ifRevision, ...given }, { session, claims }) => {
      const fields = { ...given, ...emptied(clear, given) };
      const update = (as: Session): Task => updateTask(as, { ...fields, project, ifRevision });
      const task = given.status === undefined ? update(session) : claims.managing(given.id, update);
      const moved = project === undefined ? undefined : projectCaveat(task);
      const notes = [...datesUnderstood(task, given), ...(moved ? [moved] : [])];
      if (given.status === undefined) return taskReply(task, notes);
      const caveat = together(whyUnlanded(task), archiveCaveat(session, [task]));
      return taskReply(task, [
        ...(wasOnlyRecorded(task) ? say.afterFinish(task, undefined) : caveat ? [caveat] : []),
        ...notes,
      ]);
    },
  }),
  tool({
    name: 'task_assign',
    title: 'Assign task',
    description: 'Reserve a task for one agent, or hand over one you hold. To start it yourself use task_claim.',
    effect: 'changes',
    fields: {
      ...ID_AND_CLAIM,
      agent: text('Default: you'),
      force: flag('Take it from its holder; only if a person asks'),
    },
    run: ({ agent: to, ...args }, { claims }) =>
      taskReply(claims.managing(args.id, (session) => assignTask(session, { ...args, to }))),
  }),
];
