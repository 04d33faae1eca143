import {
  DESCRIBING_FIELDS,
  type DraftField,
  FIELDS,
  type Field,
  type FieldName,
  formatField,
  mapFields,
  type Phrase,
  splitList,
  type Task,
} from '../../../core/index.ts';
import { newField, type TextInput } from '../../fields/field.ts';
import { STATUS_ROW, WAITS_ROW, YES_OR_NO } from './wording.ts';

export type RowName = DraftField | 'status';
export const ROWS: Record<RowName, Pick<Field, 'kind' | 'label' | 'placeholder' | 'choices'>> = {
  ...FIELDS,
  epic: { ...FIELDS.epic, choices: YES_OR_NO },
  waits: { ...WAITS_ROW, kind: 'list' },
  status: { ...STATUS_ROW, kind: 'word' },
};

/** Fields as one would type them. */
export type Values = Partial<Record<RowName, string>>;

export interface FormState {
  /** What each row holds. In a row with choices, the text is the chosen value. */
  draft: Partial<Record<RowName, TextInput>>;
  /** The version of the task that the draft is based on. A new task has none. */
  base?: Task | undefined;
  /** The ids of the task's prerequisites when the form opened. */
  waitedOn: readonly number[];
  /** Where a new task goes. */
  project: string | undefined;
  /** What a new task's form opened with. */
  given?: Values;
  focus: RowName;
  /** How many lines are above the top edge, on a terminal too short for every row. */
  scroll: number;
  problem?: Phrase | undefined;
}

export const inputOf = ({ draft }: FormState, name: RowName): TextInput => draft[name] ?? newField('');

export const withInput = ({ draft }: FormState, name: RowName, input: TextInput): Pick<FormState, 'draft'> => ({
  draft: { ...draft, [name]: input },
});

/** The values of a task, or without one the defaults. */
export const valuesOfTask = (task?: Task): Values =>
  mapFields(DESCRIBING_FIELDS, (name) => (task ? formatField(task, name) : (FIELDS[name].default ?? '')));

/** A draft that holds the task's values, with `changes` on top. */
export function draftOf(task: Task | undefined, changes: Values = {}): FormState['draft'] {
  const values = { status: 'todo', waits: '', ...valuesOfTask(task), ...changes };
  return mapFields([...DESCRIBING_FIELDS, 'waits', 'status'], (name) =>
    newField(values[name], ROWS[name].kind === 'text'),
  );
}

export const valuesOf = (state: FormState): Values =>
  mapFields(DESCRIBING_FIELDS, (name) => inputOf(state, name).value);

/** The values of `after` that differ from the task's, or without a task from the defaults. */
export function differences(after: Values, task?: Task): Values {
  const before = valuesOfTask(task);
  const plain = (name: FieldName, text = ''): string => (FIELDS[name].kind === 'list' ? String(splitList(text)) : text);
  const names = DESCRIBING_FIELDS.filter((name) => plain(name, after[name]) !== plain(name, before[name]));
  return mapFields(names, (name) => after[name]);
}

export const formatWaits = (ids: readonly number[]): string => ids.join(', ');

/** The prerequisites as typed, or undefined if they have not been edited. */
export function changedWaits(state: FormState): string | undefined {
  const { value } = inputOf(state, 'waits');
  return value.trim() === formatWaits(state.waitedOn) ? undefined : value;
}

export const isEdited = (state: FormState): boolean =>
  changedWaits(state) !== undefined ||
  (state.base
    ? Object.keys(differences(valuesOf(state), state.base)).length > 0
    : DESCRIBING_FIELDS.some(
        (name) => inputOf(state, name).value !== (state.given?.[name] ?? FIELDS[name].default ?? ''),
      ));

const SHOWN = DESCRIBING_FIELDS.flatMap((name): RowName[] => (name === 'epic' ? [name, 'waits'] : [name]));

export const rowsOf = ({ base }: FormState): RowName[] => (base ? SHOWN : [...SHOWN, 'status']);

export const isTyped = (name: RowName): boolean => ROWS[name].choices === undefined;
