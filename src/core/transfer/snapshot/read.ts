/** From the text of an export to its records, each checked. Nothing here touches a database. */

import { isT2aError, T2aError } from '../../errors.ts';
import { checkBatchSize } from '../../input/values.ts';
import { isRecord, parseJson } from '../../system/decoding.ts';
import { nearest } from '../../text/nearest.ts';
import type { Wording } from '../../text/phrase.ts';
import type { SourceFile } from '../batch.ts';
import { linesOf } from '../readers/markdown/lines.ts';
import { atLine, checkSnapshot } from './check.ts';
import type { Version } from './fields.ts';
import { RECORD_TYPES, type RecordType, SNAPSHOT_VERSION, type Snapshot, upgrade } from './format.ts';
import { CURRENT, VERSIONS } from './versions/index.ts';
import * as say from './wording.ts';

const refusal = (wording: Wording): T2aError => new T2aError('USAGE', wording);

function parseObject(text: string, line: number): Record<string, unknown> {
  if (/^([<=>|])\1{6}/.test(text)) throw refusal(say.MERGE_CONFLICT);
  const value = parseJson(text, line);
  if (!isRecord(value)) throw refusal(say.NOT_A_RECORD);
  return value;
}

function versionIn({ t2a: number }: Record<string, unknown>): Version {
  if (typeof number !== 'number') throw refusal(say.NO_HEADER);
  const version = VERSIONS[number - 1];
  if (version) return version;
  throw refusal(number > SNAPSHOT_VERSION ? say.newerVersion(number, SNAPSHOT_VERSION) : say.NO_HEADER);
}

/** Reads a line by the rules of its file's own version, which knows nothing of later types and fields. */
function parseRecord(version: Version, given: Record<string, unknown>): [RecordType, Record<string, unknown>] {
  const type = given.type as RecordType;
  const fields = typeof type === 'string' && Object.hasOwn(version, type) && version[type];
  if (!fields) {
    if ('t2a' in given) throw refusal(say.AFTER_THE_END);
    throw refusal(say.unknownType(JSON.stringify(given.type ?? null), Object.keys(version)));
  }
  for (const name of Object.keys(given)) {
    if (name !== 'type' && !Object.hasOwn(fields, name)) {
      throw refusal(say.unknownField(type, name, nearest(name.slice(0, 100), Object.keys(fields))));
    }
  }
  const entries = Object.entries(fields).map(([name, { fallback, accepts, expected }]) => {
    const value = given[name] === undefined ? fallback : given[name];
    if (value === undefined) throw refusal(say.missingField(type, name));
    if (value !== fallback && !accepts(value)) throw refusal(say.badField(type, name, JSON.stringify(value), expected));
    return [name, value];
  });
  return [type, Object.fromEntries(entries)];
}

/** Refuses, naming the file and line, anything that would not make a sound board. */
export function readSnapshot({ name, text }: SourceFile): Snapshot {
  const snapshot = { file: name, ...Object.fromEntries(RECORD_TYPES.map((type) => [type, []])) } as unknown as Snapshot;
  let version: Version | undefined;
  let ended = false;
  let lastLine = 1;
  let line = 0;
  for (const written of linesOf(text)) {
    line++;
    const content = written.trim();
    if (!content) continue;
    lastLine = line;
    try {
      if (ended) throw refusal(say.AFTER_THE_END);
      // An unfinished last line is reported below as a file cut short, which says more than a JSON error would.
      if (version && content[0] === '{' && !content.endsWith('}') && text.trimEnd().endsWith(content)) break;
      const given = parseObject(content, line);
      if (!version) version = versionIn(given);
      else if (given.type === 'end') ended = true;
      else {
        const [type, record] = parseRecord(version, given);
        (snapshot[type] as object[]).push({ line, record: version === CURRENT ? record : upgrade(type, record) });
        checkBatchSize(snapshot.task.length);
      }
    } catch (error) {
      throw isT2aError(error) ? atLine(error, name, line) : error;
    }
  }
  if (!ended) throw atLine(refusal(version ? say.TRUNCATED : say.NO_HEADER), name, lastLine);
  snapshot.version = VERSIONS.indexOf(version as Version) + 1;
  checkSnapshot(snapshot);
  return snapshot;
}
