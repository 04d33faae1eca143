/** From the text of an export to its records, each checked. Nothing here touches a database. */

import { isT2aError, T2aError } from '../../errors.ts';
import { checkBatchSize } from '../../input/values.ts';
import { isRecord, parseJson } from '../../system/decoding.ts';
import { nearest } from '../../text/nearest.ts';
import type { Wording } from '../../text/phrase.ts';
import type { SourceFile } from '../batch.ts';
import { checkSnapshot, placed } from './check.ts';
import { FIELD_LISTS, FIELDS, RECORD_TYPES, type RecordType, SNAPSHOT_VERSION, type Snapshot } from './format.ts';
import * as say from './wording.ts';

const refusal = (wording: Wording): T2aError => new T2aError('USAGE', wording);

function* numberedLines(text: string): Generator<[line: number, text: string]> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const content = text.slice(start, end).trim();
    if (content) yield [line, content];
    start = end + 1;
  }
}

function parseObject(text: string, line: number): Record<string, unknown> {
  if (/^([<=>|])\1{6}/.test(text)) throw refusal(say.MERGE_CONFLICT);
  const value = parseJson(text, line);
  if (!isRecord(value)) throw refusal(say.NOT_A_RECORD);
  return value;
}

function checkHeader({ t2a: version }: Record<string, unknown>): void {
  if (version === SNAPSHOT_VERSION) return;
  const isNewer = typeof version === 'number' && version > SNAPSHOT_VERSION;
  throw refusal(isNewer ? say.newerVersion(version, SNAPSHOT_VERSION) : say.NO_HEADER);
}

function typeOf(given: Record<string, unknown>): RecordType {
  const type = RECORD_TYPES.find((known) => known === given.type);
  if (type) return type;
  throw refusal('t2a' in given ? say.AFTER_THE_END : say.unknownType(JSON.stringify(given.type ?? null), RECORD_TYPES));
}

function parseRecord(type: RecordType, given: Record<string, unknown>): object {
  for (const name of Object.keys(given)) {
    if (name !== 'type' && !Object.hasOwn(FIELDS[type], name)) {
      throw refusal(say.unknownField(type, name, nearest(name.slice(0, 100), Object.keys(FIELDS[type]))));
    }
  }
  const entries = FIELD_LISTS[type].map(([name, { fallback, accepts, expected }]) => {
    const value = given[name] === undefined ? fallback : given[name];
    if (value === undefined) throw refusal(say.missingField(type, name));
    if (value !== fallback && !accepts(value)) throw refusal(say.badField(type, name, JSON.stringify(value), expected));
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** Refuses, naming the file and line, anything that would not make a sound board. */
export function readSnapshot({ name, text }: SourceFile): Snapshot {
  const snapshot = { file: name, ...Object.fromEntries(RECORD_TYPES.map((type) => [type, []])) } as unknown as Snapshot;
  let stage: 'header' | 'records' | 'ended' = 'header';
  let lastLine = 1;
  for (const [line, content] of numberedLines(text)) {
    lastLine = line;
    try {
      if (stage === 'ended') throw refusal(say.AFTER_THE_END);
      if (stage === 'records' && content[0] === '{' && !content.endsWith('}') && text.trimEnd().endsWith(content))
        break;
      const given = parseObject(content, line);
      if (stage === 'header') {
        checkHeader(given);
        stage = 'records';
      } else if (given.type === 'end') stage = 'ended';
      else {
        const type = typeOf(given);
        (snapshot[type] as object[]).push({ line, record: parseRecord(type, given) });
        checkBatchSize(snapshot.task.length);
      }
    } catch (error) {
      throw isT2aError(error) ? placed(error, name, line) : error;
    }
  }
  if (stage !== 'ended') throw placed(refusal(stage === 'header' ? say.NO_HEADER : say.TRUNCATED), name, lastLine);
  checkSnapshot(snapshot);
  return snapshot;
}
