import { hostname } from 'node:os';
import { commitAt } from '../../src/core/git/commits.ts';
import { patchBetween } from '../../src/core/git/patches.ts';
import { addTask, BoardReader, openRepository, runnerCall } from '../../src/core/index.ts';
import { prepareWorktree } from '../../src/core/pipeline/worktrees/prepare.ts';
import { saveWork } from '../../src/core/pipeline/worktrees/save.ts';
import { testBoard } from '../support/board.ts';
import { commitAll, gitIn, scratchRepository, write } from '../support/repository.ts';

type Files = Record<string, string>;

/** A board and a repository, on which a test plays both the runner and the agent. */
export function reviewedProject(files: Files = {}) {
  const root = scratchRepository();
  const board = testBoard();
  const worker = board.as('worker-1');
  const reviewer = board.as('ann');
  const writeAll = (folder: string, all: Files) =>
    Object.entries(all).forEach(([file, text]) => void write(folder, file, text));
  function commit(more: Files) {
    writeAll(root, more);
    commitAll(root);
  }
  if (Object.keys(files).length) commit(files);

  /** Starts an attempt at the first ready task, and writes these files in its worktree. */
  async function start(work: Files = {}, check?: string) {
    board.advance(1000);
    const both = {
      repository: await openRepository(root, board.env),
      ask: async (name, input) => runnerCall(worker, name, input),
    };
    const taken = runnerCall(worker, 'take', {
      skip: [],
      lease: '1h',
      host: hostname(),
      folder: root,
      worktree: true,
      check,
    });
    const ref = { id: taken.brief.id, claim: taken.claim };
    const worktree = await prepareWorktree({
      ...both,
      task: taken.brief,
      start: taken.start,
      target: { name: 'main', tip: await commitAt(root, 'main') },
      claim: taken.claim,
      board: { T2A_DB: board.path },
    });
    const { top, branch, base } = worktree;
    runnerCall(worker, 'record', { ...ref, evidence: { repository: root, branch, base, folder: top, target: 'main' } });
    writeAll(top, work);
    async function handIn(ending = {}) {
      const saved = await saveWork(worktree, worktree.notes.handedOver, { concludesMerge: true });
      const diff = await patchBetween(root, saved.base, saved.commit, 200_000);
      board.advance(1000);
      runnerCall(worker, 'settle', {
        ...ref,
        evidence: { diff, base: saved.base, work_commit: diff ? saved.commit : '' },
        ending: { verb: 'submit', text: '', lastWords: 'Done.', checked: check ? 'passed' : null, ...ending },
      });
      board.advance(1000);
    }
    return { top, branch, handIn };
  }

  async function attempt(work: Files, check?: string) {
    const started = await start(work, check);
    await started.handIn();
    return started;
  }

  return {
    ...{ root, board, reviewer, commit, start, attempt },
    git: (...args: string[]) => gitIn(root, ...args),
    add: (title = 'Add a cart', content = '') => addTask(reviewer, { title, content }).id,
    submission: (id = 1) => new BoardReader(reviewer).read({}, (queries) => queries.submission(id)),
  };
}
