import { hostname } from 'node:os';
import path from 'node:path';
import type { Evidence } from '../../src/core/board/runs/rows.ts';
import { addTask, runnerCall } from '../../src/core/index.ts';

/** Adds a task, and has a runner take it and record this evidence. */
export function recordRun(board, evidence: Partial<Evidence>) {
  const worker = board.as('worker-1');
  const { id } = addTask(worker, { title: 'Add a cart', labels: ['ran'] });
  const { claim } = runnerCall(worker, 'take', {
    label: ['ran'],
    skip: [],
    lease: '1h',
    host: hostname(),
    folder: '/',
  });
  const file = path.join(board.home, `${claim}.log`);
  runnerCall(worker, 'record', { id, claim, evidence: { output_path: file, ...evidence } });
  const submit = () =>
    runnerCall(worker, 'settle', {
      id,
      claim,
      evidence: {},
      ending: { verb: 'submit', text: '', lastWords: 'Done.' },
    });
  return { id, file, submit };
}
