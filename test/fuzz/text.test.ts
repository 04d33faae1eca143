import { existsSync, mkdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Invocation } from '../../src/commands/shell/context.ts';
import { Output } from '../../src/commands/shell/output/output.ts';
import { Parser } from '../../src/commands/shell/parser.ts';
import { route, splitGlobals } from '../../src/commands/shell/router.ts';
import { findViolations } from '../../src/core/data/maintenance/health.ts';
import { addProject, addTask, claimTask, LIMITS, logOnTask, searchTasks } from '../../src/core/index.ts';
import { decode } from '../../src/tui/input/decode.ts';
import { sshTest, twoMachines } from '../remote/sshd.ts';
import { tempFolder, testBoard } from '../support/board.ts';
import { ROOT, testCli } from '../support/cli.ts';
import { openOn } from '../tui/harness.ts';
import { HOSTILE, PATIENCE, piece, rounds, STEERING } from './hostile.ts';

const STORED = HOSTILE.toWellFormed();
const LONG = `${HOSTILE}\n# forged\r\`\`\`\n`;
const NAME = `${HOSTILE}\u2028forged`;

function hostileBoard() {
  const board = testBoard({ start: Date.now() });
  const session = { ...board.as(NAME.toWellFormed()), origin: STORED };
  addProject(session, { name: NAME, description: LONG });
  for (const [at, status] of ['todo', 'todo', 'review', 'blocked', 'done'].entries()) {
    const fields = { title: NAME, content: `- [ ] ${LONG}`, labels: [NAME], key: at + HOSTILE };
    addTask(session, { ...fields, project: NAME, status, dependsOn: at === 1 ? [1] : [] });
  }
  addTask(session, {
    title: HOSTILE.padEnd(LIMITS.titleChars, '中'),
    content: '['.repeat(LIMITS.textBytes),
    project: NAME,
  });
  claimTask(session, { id: 1 });
  logOnTask(session, { id: 1, content: LONG });
  return board;
}

