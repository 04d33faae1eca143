/** One object of another tool's JSON. It remembers which fields were read, so that the rest can be kept. */

import { T2aError } from '../../../base/errors.ts';
import { splitList } from '../../../base/input/values.ts';
import { notAList, notText } from '../../../base/input/wording.ts';
import type { Priority, Status } from '../../../base/model.ts';
import { isRecord } from '../../../base/system/decoding.ts';
import { repeatedField } from '../../../base/system/wording.ts';
import type { Phrase, Wording } from '../../../base/text/phrase.ts';
import type { DayEdge } from '../../../board/tasks/dates/calendar.ts';
import { NOT_AN_ITEM } from '../../../board/tasks/wording.ts';
import type { SourceTask, Warning } from '../batch.ts';
import { onLocalDay, priorityFromWord, statusFromWord, timeFromText } from '../values.ts';
import * as say from './wording.ts';

/** `created_at`, `createdAt` and `Created At` are one field. */
const folded = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

const isScalar = (value: unknown): value is string | number => typeof value === 'string' || typeof value === 'number';

/** Any value as text for the footer; "" when it says nothing. */
function shown(value: unknown): string {
  if (value === null || value === undefined || value === false) return '';
  if (typeof value !== 'object') return String(value).trim();
  if (Array.isArray(value) && value.every(isScalar)) return value.join(', ');
  return Object.keys(value).length ? JSON.stringify(value) : '';
}

export class JsonRecord {
  readonly where: string;
  readonly #warnings: Warning[];
  readonly #unread = new Map<string, [name: string, value: unknown]>();
  readonly #kept: SourceTask['extras'];

  /** A nested object adds to its record's `kept`, since only the record has a footer. */
  constructor(value: unknown, where: string, warnings: Warning[], kept: SourceTask['extras'] = []) {
    this.where = where;
    this.#warnings = warnings;
    this.#kept = kept;
    if (!isRecord(value)) this.refuse(NOT_AN_ITEM);
    for (const field of Object.entries(value)) {
      const name = folded(field[0]);
      const other = this.#unread.get(name);
      if (other && shown(other[1]) !== shown(field[1])) this.refuse(repeatedField(field[0]));
      this.#unread.set(name, field);
    }
  }

  refuse(wording: Wording): never {
    throw new T2aError('USAGE', wording).at(this.where);
  }

  warn(message: Phrase): void {
    this.#warnings.push({ where: this.where, message });
  }

  keep(name: string, value: unknown): void {
    const text = shown(value);
    if (text) this.#kept.push([name, text]);
  }

  take(name: string): unknown {
    const key = folded(name);
    const value = this.#unread.get(key)?.[1];
    this.#unread.delete(key);
    return value ?? undefined;
  }

  /** For fields that the source works out from others, or that mean something only inside it. */
  ignore(...names: string[]): void {
    for (const name of names) this.take(name);
  }

  text(name: string): string {
    const value = this.take(name) ?? '';
    return isScalar(value) ? String(value).replace(/\r\n?/g, '\n') : this.refuse(notText(name));
  }

  word(name: string): string {
    return this.text(name).trim();
  }

  /** A title may be blank, but a record without the field is of some other format. */
  title(name = 'title'): string {
    return this.#unread.has(folded(name)) ? this.text(name) : this.refuse(say.missingField(name));
  }

  id(name = 'id'): string {
    return this.word(name) || this.refuse(say.missingField(name));
  }

  /** A list, or one comma-separated string. */
  words(name: string): string[] {
    const list = [this.take(name)].flat().filter((one) => one !== undefined && one !== null);
    return list.every(isScalar) ? splitList(list.map(String)) : this.refuse(notAList(name));
  }

  inner(value: unknown): JsonRecord {
    return new JsonRecord(value, this.where, this.#warnings, this.#kept);
  }

  objects(name: string): Record<string, unknown>[] {
    const list = this.take(name) || [];
    return Array.isArray(list) && list.every(isRecord) ? list : this.refuse(say.notRecords(name));
  }

  records(name: string): JsonRecord[] {
    return this.objects(name).map((value) => this.inner(value));
  }

  /** If `edge` is given, a date with no time means the start or the end of that day in the local time zone. */
  time(name: string, edge?: DayEdge): number | undefined {
    const text = shown(this.take(name));
    // Go writes the year 1 for a time that was never set.
    if (!text || text.startsWith('0001-01-01')) return undefined;
    const time = timeFromText(text);
    if (time === undefined) {
      this.warn(say.notATime(name, text));
      this.keep(name, text);
    }
    return edge ? onLocalDay(time, text, edge) : time;
  }

  /** `own` lists the status words that are special to this format. */
  status(word: string, own?: ReadonlyMap<string, Status>): Status {
    if (!word) return 'todo';
    return own?.get(folded(word)) ?? statusFromWord(word) ?? this.#unknown('status', word, 'todo');
  }

  priority(otherwise: Priority = 'normal', own?: ReadonlyMap<string, Priority>): Priority {
    const word = this.word('priority');
    if (!word) return otherwise;
    return own?.get(folded(word)) ?? priorityFromWord(word) ?? this.#unknown('priority', word, otherwise);
  }

  /** The opening text, then each of the other fields under its heading. */
  content(opening: string, sections: Record<string, string>): string {
    const headed = Object.entries(sections).map(([name, heading]) => {
      const value = this.take(name);
      const lines = Array.isArray(value) ? value.map((one) => `- ${shown(one)}`).join('\n') : shown(value);
      return lines && `## ${heading}\n\n${lines.replace(/\r\n?/g, '\n')}`;
    });
    return [this.text(opening).trimEnd(), ...headed].filter(Boolean).join('\n\n');
  }

  /** Returns every field that was kept or never read, so call it last. */
  extras(): SourceTask['extras'] {
    for (const [name, value] of this.#unread.values()) this.keep(name, value);
    this.#unread.clear();
    return this.#kept;
  }

  #unknown<Value extends string>(field: string, word: string, used: Value): Value {
    this.warn(say.unknownValue(field, word, used));
    this.keep(field, word);
    return used;
  }
}
