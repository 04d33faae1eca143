// The review screen shows a diff, and the demo writes no code. So a runner does one small task in a real repository.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const WORDS = {
  en: {
    project: 'shop',
    title: 'Rate-limit the sign-in route',
    result: 'The sixth try in a minute gets 429.',
    comment: 'Count by address too, or anyone can lock a user out.',
  },
  zh: {
    project: '商店',
    title: '为登录接口限流',
    result: '一分钟内的第六次尝试返回 429。',
    comment: '也要按地址计数，否则任何人都能锁住别人的账号。',
  },
};

const BEFORE = `export async function signIn(name, password) {
  const user = await findUser(name);
  return verify(user, password);
}
`;
const AFTER = `import { tooMany } from './tries.js';

export async function signIn(name, password) {
  if (tooMany(name)) return { status: 429 };
  const user = await findUser(name);
  return user && verify(user, password);
}
`;
const ADDED = `const tries = new Map();
setInterval(() => tries.clear(), 60_000).unref();

export function tooMany(key) {
  tries.set(key, (tries.get(key) ?? 0) + 1);
  return tries.get(key) > 5;
}
`;
const AGENT = 'printf %s "$1" > src/sign-in.js; printf %s "$2" > src/tries.js; t2a task done 1 --result "$3"';

/** Leaves one task in review in `folder`. Returns the keys that open it and comment on a line, in steps. */
export function stageReview({ bin, folder, env, language }) {
  const { project, title, result, comment } = WORDS[language];
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, env, stdio: 'pipe' });
  const t2a = (...args) => run(process.execPath, bin, '--db', `${folder}.db`, ...args);
  mkdirSync(path.join(folder, 'src'), { recursive: true });
  writeFileSync(path.join(folder, 'src', 'sign-in.js'), BEFORE);
  run('git', 'init', '-b', 'main');
  run('git', 'add', '.');
  run('git', '-c', 'user.name=you', '-c', 'user.email=you@example.com', 'commit', '-m', 'Start');
  t2a('project', 'add', project);
  t2a('task', 'add', title);
  const flags = ['--agent', 'sim', '--worktree', '--submit', '--check', 'test -s src/tries.js'];
  t2a('run', ...flags, '--', 'sh', '-c', AGENT, 'sh', AFTER, ADDED, result);
  return ['V', '/if (tooMany\r', `c${comment}\r`, '\x1b'];
}
