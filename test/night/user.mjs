// A stand-in user, who works in the checkout and answers the board, and writes down all that they do.
import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SHARED_FILES } from './plan.mjs';
import { readBelongings } from './record.mjs';

const KEY = 'user/key';

export class User {
  /** An edit's `state` is how far it has got: written, staged or committed. `dropped` has commits taken off main. */
  ledger = { edits: [], rejected: [], approved: [], late: [], dropped: [] };
  #world;
  #plan;
  #random;
  /** The file that they are working on. */
  #open;
  /** Their commits of a secret that are still on main, oldest first. */
  #doomed = [];

  constructor(world, plan, random) {
    this.#world = world;
    this.#plan = structuredClone(plan);
    this.#random = random;
  }

  /** They keep a stash, a branch and a tag, and three files stay uncommitted all night. */
  async begin() {
    const world = this.#world;
    world.write('project/user/diary', 'stashed\n');
    await world.git('stash');
    await world.git('branch', 'mine');
    await world.git('tag', 'v1');
    for (const file of ['user/staged', 'user/unstaged', 'user/untracked']) this.#edit(file);
    await this.#advance('user/staged', 'staged', ['add']);
    this.ledger.belongings = readBelongings(world);
    this.ledger.pushed = await world.git('rev-parse', 'main');
  }

  /** Git refuses while a landing holds its lock, or has just moved the branch. */
  async #insist(...args) {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#world.git(...args);
      } catch (error) {
        if (!/lock/.test(error.stderr) || tries === 100) throw error;
        await sleep(100);
      }
    }
  }

  /** Commits a secret by mistake. Until they have taken it off main again, a landing's check on top of it does not end. */
  async slip(mend) {
    const world = this.#world;
    const key = this.ledger.dropped.length + this.#doomed.length + 1;
    world.write(`doomed/${key}`, '');
    world.write(`project/${KEY}`, `SECRET ${key}\n`);
    await this.#insist('add', KEY);
    await this.#insist('commit', '--message=Work by hand', '--', KEY);
    this.#doomed.push({ key, mend, commit: await world.git('rev-parse', 'HEAD') });
  }

  /** Takes their secrets off main, each by an `amend` or a `reset`. Only the oldest may be amended. */
  async mend() {
    const world = this.#world;
    const doomed = this.#doomed.splice(0).reverse();
    for (const { commit, mend } of doomed) {
      this.ledger.dropped.push({ commit, mend });
      // Something has landed without waiting for its check, which is for the judge to find.
      if ((await world.git('rev-parse', 'HEAD')) !== commit) continue;
      if (mend === 'reset') await this.#insist('reset', '--soft', `${commit}^`);
      rmSync(path.join(world.repository, KEY), { force: true });
      if (mend === 'amend') await this.#insist('commit', '--amend', '--allow-empty', '--no-edit', '--', KEY);
    }
    await this.#insist('rm', '--force', '--ignore-unmatch', KEY);
    for (const { key } of doomed) rmSync(path.join(world.folder, `doomed/${key}`));
  }

  async push() {
    const commit = await this.#world.git('rev-parse', 'main');
    await this.#world.git('push', '--quiet', 'origin', `${commit}:main`);
    this.ledger.pushed = commit;
  }

  get isEditing() {
    return this.#open !== undefined;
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

  /** Work that is missing, that has a secret, or that they have rejected before, is never approved. */
  async #review({ id, branch, pending_commit: commit }) {
    const world = this.#world;
    const planned = this.#plan[id - 1];
    const found = commit ? await world.git('grep', '-h', '', commit, '--', '.env', `work/${id}`).catch(() => '') : '';
    const mark = found.split('\n').at(-1);
    const fresh = mark && !this.ledger.rejected.includes(mark);
    if (!fresh || found.includes('SECRET') || planned.rejections-- > 0) {
      if (fresh) this.ledger.rejected.push(mark);
      return world.t2a(['task', 'reject', `${id}`, '--reason=Do it again']);
    }
    if (planned.late) await this.#commitLate(id, branch);
    planned.late = false;
    this.ledger.approved.push(commit);
    await world.t2a(['task', 'approve', `${id}`]);
  }

  /** A commit on the branch after the work was handed in. It is not part of what is approved, and must not be lost. */
  async #commitLate(id, branch) {
    const [ref, file] = [`refs/heads/${branch}`, `notes/${id}.late`];
    const commit = [`commit ${ref}`, 'committer User <user@example.com> now', 'data <<END', 'An afterthought', 'END'];
    const change = [`from ${ref}^0`, `M 644 inline ${file}`, 'data <<END', `${id}.late`, 'END', ''];
    await this.#world.git('fast-import', '--date-format=now', { input: [...commit, ...change].join('\n') });
    this.ledger.late.push(file);
  }
}
