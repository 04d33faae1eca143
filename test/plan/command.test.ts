import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sshTest, twoMachines } from '../remote/sshd.ts';
import { cleanEnv } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';
import { CLEAN_GIT, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';
import { HAS_TMUX, terminalOn } from '../tui/tmux.ts';

const PLAN = `# Shop

## Task 1: Cart

Depends on: none

- [ ] It holds items

## Task 2: Pay

Depends on: none

- [ ] It charges
`;
const writes = (plan = PLAN) => `cat > "$T2A_PLAN_FILE" <<END\n${plan}END`;
const T2A = `"${process.execPath}" "${BIN}"`;

/** The stand-in adds each brief that it gets to the file `briefs`. */
function planning(body: string, cli = testCli()) {
  const { home } = cli;
  const root = scratchRepository();
  const agent = (name: string, text: string) => {
    write(home, name, `#!/bin/sh\ntee -a "${home}/briefs" > "${home}/brief"\n${text}\n`);
    return path.join(home, name);
  };
  const script = agent('planner', body);
  const json = (args: string[], options = {}) => cli.json(args, { cwd: root, env: CLEAN_GIT, ...options });
  return {
    ...{ home, root, script, agent, json },
    plan: (args: string[], options = {}) => json(['plan', '--with', script, ...args], options),
    titles: async () => (await json(['task', 'list'])).data.map(({ title }) => title),
    turns: () => contentOf(home, 'briefs').split('# Write a plan').length - 1,
  };
}

const TITLES = ['Shop', 'Task 1: Cart', 'Task 2: Pay'];

test('nothing reaches the board or the checkout until the saved plan is imported', async () => {
  const call = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'task_add', arguments: { title: 'Early' } },
  });
  const p = planning(`cat shared.txt; echo spoiled > shared.txt; pwd > "$HOME/folder"
${T2A} task add Early 2>&1; ${T2A} plan "Go on" --with "$0" 2>&1
(echo '${call}'; until test -s "$HOME/mcp"; do sleep 0.1; done) | env -u T2A_PLAN_FILE ${T2A} mcp > "$HOME/mcp"
${writes()}`);
  const { exit, error } = await p.plan(['Build a shop']);
  expect([exit, error.code, error.details.at_once]).toEqual([5, 'CONFIRM_REQUIRED', 2]);
  expect(error.details.remarks).toMatch(/^start.*cannot change the board.*cannot start another/s);
  expect(contentOf(p.home, 'mcp')).toContain('cannot change the board');
  expect(contentOf(p.home, 'brief')).toContain('Build a shop');
  expect(await p.titles()).toEqual([]);
  expect(gitIn(p.root, 'status', '--porcelain', '--ignored')).toBe('');
  expect(existsSync(contentOf(p.home, 'folder').trim())).toBe(false);
  await p.json(['import', error.details.path]);
  expect(await p.titles()).toEqual(TITLES);
});

test('a fault goes back once, lines are copied from a document anywhere, and secrets are masked', async () => {
  const key = 'c2VjcmV0LXZhbHVl0987';
  const from = (lines: string) =>
    writes(PLAN.replaceAll('none', `none\nSource: ${lines}`).replace('items', '$SHOP_TOKEN'));
  const p = planning(`if grep -q 'has lines 1-2' "$HOME/brief"; then ${from('1')}\nelse ${from('7')}\nfi`);
  write(p.home, 'notes.txt', `A cart, with ${key}\n- [ ] Ship\n`);
  await p.json(['run', '--save', '--with', p.script]);
  const { data } = await p.json(['plan', path.join(p.home, 'notes.txt'), '--yes', '--out', 'docs/plan.md'], {
    env: { ...CLEAN_GIT, SHOP_TOKEN: key },
  });
  expect(data).toMatchObject({ uncovered: [{ line: 2, text: 'Ship' }], imported: { inserted: 3 } });
  expect(p.turns()).toBe(2);
  expect((await p.json(['task', 'show', '2'])).data.content).toContain('1 | A cart, with');
  expect(contentOf(p.root, 'docs/plan.md') + contentOf(p.home, 'briefs')).not.toContain(key);
  expect((await p.plan(['Build a shop', '--out', 'docs/plan.md'])).error.code).toBe('EXISTS');
  expect(p.turns()).toBe(2);
});

