/** Random histories of one task among an author, a reviewing agent, a person and dying runners, against docs/review.md. */
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { dice } from '../stress/chance.mjs';
import { testBoard } from '../support/board.ts';
import { outcome } from '../support/scenes.ts';

const HERE = { host: 'here', repository: '/shop' };
const TAKING = { lease: '5m', host: 'here', folder: '/shop', skip: [] };
const ANSWERS = { approve: core.approveTask, reject: core.rejectTask, block: core.blockTask };
const STATES = { approve: 'approved', reject: 'rejected', block: 'asked', fail: 'unanswered' };

function playTask(board, random, met: Set<string>) {
  const pick = (list) => list[random.between(0, list.length - 1)];
  const [ann, author, reviewer] = ['ann', 'author', 'reviewer'].map((name) => board.as(name));
  const { id } = core.addTask(ann, { title: 'A task' });
  const model = { status: 'todo', state: undefined, sentBack: false, lapses: 0 };
  /** Why a person decides: for this patch alone, and for the task from now on. */
  const [forPatch, forTask] = [new Set<string>(), new Set<string>()];
  let [commit, round] = ['', 0];
  const enter = (status, state?) => Object.assign(model, { status, state });

  function work() {
    const { claim } = core.runnerCall(author, 'take', { ...TAKING, worktree: true });
    commit = String(++round).padStart(40, '0');
    forPatch.clear();
    if (random.chance(0.1)) {
      core.submitTask(author, { id, claim });
      forTask.add('the author asked');
    }
    const advisory = random.chance(0.1);
    const kind = pick(['secret', 'fewer_tests', 'fewer_tests', undefined, undefined, undefined]);
    if (advisory) forPatch.add('--submit');
    if (kind === 'secret') forPatch.add('a doubt');
    const doubts = kind ? [{ kind, message: 'words', files: [] }] : [];
    core.runnerCall(author, 'settle', {
      ...{ id, claim, ending: { verb: 'submit', text: '', doubts, forReviewer: { advisory } } },
      evidence: { branch: 't2a/1', base: '0'.repeat(40), work_commit: commit, repository: HERE.repository },
    });
    enter('review', 'due');
  }

  function review() {
    const elsewhere = { ...TAKING, reviews: { ...HERE, host: 'elsewhere' } };
    expect(core.runnerCall(reviewer, 'takeReview', elsewhere)).toBeNull();
    const taken = core.runnerCall(reviewer, 'takeReview', { ...TAKING, reviews: HERE });
    expect(taken !== null).toBe(model.state === 'due' && model.lapses < core.MAX_LAPSES);
    if (!taken) return;
    expect(taken.review.commit).toBe(commit);
    const { claim } = taken;
    const said = pick(['approve', 'approve', 'approve', 'reject', 'reject', 'block']);
    expect(outcome(() => core.rejectTask(reviewer, { id, claim }))).toBe('USAGE');
    expect(ANSWERS[said](reviewer, { id, claim, reason: 'findings', force: true }).status).toBe('doing');
    if (random.chance(0.1)) {
      core.tellTask(ann, { id, content: 'One more thing' });
      forPatch.add('a message');
    }
    const fate = pick([said, said, said, said, said, 'fail', 'release', 'killed', 'overruled', 'another patch']);
    met.add(fate);
    if (fate === 'killed') {
      board.advance(6 * core.MINUTE_MS);
      return void model.lapses++;
    }
    if (fate === 'overruled') judge('reject', true);
    const verb = ['overruled', 'another patch'].includes(fate) ? 'approve' : fate;
    const ending = { verb, text: '', reviewed: fate === 'another patch' ? 'f'.repeat(40) : commit };
    for (const _twice of [1, 2]) core.runnerCall(reviewer, 'settle', { id, claim, ending, evidence: {} });

    const reasons = [...forPatch, ...forTask];
    if (fate === 'approve' && reasons.length === 1) met.add(reasons[0]);
    if (fate === 'reject' && model.sentBack) met.add('a second rejection');
    if (fate === 'approve' && reasons.length === 0) enter('done', 'approved');
    else if (fate === 'reject' && !model.sentBack) enter('todo').sentBack = true;
    else if (fate in STATES) enter('review', STATES[fate]);
  }

  function judge(verb, force = false) {
    ANSWERS[verb](ann, { id, reason: 'mine', force });
    forTask.add('a person has judged');
    if (verb === 'approve') model.status = 'done';
    else enter('todo');
  }

  while (model.status !== 'done') {
    if (random.chance(0.04)) {
      core.updateTask(ann, { id, addLabels: ['needs-review'] });
      forTask.add('the label');
    }
    if (model.status === 'todo') work();
    else if (random.chance(model.state === 'due' ? 0.9 : 0.2)) review();
    else judge(pick(['approve', 'reject']));
    const { status, agent_review, landing, pending_commit } = core.showTask(ann, { id });
    expect({ status, state: agent_review?.state, landing, pending_commit }).toEqual({
      ...{ status: model.status, state: model.state },
      landing: model.status === 'done' ? 'waiting' : null,
      pending_commit: model.status === 'todo' ? null : commit,
    });
  }
}

test('work is accepted only by a person, or by a reviewer that may decide and has read that patch', () => {
  const board = testBoard();
  board.as('ann').store.database('write').exec('PRAGMA synchronous = OFF');
  const met = new Set<string>();
  const random = dice(1, 'reviewer');
  for (let task = 0; task < 90; task++) playTask(board, random, met);
  expect(core.findViolations(board.as('ann'))).toEqual([]);
  expect([...met].sort()).toEqual([
    ...['--submit', 'a doubt', 'a message', 'a person has judged', 'a second rejection', 'another patch', 'approve'],
    ...['block', 'fail', 'killed', 'overruled', 'reject', 'release', 'the author asked', 'the label'],
  ]);
}, 60_000);
