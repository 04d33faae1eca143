/** The small JSON files that people may edit by hand. A broken one is reported, and never replaced. */

import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isT2aError, type T2aError } from '../../base/errors.ts';
import { decodeText, isRecord, parseJson } from '../../base/system/decoding.ts';
import { writeWhole } from '../../base/system/files.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { explainingFaults, storageError } from '../database/faults.ts';
import * as say from './wording.ts';

export type Settings = Record<string, unknown>;

export function brokenSettings(path: string, cause: Phrase): T2aError {
  return storageError(path, say.brokenSettings(path, cause));
}

/** Undefined when there is no such file. */
export function readSettings(path: string): Settings | undefined {
  if (!existsSync(path)) return undefined;
  const bytes = explainingFaults(path, () => readFileSync(path));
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

/** Replaces a file in one step, keeping any link to it. A new private file gets a private folder. */
export function replaceFile(path: string, text: string, newMode = 0o600): void {
  explainingFaults(path, () => {
    const target = existsSync(path) ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true, mode: newMode === 0o600 ? 0o700 : 0o777 });
    writeWhole(target, [text], newMode);
  });
}

export function writeSettings(path: string, settings: Settings): void {
  replaceFile(path, `${JSON.stringify(settings, null, 2)}\n`);
}