test.each([
  ['crashes', `${writes()}\necho Broken >&2; exit 3`, 'failed (exit 3): Broken', 1, PLAN],
  ['writes nothing', 'echo All of it is done', 'All of it is done', 2, null],
  ['writes nonsense', 'echo Lorem > "$T2A_PLAN_FILE"', 'has no task', 2, 'Lorem\n'],
  ['leaves a link', 'ln -sf "$HOME/brief" "$T2A_PLAN_FILE"', 'wrote no plan', 2, null],
  ['meets a limit', 'exit 75', 'at a limit', 1, null],
])('a planner that %s changes nothing', async (_, body, message, turns, kept) => {
  const p = planning(body);
  const { exit, error, hint } = await p.plan(['Build a shop', '--yes', '--out', 'plan.md']);
  expect([exit, error.code, p.turns()]).toEqual([1, 'RUN_FAILED', turns]);
  expect(error.message).toContain(message);
  expect(hint).toContain('--with');
  expect(error.details.path && readFileSync(error.details.path, 'utf8')).toBe(kept);
  expect(await p.titles()).toEqual([]);
  expect(gitIn(p.root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('a spare plans when the first agent is at its limit', async () => {
  const p = planning(writes());
  const { data } = await p.json([
    'plan',
    'Build a shop',
    '--yes',
    '--with',
    `${p.agent('limited', 'exit 75')},${p.script}`,
  ]);
  expect(data.imported.inserted).toBe(3);
});

test('a mistyped name is no goal, and neither are loose words', async () => {
  const p = planning(writes());
  for (const name of ['shared.tx', 'ROADMAP', 'My Plan.md', './路线 图', '路线图.md'])
    expect((await p.plan([name])).error.code, name).toBe('NOT_FOUND');
  expect((await p.plan(['Build', 'a', 'shop'])).exit).toBe(4);
  expect((await p.plan(['Build a shop', '--timeout', 'soon'])).exit).toBe(4);
  expect(existsSync(path.join(p.home, 'briefs'))).toBe(false);
  for (const goal of [['List the flags in README.md'], ['添加登录/注册'], ['--goal', 'i18n']])
    expect((await p.plan(goal)).exit, goal[0]).toBe(5);
  expect(readdirSync(path.join(p.home, '.t2a/plans')).sort()).toEqual(['output', 'shop-2.md', 'shop-3.md', 'shop.md']);
});

test('outside git, and with no commit, the planner reads a copy', async () => {
  const p = planning(`cat src/a.txt; echo spoiled > src/a.txt\n${writes()}`);
  const cwd = path.join(p.home, 'new');
  write(cwd, 'src/a.txt', 'mine');
  expect((await p.plan(['Build a shop'], { cwd })).error.details.remarks).toBe('mine');
  gitIn(cwd, 'init', '-q');
  expect((await p.plan(['Build a shop', '--yes'], { cwd })).data.remarks).toBe('mine');
  expect(contentOf(cwd, 'src/a.txt')).toBe('mine');
});

sshTest('the plan is made here, and added to a remote board', async () => {
  const { remote, far, near } = await twoMachines();
  const p = planning(`${T2A} task add Early 2>&1\n${writes()}`, near);
  const { data } = await remote.json(['plan', 'Build a shop', '--yes', '--with', p.script], {
    cwd: p.root,
    env: CLEAN_GIT,
  });
  expect(data.remarks).toContain('cannot change the board');
  expect(existsSync(data.path)).toBe(true);
  expect((await far.json(['task', 'list', '--all-projects'])).data.map(({ title }) => title)).toEqual(TITLES);
});

test.skipIf(!HAS_TMUX)('from the board, a plan is asked for, edited, changed and accepted', async () => {
  const p = planning(`if grep -q 'Call it Checkout' "$HOME/brief"
then sed s/Pay/Checkout/ "$T2A_PLAN_FILE" > next; mv next "$T2A_PLAN_FILE"
else ${writes()}\nfi`);
  write(p.home, 'editor', '#!/bin/sh\nsed s/Cart/Basket/ "$1" > "$1.new"; mv "$1.new" "$1"\n');
  await p.json(['run', '--save', '--with', p.script]);
  const env = cleanEnv(p.home, { ...CLEAN_GIT, EDITOR: path.join(p.home, 'editor'), ROOT: p.root });
  const terminal = await terminalOn({ home: p.home, env });
  const shows = (words: string | RegExp) => expect.poll(terminal.screen, { timeout: 60_000 }).toMatch(words);
  terminal.run('cd "$ROOT"');
  terminal.openBoard();
  await shows('t2a task add');
  terminal.type('B');
  await shows(/What do you want done\?.*>/s);
  terminal.run('Build a shop');
  await shows(/1 Cart.*Up to 2 can run at once.*>/s);
  terminal.run('e');
  await shows(/1 Basket.*Add these tasks.*>/s);
  terminal.run('Call it Checkout');
  await shows(/2 Checkout.*Add these tasks.*>/s);
  expect(await p.titles()).toEqual([]);
  terminal.run('y');
  await shows('to go back to the board');
  terminal.run('');
  await shows(/#2.*Basket/s);
  expect(await p.titles()).toEqual(['Shop', 'Task 1: Basket', 'Task 2: Checkout']);
});
