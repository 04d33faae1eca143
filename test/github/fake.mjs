// A small GitHub: one bare repository, and one file of state that any process may change.
// `answers.mjs` is its API. `stand-in.mjs` puts that behind a stand-in for gh, and `socket.mjs` behind the real one.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** gh speaks plain HTTP to this host, and no resolver sends the name to another machine. */
export const HOST = 'github.localhost';
export const ADDRESS = `https://${HOST}/acme/shop`;
export const TOKEN = 'made-up-token';

const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'forge'],
      [`GIT_${role}_EMAIL`, 'forge@example.com'],
    ]),
  ),
};

const NEW_STATE = {
  requests: [],
  /** Anybody else is a stranger. `reader` is a member of the organisation all the same. */
  permissions: { user: 'write', maintainer: 'write', reader: 'read' },
  checks: [],
  /** Each request to the API, as its method and path, or the name of its GraphQL operation. */
  calls: [],
  /** See `setTrouble`. */
  trouble: null,
  lastId: 1000,
};

export class FakeGitHub {
  constructor(folder) {
    this.folder = folder;
    this.bare = path.join(folder, 'shop.git');
    this.file = path.join(folder, 'state.json');
  }

  /** Makes a new one in `folder`. With `checkout`, it becomes that repository's origin, and gets its main branch. */
  static create(folder, checkout) {
    const github = new FakeGitHub(folder);
    mkdirSync(github.bare, { recursive: true });
    github.git('init', '--quiet', '--bare', '--initial-branch=main');
    github.git('config', 'receive.denyNonFastForwards', 'true');
    writeFileSync(github.file, JSON.stringify(NEW_STATE));
    if (!checkout) {
      const emptyTree = github.git('mktree');
      github.git('update-ref', 'refs/heads/main', github.git('commit-tree', emptyTree, '-m', 'Start'));
      return github;
    }
    const git = (...args) => execFileSync('git', ['-C', checkout, ...args], { env: GIT_ENV, stdio: 'pipe' });
    git('config', `url.${github.bare}.insteadOf`, `${ADDRESS}.git`);
    git('remote', 'add', 'origin', `${ADDRESS}.git`);
    git('push', '--quiet', '--set-upstream', 'origin', 'main');
    // Main is protected from now on.
    const hook = '#!/bin/sh\n[ "$1" != refs/heads/main ] || { echo "main is protected" >&2; exit 1; }\n';
    mkdirSync(path.join(github.bare, 'hooks'), { recursive: true });
    writeFileSync(path.join(github.bare, 'hooks/update'), hook, { mode: 0o755 });
    return github;
  }

  /** Writes the stand-in for gh. Returns the variables under which t2a finds it. */
  standIn(PATH = process.env.PATH) {
    const bin = path.join(this.folder, 'bin');
    mkdirSync(bin, { recursive: true });
    const line = [process.execPath, path.join(import.meta.dirname, 'stand-in.mjs'), this.folder];
    const script = `#!/bin/sh\nexec ${line.map((word) => `'${word}'`).join(' ')} "$@"\n`;
    writeFileSync(path.join(bin, 'gh'), script, { mode: 0o755 });
    return { PATH: `${bin}${path.delimiter}${PATH}`, GH_HOST: HOST };
  }

