/**
 * What a task's runs have changed in the user's own checkout, as a patch that can be doubted like any other.
 * Its commits are in a private clone that has no files, so nothing is added to the user's index, refs or objects.
 */

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '../base/model.ts';
import { DAY_MS } from '../base/model.ts';
import { snapshotStem } from '../board/runs/snapshots.ts';
import { entriesChanged, treeOfCheckout, treeWith } from '../git/blobs.ts';
import { initClone } from '../git/clone.ts';
import { commitAt, commitTree } from '../git/commits.ts';
import { changedPaths } from '../git/files.ts';
import type { Patch } from '../git/merge.ts';
import { readSettings, writeSettings } from '../store/workspace/settings-file.ts';
import type { Repository } from './worktrees/repository.ts';
import { riskOf } from './worktrees/staging.ts';
import { stampOf } from './worktrees/supplies.ts';

/** A task that is approved or abandoned has no further run to remove its clone. */
const KEPT_MS = 30 * DAY_MS;

const remove = (top: string): void => rmSync(top, { recursive: true, force: true });

function removeForgotten(folder: string): void {
  for (const top of readdirSync(folder).map((name) => path.join(folder, name)))
    if ((statSync(top, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - KEPT_MS) remove(top);
}

export class CheckoutChanges {
  /** The private clone. */
  readonly top: string;
  /** The user's repository, as a scratch clone must see it to check out the patch's commits. */
  readonly repository: Repository;
  /** The task's patch so far, once `finish` has been called. */
  patch: Patch | undefined;
  readonly #users: Repository;
  readonly #notesFile: string;
  #base = '';

  constructor(users: Repository, task: Task) {
    // Another checkout may have the same git folder.
    this.top = snapshotStem(users.gitFolder, task) + createHash('sha256').update(users.root).digest('hex').slice(0, 8);
    this.repository = { ...users, objectsFolder: path.join(this.top, '.git', 'objects') };
    this.#users = users;
    this.#notesFile = path.join(this.top, 'patch.json');
  }

  /** Call this just before the agent starts. */
  async start(): Promise<void> {
    const folder = path.dirname(this.top);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    removeForgotten(folder);
    if (!existsSync(this.#notesFile)) {
      remove(this.top);
      await initClone(this.#users, this.top, '');
    }
    this.#base = await this.#withoutEarlierRuns(await this.#snapshot());
    writeSettings(this.#notesFile, { base: this.#base });
  }

  /** Call this when the agent has ended, however it ended. */
  async finish(): Promise<void> {
    this.patch = { base: this.#base, commit: await this.#snapshot() };
    writeSettings(this.#notesFile, { ...this.patch });
  }

  forget(): void {
    remove(this.top);
  }

  #commit(tree: string, parent: string): Promise<string> {
    return commitTree({ ...this.#users, root: this.top }, tree, [parent], 'The files of the checkout');
  }

  /** Commits the checkout's files, less the new ones that t2a never commits, such as secrets and large files. */
  async #snapshot(): Promise<string> {
    const { root, objectsFolder } = this.repository;
    const [changed, head = 'HEAD'] = await Promise.all([changedPaths(root), commitAt(root, 'HEAD')]);
    const [present, deleted]: [string[], string[]] = [[], []];
    const isLeftOut = (file: string): Promise<unknown> =>
      riskOf({ root, top: root, supplied: {} }, file, true).catch(() => 'unreadable');
    for (const { state, file } of changed) {
      if (state[1] === 'D' || stampOf(root, file) === 'deleted') deleted.push(file);
      else if (!/[?A]/.test(state) || !(await isLeftOut(file))) present.push(file);
    }
    return this.#commit(await treeOfCheckout(root, objectsFolder, head, present, deleted), head);
  }

  /** Puts back the files that the task's earlier runs changed, so that a failed attempt hides nothing from the next. */
  async #withoutEarlierRuns(now: string): Promise<string> {
    // A run that was killed noted no end, so all that has changed since it began counts as its work.
    const { base, commit = now } = (readSettings(this.#notesFile) ?? {}) as Partial<Patch>;
    // Git may since have deleted what the clone borrowed, if the user has rewritten their history.
    const changes = base ? await entriesChanged(this.top, base, commit).catch(() => []) : [];
    if (changes.length === 0) return now;
    const [removed, restored] = [
      changes.flatMap(({ after }) => after ?? []),
      changes.flatMap(({ before }) => before ?? []),
    ];
    return this.#commit(await treeWith(this.top, now, removed, restored), now);
  }
}
