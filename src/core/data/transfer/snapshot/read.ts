/** From the bytes of an export to its records, each checked. Nothing here touches the board. */

import { tmpdir } from 'node:os';
import { isT2aError, T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { isRecord, parseJson } from '../../../base/system/decoding.ts';
import { nearest } from '../../../base/text/nearest.ts';
import type { Wording } from '../../../base/text/phrase.ts';
import { explainingFaults } from '../../../store/database/faults.ts';
import { QUEUE_OLD_BRANCHES } from '../../../store/database/migrations/format-2.ts';
import { atLine, checkSnapshot, isReadable } from './check.ts';
import type { Version } from './fields.ts';
import { type Records, type RecordType, SNAPSHOT_VERSION, upgrade } from './format.ts';
import { ExportDecoder } from './lines.ts';
import { Snapshot } from './snapshot.ts';
import { CURRENT, VERSIONS } from './versions/index.ts';
import * as say from './wording.ts';

const SHORT_LINE = 4096;

const refusal = (wording: Wording): T2aError => new T2aError('USAGE', wording);

/**
 * A short line that is exactly what `JSON.stringify` would write has no repeated key and is not too deep, so it needs
 * no slow check.
 */
function parseAsWritten(text: string): unknown {
  if (text.length > SHORT_LINE || text.split(/[[{]/).length > LIMITS.nesting) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? value : undefined;
  } catch {
    return undefined;
  }
}

function parseObject(text: string, line: number): Record<string, unknown> {
  if (/^([<=>|])\1{6}/.test(text)) throw refusal(say.MERGE_CONFLICT);
  const value = parseAsWritten(text) ?? parseJson(text, line);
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
  const record: Record<string, unknown> = {};
  for (const [name, { fallback, accepts, expected }] of Object.entries(fields)) {
    const value = given[name] === undefined ? fallback : given[name];
    if (value === undefined) throw refusal(say.missingField(type, name));
    if (value !== fallback && !accepts(value)) throw refusal(say.badField(type, name, JSON.stringify(value), expected));
    record[name] = value;
  }
  return [type, record];
}

export interface ReadExport {
  snapshot: Snapshot;
  encoding: string;
}

/** Refuses, naming the file and line, anything that would not make a sound board. The caller closes it. */
export class SnapshotReader {
  readonly #snapshot: Snapshot;
  readonly #decoder: ExportDecoder;
  #version: Version | undefined;
  #hasEnded = false;
  #lastLine = 1;
  /** If this turns out to be the last line, the file was cut short, which says more than a JSON error would. */
  #unfinished: string | undefined;

  constructor(file: string, encoding?: string) {
    this.#snapshot = new Snapshot(file);
    this.#decoder = new ExportDecoder(file, encoding, (text, line) => this.#take(text.trim(), line));
  }

  add(chunk: Buffer): void {
    explainingFaults(tmpdir(), () => this.#decoder.add(chunk));
  }

  end(): ReadExport {
    const snapshot = this.#snapshot;
    explainingFaults(tmpdir(), () => {
      this.#decoder.flush();
      if (!this.#hasEnded) {
        throw atLine(refusal(this.#version ? say.TRUNCATED : say.NO_HEADER), snapshot.file, this.#lastLine);
      }
      checkSnapshot(snapshot);
      if (this.#version === VERSIONS[0]) queueOldBranches(snapshot);
    });
    return { snapshot, encoding: this.#decoder.encoding ?? 'utf-8' };
  }

  close(): void {
    this.#snapshot.close();
  }

  #take(text: string, line: number): void {
    if (!text) return;
    try {
      if (this.#unfinished) this.#read(this.#unfinished);
      this.#lastLine = line;
      if (this.#hasEnded) throw refusal(say.AFTER_THE_END);
      if (this.#version && text[0] === '{' && !text.endsWith('}')) this.#unfinished = text;
      else this.#read(text);
    } catch (error) {
      throw isT2aError(error) ? atLine(error, this.#snapshot.file, this.#lastLine) : error;
    }
  }

  #read(text: string): void {
    if (!this.#version && text === '{') throw refusal(say.RESHAPED);
    const given = parseObject(text, this.#lastLine);
    if (!this.#version) this.#version = versionIn(given);
    else if (given.type === 'end') this.#hasEnded = true;
    else {
      const [type, record] = parseRecord(this.#version, given);
      if (type === 'event' && !isReadable(record as Records['event'])) throw refusal(say.BAD_EVENT_DATA);
      this.#snapshot.add(type, this.#lastLine, this.#version === CURRENT ? record : upgrade(type, record));
    }
  }
}

function queueOldBranches({ db }: Snapshot): void {
  db.exec(`CREATE INDEX runs_by_task ON runs (task_id, id); CREATE INDEX events_by_task ON events (task_id, id);
    ${QUEUE_OLD_BRANCHES}`);
}
