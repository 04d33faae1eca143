/** The file in which a plan is kept. It never replaces text that t2a did not write there. */

import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { systemCode, T2aError } from '../../base/errors.ts';
import { writeWhole } from '../../base/system/files.ts';
import { explainingFaults } from '../../store/database/faults.ts';
import type { WorkingPlace } from '../../store/workspace/saved-run.ts';
import { absolutePath } from '../../store/workspace/workspace.ts';
import * as say from './wording.ts';

function create(file: string, text: string, isPrivate: boolean): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
  writeFileSync(file, text, { flag: 'wx', mode: isPrivate ? 0o600 : 0o666 });
}

/** The file is outside the checkout, where it cannot be committed by accident or get in the way of landing. */
export function keepInNewFile(place: WorkingPlace, title: string, text: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['plan'];
  const stem = absolutePath(place, `~/.t2a/plans/${[...words.slice(0, 6).join('-')].slice(0, 50).join('')}`);
  return explainingFaults(stem, () => {
    for (let copy = 1; ; copy++) {
      const file = `${stem}${copy > 1 ? `-${copy}` : ''}.md`;
      try {
        create(file, text, true);
        return file;
      } catch (error) {
        if (systemCode(error) !== 'EEXIST' || !lstatSync(file, { throwIfNoEntry: false })) throw error;
      }
    }
  });
}

export class PlanFile {
  /** Empty until the first save. */
  path = '';
  /** What the file held when t2a last wrote or read it. */
  #known: string | undefined;
  readonly #place: WorkingPlace;
  readonly #out: string | undefined;

  /** An `--out` that is taken is refused now, before an agent has been paid for. */
  constructor(place: WorkingPlace, out: string | undefined) {
    this.#place = place;
    this.#out = out === undefined ? undefined : absolutePath(place, out);
    const file = this.#out;
    if (file && explainingFaults(file, () => lstatSync(file, { throwIfNoEntry: false })))
      throw new T2aError('EXISTS', say.outIsTaken(file));
  }

  #onDisk(): string | undefined {
    return existsSync(this.path) ? explainingFaults(this.path, () => readFileSync(this.path, 'utf8')) : undefined;
  }

  /** The file's text, if the person has changed it since t2a last looked. */
  takeEdit(): string | undefined {
    const [before, now = ''] = [this.#known, this.#onDisk()];
    this.#known = now;
    return now === before ? undefined : now;
  }

  save(title: string, text: string): void {
    if (this.path && this.#onDisk() === this.#known) explainingFaults(this.path, () => writeWhole(this.path, [text]));
    else this.path = this.#createOut(text) ?? keepInNewFile(this.#place, title, text);
    this.#known = text;
  }

  /** Undefined if `--out` cannot be written after all, which is no reason to lose the plan. */
  #createOut(text: string): string | undefined {
    try {
      if (this.#out) create(this.#out, text, false);
      return this.#out;
    } catch {
      return undefined;
    }
  }
}
