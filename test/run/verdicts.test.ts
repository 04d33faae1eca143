import { expect, test } from 'vitest';
import { gitIn } from '../support/repository.ts';
import { DONE, repositoryRun } from './repository-run.ts';

test('a green check finishes only a task that changed something or reported done', async () => {
  const { add, run, task, changed } = repositoryRun();
  const asks = add('echo I need permission');
  const works = add('echo x > a.txt');
  const submits = add('echo x > a.txt; t2a task submit $T2A_TASK_ID --result look');
  const reports = add(DONE);
  expect((await run(['--check', 'true'])).exit).toBe(0);
  expect(task(asks)).toMatchObject({ status: 'review', result: 'I need permission', pending_commit: null });
  expect(task(works)).toMatchObject({ status: 'done', landing: 'waiting' });
  expect(task(submits)).toMatchObject({ status: 'review', result: 'look', landing: null });
  expect([task(reports).status, task(reports).landing, changed(reports)]).toEqual(['done', null, []]);
});

test("a check's files are not the agent's change, and --trust-exit needs no change", async () => {
  const { add, run, task } = repositoryRun();
  const checked = add('true');
  await run(['--check', 'echo x > report.txt']);
  const trusted = add('true');
  await run(['--trust-exit']);
  expect([task(checked).status, task(trusted).status]).toEqual(['review', 'done']);
});

const SIDE = 'g checkout -q --detach; echo side > shared.txt; save Side; side=$(g rev-parse HEAD); g checkout -q -';
const THREE = 'echo mine > shared.txt; save One; touch two; save Two; touch three; save Three';

test('an unfinished git command fails the task, and loses nothing', async () => {
  const { add, run, task, git, subjects, onBranch, folder } = repositoryRun();
  for (const operation of ['merge', 'rebase', 'cherry-pick']) {
    const id = add(`${SIDE}; ${THREE}; g ${operation} $side; echo late > late.txt; ${DONE}`);
    await run(['--max', '1', '--check', 'true', '--keep']);
    const { status, last_error } = task(id);
    expect([status, last_error]).toEqual(['blocked', expect.stringContaining(`left a git ${operation} unfinished`)]);
    expect([subjects(id), onBranch(id, 'shared.txt')]).toEqual([['Three', 'Two', 'One'], 'mine']);
    expect(git('show', `${/refs\/t2a\/kept\/\S+\w/.exec(last_error)}:late.txt`)).toBe('late');
    expect(gitIn(folder(id), 'status', '-sb')).toBe(`## ${task(id).branch}`);
  }
});

const MARKERS = '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n';

test('added conflict markers fail the task, and lines that only look like them do not', async () => {
  const { add, run, task, git, changed, folders } = repositoryRun({ 'sample.txt': MARKERS });
  const left = add(`touch good; save Good; printf '${MARKERS}' > shared.txt`);
  const heading = add("printf 'Heading\\n=======\\n' > a.md");
  const committed = add(`printf '${MARKERS}' > shared.txt; save Bad`);
  const declared = add(`echo 'a.md conflict-marker-size=32' > .gitattributes; printf '${MARKERS}' > a.md`);
  const moved = add('mv sample.txt moved.txt');
  await run(['--max', '1', '--trust-exit']);
  const { last_error } = task(left);
  expect([last_error, changed(left)]).toEqual([expect.stringContaining('conflict markers in shared.txt'), ['good']]);
  expect(git('show', `${/refs\/t2a\/kept\/\S+\w/.exec(last_error)}:shared.txt`)).toBe(MARKERS.trim());
  expect(task(committed).last_error).toContain('The branch has conflict markers in shared.txt');
  expect([heading, declared, moved].map((id) => task(id).status)).toEqual(['done', 'done', 'done']);
  // All of it is in git, so no folder has to stay.
  expect(folders()).toEqual([]);
});

test('the command is kept to its own task, and no hint sends it to another', async () => {
  const { add, run, task } = repositoryRun();
  const tries = ['T2A_CLAIM= t2a task claim 2', 't2a land', 't2a run -- true', 't2a task revert 2 --reason No'];
  const said = `{ ${tries.join('; ')}; t2a task block 1 --reason Why; t2a task next; } > "$HOME/said" 2>&1`;
  add(`${said}; t2a task log 1 "$(cat "$HOME/said")"`);
  add('true');
  await run(['--once']);
  const { content } = task(1).tracks.at(-1);
  expect(content.match(/A runner started you for #1/g)).toHaveLength(5);
  expect(content).toContain('You were started for #1 alone');
  expect(content).not.toContain('task next');
  expect(task(1).status).toBe('blocked');
  expect(task(2)).toMatchObject({ status: 'todo', assignee: null, attempts: 0 });
});
