// A stand-in user, who works in the checkout and answers the board, and writes down all that they do.
import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SHARED_FILES } from './plan.mjs';

export class User {
  /** An edit's `state` is how far it has got: written, staged or committed. */
  ledger = { edits: [], rejected: [], late: [] };
  #world;
  #plan;
  #random;
  /** The file that they are working on. */
  #open;

  constructor(world, plan, random) {
    this.#world = world;
    this.#plan = structuredClone(plan);
    this.#random = random;
  }

  /** These three stay uncommitted all night. */
  async begin() {
    for (const file of ['user/staged', 'user/unstaged', 'user/untracked']) this.#edit(file);
    await this.#advance('user/staged', 'staged', ['add']);
  }

  /** Holds git's lock, because an editor that saves in the middle of a checkout loses text with any tool. */
  #edit(file) {
    const { repository } = this.#world;
    const [lock, full] = [path.join(repository, '.git/index.lock'), path.join(repository, file)];
    try {
      closeSync(openSync(lock, 'wx'));
    } catch {
      return false;
    }
    const line = `user ${this.ledger.edits.length + 1}`;
    writeFileSync(full, `${line}\n${existsSync(full) ? readFileSync(full, 'utf8') : ''}`);
    rmSync(lock);
    this.ledger.edits.push({ file, line, state: 'written' });
    return true;
  }

  /** Git refuses while a landing holds its lock, and the user then tries again later. */
  async #advance(file, state, command) {
    try {
      await this.#world.git(...command, '--', file);
    } catch (error) {
      if (/lock/.test(error.stderr)) return false;
      // Somebody has taken the edit away, which is for the judge to find.
      if (/nothing (added )?to commit|no changes added/.test(error.stdout)) return true;
      throw error;
    }
    for (const edit of this.ledger.edits) if (edit.file === file && edit.state !== 'committed') edit.state = state;
    return true;
  }

  /** One step in the checkout. An edit to a shared file is in the way of landings until it is committed. */
  async work() {
    const random = this.#random;
    if (this.#open && random.chance(0.3)) await this.#advance(this.#open, 'staged', ['add']);
    else if (this.#open) await this.commit();
    else {
      const file = random.chance(0.5) ? 'user/diary' : SHARED_FILES[random.between(0, SHARED_FILES.length - 1)];
      if (this.#edit(file)) this.#open = file;
    }
  }

  async commit() {
    if (this.#open && (await this.#advance(this.#open, 'committed', ['commit', '--message=Work by hand'])))
      this.#open = undefined;
  }

  async answer(task) {
    if (task.status === 'blocked') await this.#world.t2a(['task', 'unblock', `${task.id}`, '--answer=Try again']);
    if (task.status === 'review') await this.#review(task);
  }

  /** Work that is missing, or that they have rejected before, is never approved. */
  async #review({ id, branch, pending_commit: commit }) {
    const world = this.#world;
    const planned = this.#plan[id - 1];
    const mark = commit && (await world.git('show', `${commit}:work/${id}`).catch(() => undefined));
    const fresh = mark && !this.ledger.rejected.includes(mark);
    if (!fresh || planned.rejections-- > 0) {
      if (fresh) this.ledger.rejected.push(mark);
      return world.t2a(['task', 'reject', `${id}`, '--reason=Do it again']);
    }
    if (planned.late) await this.#commitLate(id, branch);
    planned.late = false;
    await world.t2a(['task', 'approve', `${id}`]);
  }

  /** A commit on the branch after the work was handed in. It is not part of what is approved, and must not be lost. */
  async #commitLate(id, branch) {
    const world = this.#world;
    const folder = path.join('.t2a/worktrees', path.basename(branch));
    const file = `notes/${id}.late`;
    world.write(path.join('project', folder, file), `${id}.late\n`);
    await world.git('-C', folder, 'add', file);
    await world.git('-C', folder, 'commit', '--message=An afterthought');
    this.ledger.late.push(file);
  }
}
