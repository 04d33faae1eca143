import { expect, test } from 'vitest';
import { addTask, listEvents } from '../../src/core/index.ts';
import { DONE, repositoryRun } from '../run/repository-run.ts';
import { CLEAN_GIT, contentOf, write } from '../support/repository.ts';
import { HAS_TMUX, terminalOn } from './tmux.ts';

/** The stand-in's three runs. The second waits for a file, and gives up if the test has removed its home. */
const ASKS = 't2a task block 1 --reason "Which greeting?"';
const WORKS = `
  t2a task log 1 "Drafting"
  until [ -e "$HOME/go" ] || [ ! -d "$HOME" ]; do sleep 0.05; done
  t2a task log 1 "Writing" > "$HOME/heard" 2>&1
  printf 'Hello\\nwrold\\n' > greeting.txt
  echo 'Be kind' > manners.txt
  ${DONE}`;
const CORRECTS = `printf 'Hello\\nworld\\n' > greeting.txt; ${DONE}`;

const STALE = [2, 3, 4];
const KEPT = 5;

const SIZES = [
  [200, 50],
  [45, 24],
];

test.skipIf(!HAS_TMUX).each(SIZES)('at %i×%i, the board runs a day beside a runner', async (columns, rows) => {
  const { root, home, env, session, task, script, start, brief, git } = repositoryRun();
  const statuses = (ids: number[]) => ids.map((id) => task(id).status);
  const reaches = (status: string) => expect.poll(() => task(1).status).toBe(status);
  const kinds = () =>
    listEvents(session, { limit: 500 })
      .items.toSorted((a, b) => a.id - b.id)
      .map(({ kind }) => kind);
  addTask(session, { title: 'Greet people' });
  for (const title of ['Stale fax', 'Stale pager', 'Stale telex', 'Fresh plan'])
    addTask(session, { title, status: 'idea' });
  script(1, ASKS);

  const runner = start(['--watch', '--submit', '--land', '--check', 'test -s greeting.txt']);
  const { tmux, run, type, shows, screen } = await terminalOn({ home, env }, CLEAN_GIT);
  const hides = (words: string) => expect.poll(screen).not.toContain(words);
  /** Each key waits for the screen that it leads to, as a person would. */
  async function press(keys: string, words: string | RegExp) {
    type(keys);
    await shows(words);
  }
  tmux('resize-window', '-x', String(columns), '-y', String(rows));
  run(`cd "${root}"; "$NODE" "$BIN" board --user ann; echo "left with $?"`);

  // The agent asks. Its answer comes during a pause, so the task is ready and must stay unclaimed.
  await shows('Which greeting?');
  await reaches('blocked');
  script(1, WORKS);
  await shows('1 needs you');
  await press('P', 'Paused.');
  await press('i', 'Needs you');
  await press('b', 'Answer and unblock');
  type('Say Hello\r');
  await reaches('todo');
  await press('q', /paused.*To do 1/s);
  await expect.poll(() => runner.output.stdout).toContain('Paused by ann.');
  expect(task(1).status).toBe('todo');

  await press('P', 'Drafting');
  await hides('paused');
  expect(kinds().filter((kind) => /claim|pause|resume|block/.test(kind))).toEqual([
    'task.claim',
    'task.block',
    'project.pause',
    'task.unblock',
    'project.resume',
    'task.claim',
  ]);
  expect(brief(1)).toContain('Say Hello');

  // A message reaches the agent in the middle of its work.
  await press('/#1\r', '1 of 5');
  await press('M', 'Send a message');
  await press('Mind your manners\r', 'message waiting');
  write(home, 'go', '');
  await reaches('review');
  await shows('1 needs you');
  expect(contentOf(home, 'heard')).toContain('Mind your manners');
  expect(task(1).tracks.find(({ kind }) => kind === 'message').delivered_at).not.toBeNull();

  // The first attempt goes back with a comment on its wrong line.
  script(1, CORRECTS);
  await press('V', /check passed.*\+ ?wrold/s);
  await press('/wrold\r', '/wrold 1/1');
  await press('c', 'What should change here?');
  await press('Spelling\r', 'Kept.');
  await press('x', 'Ctrl-J new line');
  await press('Nearly there\r', 'Sent back #1.');
  await expect.poll(() => brief(1)).toMatch(/Nearly there.*greeting\.txt:2: Spelling/s);
  await reaches('review');
  await shows('1 needs you');

  // Of the second attempt, only the correction is new.
  await press('V', /check passed.*manners\.txt/s);
  await press('s', /- ?wrold.*\+ ?world/s);
  expect(screen()).not.toContain('manners.txt');
  expect(git('ls-tree', '--name-only', 'main')).toBe('shared.txt');
  await press('a', /Done 1.*landed/s);
  await expect.poll(() => task(1).landing).toBe('landed');
  expect(git('show', 'main:greeting.txt', 'main:manners.txt')).toBe('Hello\nworld\nBe kind');
  expect([contentOf(root, 'greeting.txt'), git('status', '--porcelain')]).toEqual(['Hello\nworld\n', '']);

  // Three ideas are archived in one step, and come back in one.
  type('\x1b');
  await shows('Fresh plan');
  await press('/stale\r', '3 of 5');
  await press('*', '3 marked');
  await press('m', 'Move 3 tasks to');
  await press('7', 'Moved 3 tasks to Archive.');
  expect(statuses([...STALE, KEPT])).toEqual(['archive', 'archive', 'archive', 'idea']);
  await press('u', /Ideas 3.*Undid/s);
  expect(statuses([1, ...STALE])).toEqual(['done', 'idea', 'idea', 'idea']);

  await press('q', 'left with 0');
  runner.child.kill('SIGTERM');
  await runner.ended;
});
