import { mkdirSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as core from '../../src/core/index.ts';
import { rawDatabase } from './scenes.ts';

/** Claims a task as a runner would, and prints `output` into its file. `end` settles the run with that output. */
export function startRun(board, id: number, output: string, evidence: Partial<core.Evidence> = {}) {
  const worker = board.as('worker');
  const claim = core.claimTask(worker, { id }).claim_id;
  const file = path.join(board.home, 'runs', `${id}-${claim}.log`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, output);
  const db = rawDatabase(board.path);
  const sql = 'INSERT INTO runs (task_id, claim_id, worker, host, started_at, output_path) VALUES (?, ?, ?, ?, ?, ?)';
  db.prepare(sql).run(id, claim, 'worker', os.hostname(), board.clock(), file);
  const ending = { verb: 'submit', text: '', lastWords: output.slice(0, 99) };
  const end = () =>
    core.runnerCall(worker, 'settle', { id, claim, ending, evidence: { output, cost_usd: 0.5, ...evidence } });
  return { worker, claim, file, end };
}
