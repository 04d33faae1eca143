import { type Phrase, type Priority, type Status, splitList, type Task } from '../../../core/index.ts';
import { newField, type TextInput } from '../../fields/field.ts';

const TEXT_FIELDS = ['title', 'content', 'labels'] as const;
type TextName = (typeof TEXT_FIELDS)[number];
export type FieldName = TextName | 'priority' | 'status';

export type Draft = Record<TextName, TextInput> & { priority: Priority; status: Status };
export type Values = Pick<Task, 'title' | 'content' | 'labels' | 'priority'>;

export interface FormState extends Draft {
  /** The task as the draft last knew it. A new task has none. */
  base?: Task | undefined;
  /** Where a new task goes. */
  project: string | undefined;
  focus: FieldName;
  problem?: Phrase | undefined;
}

/** Work further along than these is reached by a verb, which leaves its record. */
export const STARTING_STATUSES: readonly Status[] = ['idea', 'todo'];

const BLANK: Values = { title: '', content: '', labels: [], priority: 'normal' };

export function draftOf({ title, content, labels, priority }: Values = BLANK): Omit<Draft, 'status'> {
  return { title: newField(title), content: newField(content, true), labels: newField(labels.join(', ')), priority };
}

export function valuesOf({ title, content, labels, priority }: Draft): Values {
  return { title: title.value, content: content.value, labels: splitList(labels.value), priority };
}

/** The values of `after` that differ from those of `before`. */
export function differences(after: Values, before: Values = BLANK): Partial<Values> {
  const names = (Object.keys(BLANK) as (keyof Values)[]).filter((name) => String(after[name]) !== String(before[name]));
  return Object.fromEntries(names.map((name) => [name, after[name]]));
}

export function fieldsOf({ base }: FormState): FieldName[] {
  return base ? [...TEXT_FIELDS, 'priority'] : [...TEXT_FIELDS, 'priority', 'status'];
}

export function isText(name: FieldName): name is TextName {
  return name !== 'priority' && name !== 'status';
}