/** Runs in this process, because no real argument can hold a NUL. */
async function printed(board, argv: string[], json = false) {
  for (const [name, value] of Object.entries(board.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  let all = '';
  const output = new Output(board.env, json, 'en');
  output.write = async (text) => {
    all += text;
  };
  const { globals, rest } = splitGlobals(argv);
  const invocation = new Invocation(ROOT, { agent: NAME, project: NAME, ...globals, db: board.path });
  try {
    const { entry, args } = route(rest);
    await new Parser(entry.path, (await entry.load()).default).parse(args, { invocation, output }).execute();
  } catch (error) {
    await output.fail(error);
  }
  invocation.close();
  return all;
}

/** In order, on one board. `%` is hostile text of several lines, and `@` of one. */
const LINES = `task claim 1 --agent bob; task claim 2; task heartbeat 1; task log 1 %; task check 1 1; task uncheck 1 1
  task check 1 %; status; task why 2; task block 1 --reason %; task why 1; status; task unblock 1 --answer %; task claim 1
  task fail 1 --error %; task next; task release 1; task claim 1; task submit 1 --result %; task reject 1 --reason %
  task approve 3; task claim 1; task done 1 --result %; task assign 2 --to @; task update 2 --title @; task move 2 idea
  task add @ --content %; task list; task ready; task show 1; task show 2; task show 6; task logs 1; task search needle
  task dep list 2; task dep add 1 --on 2; task dep rm 2 --on 1; task dep add 2 --on 1; task wait 1; task output 1; task diff 1
  task remove 5; task remove 5 --yes; task restore 5; graph; graph --format mermaid; stats; events; report; project list
  project add @; project remove @; project rename @ %; project set @ --review on; task list --project %; task show %
  task list --status %; task claim 2 --lease %; help %; %; doctor`.split(/[;\n]\s*/);

test.for([false, true])(
  'no command lets text steer the terminal or start a line (JSON: %s)',
  PATIENCE,
  async (json) => {
    const board = hostileBoard();
    for (const line of LINES) {
      const argv = line.split(' ').map((word) => ({ '%': LONG, '@': NAME })[word] ?? word);
      const all = await printed(board, argv, json);
      expect.soft(STEERING.exec(all)?.[0], line).toBeUndefined();
      expect
        .soft(/Unexpected error.*|^(hint: )?forged.*/m.exec(line === 'report' ? '' : all)?.[0], line)
        .toBeUndefined();
    }
  },
);

test('JSON returns what was stored, and search reads past a NUL', PATIENCE, async () => {
  const board = hostileBoard();
  const { data } = JSON.parse(await printed(board, ['task', 'show', '1'], true));
  const name = NAME.toWellFormed();
  expect(data).toMatchObject({ title: name, labels: [name], assignee: name, content: `- [ ] ${LONG.toWellFormed()}` });
  const ann = testBoard().as('ann');
  addTask(ann, { title: 'a\0one', content: '\\u0000 \\\0"Über"', labels: ['b\0two'] });
  for (const q of ['one', 'two', '"über"', '\\u0000']) expect(searchTasks(ann, { q }).items, q).toHaveLength(1);
  expect(searchTasks(ann, { q: 'aone' }).items).toEqual([]);
});

test('CSV holds no formula', PATIENCE, async () => {
  const csv = await printed(hostileBoard(), ['export', '--format', 'csv']);
  expect(csv).toContain("'=1+1");
  expect(csv).not.toMatch(/(^|,)"?=/m);
});

test('every screen of the board survives any keys and clicks, and shows only text', PATIENCE, () => {
  const board = hostileBoard();
  const drive = (bursts: string[]) => {
    const { app, rawScreen } = openOn(board, { allProjects: true, env: { NO_COLOR: '1' } });
    // The board stays up when a key quits.
    app.terminal.quit = () => {};
    for (const burst of bursts) {
      app.handle(decode(burst, true).inputs);
      const drawn = JSON.stringify(rawScreen());
      expect(drawn).not.toMatch(/[\x7f-\x9f\p{Bidi_Control}]|\\u000[07]|\\u001b\]0|Unexpected error/u);
    }
  };
  for (const key of '\ritpgv?/,') drive([key, 'j', '\r']);
  const click = fc.tuple(fc.constantFrom(0, 32, 64, 65), fc.nat(90), fc.nat(30), fc.constantFrom('M', 'm'));
  const burst = fc.oneof(
    fc.constantFrom(...'jkhlitpgvz/\r\x1b'),
    piece.map((text) => `\x1b[200~${text}\x1b[201~`),
    click.map(([button, x, y, end]) => `\x1b[<${button};${x};${y}${end}`),
  );
  fc.assert(fc.property(fc.array(burst, { maxLength: 12 }), drive), rounds(15));
  expect(findViolations(board.as('ann'))).toEqual([]);
});

test('`run` shows text and never obeys it', PATIENCE, async () => {
  const board = testBoard({ start: Date.now() });
  addTask(board.as('ann'), { title: HOSTILE, content: LONG });
  const { stdout, stderr, exit } = await testCli(board.home).text(['run', '--', 'cat']);
  expect([exit, existsSync(`${board.home}/pwned`)]).toEqual([0, false]);
  expect(stdout + stderr).toContain('$(touch pwned)');
  expect(stdout + stderr).not.toMatch(STEERING);
});

sshTest('text stays text over ssh', async () => {
  const { remote } = await twoMachines();
  expect((await remote.json(['task', 'add', 'one', '--content', '-'], { stdin: STORED })).data.content).toBe(STORED);
  const { stdout } = await remote.text(['task', 'show', '1']);
  expect(stdout).toContain('needle');
  expect(stdout).not.toMatch(STEERING);
});

test('a hostile path or name stays text in the commands that set things up', PATIENCE, async () => {
  // An argument cannot hold a NUL, nor a file's name a slash.
  const name = STORED.replaceAll('\0', '');
  const home = `${tempFolder()}/${name}\nforged`;
  mkdirSync(home);
  const cli = testCli(home);
  const lines = `init @; init; setup claude; config set user @; config alias @ ann; config; config path; db path; task add @
    db backup --name @; db backup --name @; db restore @; db restore @ --yes; export --out @; export --out @; import @
    report --out report.md; task list --db @; task next --db t2a.db; doctor; mcp --print-config`;
  for (const line of lines.split(/[;\n]\s*/)) {
    const { stdout, stderr } = await cli.text(line.split(' ').map((word) => (word === '@' ? name : word)));
    expect.soft(STEERING.exec(stdout + stderr)?.[0], line).toBeUndefined();
    expect.soft(/Unexpected error.*|^(hint: )?forged.*/m.exec(stdout + stderr)?.[0], line).toBeUndefined();
  }
});