  /** Runs git in the bare repository. */
  git(...args) {
    return execFileSync('git', ['-C', this.bare, ...args], { env: GIT_ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  get state() {
    return JSON.parse(readFileSync(this.file, 'utf8'));
  }

  /** Each has `number`, `title`, `body`, `base`, `branch`, `head`, `state`, `mergeCommit` and `autoMerge`. */
  get requests() {
    return this.change((state) => state.requests);
  }

  /** Runs `work` on the state, under a lock, after following any pushes. */
  change(work) {
    const lock = `${this.file}.lock`;
    for (let tries = 0; ; tries++) {
      try {
        mkdirSync(lock);
        break;
      } catch (error) {
        if (error.code !== 'EEXIST' || tries > 3000) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      }
    }
    try {
      const { state } = this;
      this.followPushes(state);
      const result = work(state);
      writeFileSync(`${this.file}.new`, JSON.stringify(state));
      renameSync(`${this.file}.new`, this.file);
      return result;
    } finally {
      rmdirSync(lock);
    }
  }

  followPushes(state) {
    const lines = this.git('for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads').split('\n');
    state.tips = Object.fromEntries(lines.map((line) => line.split(' ')));
    for (const request of state.requests.filter((one) => one.state === 'OPEN')) {
      const [head = request.head, baseTip] = [state.tips[request.branch], state.tips[request.base]];
      if (head === request.head && baseTip === request.baseTip) continue;
      if (head !== request.head) request.updated = ++state.lastId;
      this.git('update-ref', `refs/pull/${request.number}/head`, head);
      Object.assign(request, { head, baseTip, conflicts: !this.mergedTree(baseTip, head) });
    }
  }

  mergedTree(ours, theirs) {
    const { status, stdout } = spawnSync('git', ['-C', this.bare, 'merge-tree', '--write-tree', ours, theirs], {
      env: GIT_ENV,
      encoding: 'utf8',
    });
    return status === 0 ? stdout.trim() : undefined;
  }

  /** As `change`, for something that happens to one request. */
  update(number, work) {
    return this.change((state) => {
      const request = state.requests[number - 1];
      request.updated = ++state.lastId;
      return work(request, state);
    });
  }

  /**
   * Reports a check on the request's newest commit. An empty `conclusion` is one that still runs. With `ran: false` it
   * fails before its first step, as when billing stops it. With `service: 'status'` it is another service's commit status.
   */
  check(number, { name = 'test', conclusion = 'FAILURE', log = '', ran = true, service = 'actions' } = {}) {
    this.change((state) => {
      const commit = state.requests[number - 1].head;
      state.checks.push({ id: ++state.lastId, commit, name, conclusion, log, ran, service });
    });
  }

  /** Submits a review. Each of `comments` is `{ path, line, body }`. */
  review(number, { author = 'maintainer', state = 'CHANGES_REQUESTED', body = '', comments = [] } = {}) {
    this.update(number, (request, all) => {
      const id = ++all.lastId;
      request.reviews.push({ id, author, state, body, commit: request.head });
      for (const comment of comments) request.comments.push({ id: ++all.lastId, review: id, author, ...comment });
    });
  }

  close(number) {
    this.update(number, (request) => Object.assign(request, { state: 'CLOSED' }));
  }

  /** `method` is merge, squash or rebase. The branch is deleted, as many repositories have it. Returns the new tip. */
  merge(number, method = 'squash') {
    return this.update(number, (request) => this.mergeRequest(request, method));
  }

  mergeRequest(request, method) {
    const { number, title, base, baseTip, branch, head } = request;
    if (request.conflicts) throw new Error(`Request ${number} has conflicts`);
    const commit = (of, message, ...parents) =>
      this.git('commit-tree', this.mergedTree(baseTip, of), '-m', message, ...parents.flatMap((one) => ['-p', one]));
    const ways = {
      merge: () => commit(head, `Merge pull request #${number} from acme/${branch}`, baseTip, head),
      // Whoever squashes may rewrite the message, so t2a's trailers cannot be relied on.
      squash: () => commit(head, `${title} (#${number})`, baseTip),
      rebase: () =>
        this.git('rev-list', '--reverse', '--no-merges', `${baseTip}..${head}`)
          .split('\n')
          .reduce((tip, one) => commit(one, this.git('log', '-1', '--format=%B', one), tip), baseTip),
    };
    Object.assign(request, { mergeCommit: ways[method](), state: 'MERGED' });
    this.git('update-ref', `refs/heads/${base}`, request.mergeCommit);
    this.git('update-ref', '-d', `refs/heads/${branch}`);
    return request.mergeCommit;
  }

  /** A colleague commits these files, given as `{ name: content }`, to a branch. Returns the commit. */
  commit(branch, files, message = "A colleague's change") {
    const env = { ...GIT_ENV, GIT_INDEX_FILE: path.join(this.folder, 'index') };
    const git = (input, ...args) =>
      execFileSync('git', ['-C', this.bare, ...args], { env, input })
        .toString()
        .trim();
    git('', 'read-tree', branch);
    for (const [name, content] of Object.entries(files))
      git('', 'update-index', '--add', '--cacheinfo', '100644', git(content, 'hash-object', '-w', '--stdin'), name);
    const commit = git(message, 'commit-tree', git('', 'write-tree'), '-p', branch);
    this.git('update-ref', `refs/heads/${branch}`, commit);
    return commit;
  }

  /**
   * Until it is called with null, every request meets `rate_limit`, `secondary_limit`, `network`, `outage` or
   * `signed_out`. `resetAt` is when a rate limit says that it ends.
   */
  setTrouble(kind, resetAt = Date.now() + 3_600_000) {
    this.change((state) => {
      state.trouble = kind && { kind, reset: Math.ceil(resetAt / 1000) };
    });
  }
}
