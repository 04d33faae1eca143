import * as core from '../../src/core/index.ts';

const commitOf = (id: number) => String(id).padStart(40, 'a');

/** The calls that a runner named `claude` and its lander make, with no process and no git. `board` is a `testBoard()`. */
export function fleetOn(board) {
  const call = (name, input, caller = 'claude-1') => core.runnerCall(board.as(caller), name, input);
  const about = { host: 'desk', program: 'claude', workers: 3, termMs: core.DAY_MS, waitMs: 0 };
  const passed = { verb: 'done', text: '', lastWords: 'Done.' };
  return {
    call,
    report: (changes = {}) => call('reportRunner', { ...about, ...changes }, 'claude'),
    take(changes = {}) {
      const terms = { skip: [], lease: '1h', host: 'desk', folder: '/shop', worktree: true };
      const { brief, claim } = call('take', { ...terms, ...changes });
      return { id: brief.id, claim };
    },
    /** Leaves the task done, and waiting to land. */
    finish: (run, evidence = {}) =>
      call('settle', {
        ...run,
        ending: passed,
        evidence: { branch: 'work', work_commit: commitOf(run.id), ...evidence },
      }),
    hold: (id: number, reason: string, detail: string) =>
      call('recordHold', { id, commit: commitOf(id), reason, detail }),
    reportLander: (changes = {}) =>
      call('reportLander', {
        ...{ name: 'lander-1@desk', host: 'desk', target: 'main', doing: 'check', task_ids: [1], restarts: 0 },
        ...{ forMs: 0, termMs: core.MINUTE_MS, ...changes },
      }),
    /** Opens pull request 40 + id, whose checks have passed unless the `news` says otherwise. */
    propose(id: number, news = {}) {
      const ref = { id, url: `https://github.localhost/acme/shop/pull/${40 + id}` };
      const request = { number: 40 + id, branch: 'work', into: 'main', work: commitOf(id), revert_reason: null };
      call('recordProposal', { ...ref, ...request });
      call('recordRequestNews', { ...ref, news: { checks: 'passed', ...news } });
    },
    sendBack: (id: number, reason: string, error: string) =>
      call('recordReturn', { id, commit: commitOf(id), reason, error, counted: true }),
    land: (id: number, landingMs?: number) =>
      call('recordLanding', { id, commit: commitOf(id), landed: 'b'.repeat(40), into: 'main', landingMs }),
  };
}
