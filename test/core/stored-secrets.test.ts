/** The core masks the text that it stores, so the command line, the board and MCP all do. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { secretsAround } from '../../src/core/board/callers-mask.ts';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { envFilesBelow } from '../../src/core/store/workspace/env-files.ts';
import { tempFolder, testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { scratchRepository, write } from '../support/repository.ts';

const KEY = 'sk_live_4821&abc';
const text = `Use ${KEY} here`;
const MASKED = 'Use [masked:SHOP_KEY] here';

function boardWithSecret(place = 'the environment') {
  const board = testBoard({ env: place === '.env' ? {} : { SHOP_KEY: KEY } });
  if (place === '.env') writeFileSync(path.join(board.home, '.env'), `SHOP_KEY=${KEY}\n`);
  const session = board.as('ann');
  const stored = () =>
    readdirSync(board.home, { recursive: true, encoding: 'utf8' })
      .filter((file) => /^t2a\.db|comments\/.*json$/.test(file))
      .map((file) => readFileSync(path.join(board.home, file), 'latin1'))
      .join('\n');
  return { ...board, session, stored };
}

test.each(['the environment', '.env'])('no call stores a secret of %s', (place) => {
  const { session, as, stored } = boardWithSecret(place);
  const id = 1;
  const task = core.addDraft(session, { title: text, content: text, labels: [KEY], key: KEY });
  core.addBatch(session, { items: [{ title: text, content: text }] });
  core.saveDraft(session, { id, ifRevision: task.revision, waitedOn: [], content: `${text}!` });
  core.updateTask(session, { id, result: text, last_error: text, addLabels: [`a-${KEY}`] });
  core.logOnTask(session, { id, content: text });
  core.blockTask(session, { id, reason: text });
  core.unblockTask(session, { id, answer: text });
  core.claimTask(as('bob'), { id });
  core.failTask(as('bob'), { id, error: text });
  core.claimTask(as('bob'), { id });
  core.submitTask(as('bob'), { id, result: text, subject: text });
  core.saveComments(session, task, [{ path: 'a.ts', text }]);
  core.rejectTask(session, { id, reason: text });
  core.tellTask(session, { id, content: text });
  core.moveTask(session, { id, status: 'blocked', reason: text });
  core.pauseWork(session, { reason: text });
  core.addProject(session, { name: 'shop', description: text });
  core.setProject(session, { project: 'shop', description: `${text}!` });
  expect(task.title).toBe(MASKED);
  expect(stored()).toContain(MASKED);
  expect(stored()).not.toContain('sk_live');
});

const titleStoredBy = (session: core.Session) => core.addDraft(session, { title: text }).title;
const utf16 = (line: string) => Buffer.from(line, 'utf16le');

test.each([
  ['quotes and a comment', `# Keys\nexport SHOP_KEY="${KEY}" # live\n`],
  ['lines that set nothing', `use nix\n  # The shop\nexport SHOP_KEY=${KEY}\n`],
  ['Windows line ends', `A=1\r\nSHOP_KEY=${KEY}\r\n`],
  ['old Mac line ends', `A=1\rSHOP_KEY=${KEY}\r`],
  ['a byte-order mark', `\ufeffSHOP_KEY=${KEY}`],
  ['UTF-16', utf16(`\ufeffSHOP_KEY=${KEY}\r\n`)],
  ['UTF-16 and no mark', utf16(`SHOP_KEY=${KEY}\r\n`).swap16()],
  ['a comment in Latin-1', Buffer.from(`# Clé\nSHOP_KEY=${KEY}\n`, 'latin1')],
])('a .env file with %s is understood', (_, content) => {
  const { home, as } = testBoard();
  writeFileSync(path.join(home, '.env.local'), content);
  expect(titleStoredBy(as('ann'))).toBe(MASKED);
});

test('a session that stays open learns of a secret that is added to .env', async () => {
  const { home, as } = testBoard();
  expect(titleStoredBy(as('ann'))).toBe(text);
  writeFileSync(path.join(home, '.env'), `SHOP_KEY=${KEY}\n`);
  await Promise.resolve();
  expect(titleStoredBy(as('ann'))).toBe(MASKED);
});

test('an example file, a folder and a named pipe are not read as .env files', () => {
  const { home, as } = testBoard();
  writeFileSync(path.join(home, '.env.example'), `SHOP_KEY=${KEY}\n`);
  mkdirSync(path.join(home, '.env'));
  execFileSync('mkfifo', [path.join(home, '.env.local')]);
  expect(titleStoredBy(as('ann'))).toBe(text);
});

test('the search for .env files takes the nearest folders first, and follows no link', () => {
  const top = tempFolder();
  for (const file of ['.env', 'a/deep/.env', 'b/.env']) write(top, file, '');
  symlinkSync(top, path.join(top, 'loop'));
  expect(envFilesBelow(top, 3)).toEqual(['b/.env']);
  expect(envFilesBelow(top, Number.POSITIVE_INFINITY)).toEqual(['b/.env', 'a/deep/.env']);
});

test('another folder is searched only if it is a checkout', () => {
  const [checkout, plain] = [scratchRepository(), tempFolder()];
  write(checkout, 'web/.env', `SHOP_KEY=${KEY}\n`);
  write(plain, 'web/.env', `OTHER_KEY=${KEY}\n`);
  const found = secretsAround(tempFolder(), [checkout, plain, path.join(plain, 'gone')]);
  expect(found.map(({ name }) => name)).toEqual(['SHOP_KEY']);
});

const FILES = {
  'list.md': `- [ ] ${text}\n  ${text}\n`,
  'plan.md': `## Task 1: ${text}\n\n${text}\n\n## Task 2: Test\n\nAll of it.\n`,
  'tasks.csv': `title,description,labels,customer\n${text},${text},${KEY},${text}\n`,
  'issues.json': JSON.stringify([{ number: 1, title: text, body: text, comments: [{ body: text }] }]).replaceAll(
    '&',
    '\\u0026',
  ),
};

test.each(Object.entries(FILES))(
  '%s is masked as it is imported, and a second import changes nothing',
  (name, content) => {
    const { session, home, stored } = boardWithSecret();
    const from = path.join(home, name);
    writeFileSync(from, content);
    importTasks(session, { from, name });
    const again = importTasks(session, { from, name });
    expect([again.inserted, again.changes]).toEqual([0, undefined]);
    expect(stored()).toContain(MASKED);
    expect(stored()).not.toContain('sk_live');
  },
);

test('a row with no id is the same task for a caller who knows other secrets', () => {
  const { session } = boardWithSecret();
  const input = { from: Buffer.from(FILES['tasks.csv']), name: 'tasks.csv' };
  importTasks(session, input);
  const { mask } = testBoard().as('bob');
  expect(importTasks({ ...session, mask }, input).inserted).toBe(0);
});

test('a t2a export comes in as it is', async () => {
  const source = testBoard();
  core.addTask(source.as('ann'), { title: text });
  const { stdout } = await testCli(source.home).text(['export']);
  const { session } = boardWithSecret();
  importTasks(session, { from: Buffer.from(stdout), name: 'export' });
  expect(core.showTask(session, { id: 1 }).title).toBe(text);
});
