/** The small JSON files that people may edit by hand. A broken one is reported, and never replaced. */
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { storageError, touching } from '../db/faults.ts';
import { decodeText, parseJson } from '../decoding.ts';
import { isT2aError, type T2aError } from '../errors.ts';
import { isRecord } from '../plan-items.ts';
import type { Phrase } from '../text/phrase.ts';
import * as say from '../text/storage.ts';

export type Settings = Record<string, unknown>;

export function brokenSettings(path: string, cause: Phrase): T2aError {
  return storageError(path, say.brokenSettings(path, cause));
}

/** Undefined when there is no such file. */
export function readSettings(path: string): Settings | undefined {
  if (!existsSync(path)) return undefined;
  const bytes = touching(path, () => readFileSync(path));
  let settings: unknown;
  try {
    const text = decodeText(bytes);
    settings = text.trim() ? parseJson(text) : {};
  } catch (error) {
    throw isT2aError(error) ? brokenSettings(path, error.wording.message) : error;
  }
  if (!isRecord(settings)) throw brokenSettings(path, say.NOT_AN_OBJECT);
  return settings;
}

export function textSetting(settings: Settings, key: string, path: string): string | undefined {
  const value = settings[key] ?? '';
  if (typeof value !== 'string') throw brokenSettings(path, say.mustBeText(key));
  return value.trim() || undefined;
}

/** Replaces a file in one step, keeping its mode and any link to it, so that a reader never sees half. */
export function replaceFile(path: string, text: string, newMode = 0o600): void {
  touching(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    const target = old ? realpathSync(path) : path;
    const partial = `${target}.${process.pid}.partial`;
    mkdirSync(dirname(target), { recursive: true, mode: newMode === 0o600 ? 0o700 : 0o777 });
    try {
      writeFileSync(partial, text, { mode: old ? old.mode & 0o777 : newMode, flush: true });
      renameSync(partial, target);
    } finally {
      rmSync(partial, { force: true });
    }
  });
}

export function writeSettings(path: string, settings: Settings, newMode?: number): void {
  replaceFile(path, `${JSON.stringify(settings, null, 2)}\n`, newMode);
}
