/**
 * Random histories of every verb, checked after each step against the model in spec/ and the invariants in checks.ts.
 * T2A_MODEL_SECONDS=60 runs for that long from a fresh seed, and T2A_MODEL_SEED=n repeats a seed.
 * T2A_MODEL_SHRINK_SECONDS bounds the search for a shorter failing history.
 */
import { randomInt } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { histories, LONG_WAYS, VERBS } from './histories.ts';
import { play } from './play.ts';
import { UNDOABLE } from './spec/undo.ts';

const seconds = Number(process.env.T2A_MODEL_SECONDS ?? 0);
const seed = Number(process.env.T2A_MODEL_SEED ?? (seconds ? randomInt(2 ** 31) : 1));
const shrinkSeconds = Number(process.env.T2A_MODEL_SHRINK_SECONDS ?? 60);
const ROUND = 75 + LONG_WAYS.length;

/** A run that never meets one of these proves less than it seems to. */
const MUST_REACH = [
  ...VERBS,
  ...[
    'CONFLICT',
    'INVALID_STATUS',
    'DEP_NOT_READY',
    'INVALID_DEP',
    'NO_TASK',
    'NOT_FOUND',
    'EXISTS',
    'CONFIRM_REQUIRED',
  ],
  ...['lapsed', 'review lapsed', 'parked', 'late owner', 'repeated', 'out of attempts', 'clock went back'],
  ...['replaced', 'revoked', 'finished', 'unknown'].map((ending) => `${ending} claim refused`),
  ...['hold', 'reservation', 'prerequisites', 'deferral', 'self-approval'].map((rule) => `forced ${rule}`),
  ...['done sent to review', 'reopened', 'stale revision', 'known key', 'made room'],
  ...['restored an edge', 'restored without an edge', 'restored without its key'],
  ...['restored its parent', 'restored a child', 'moved with its children'],
  ...['add', 'link', 'reparent', 'undo'].map((verb) => `deadlock refused on ${verb}`),
  ...['epic closed', 'outer epic closed', 'epic reopened', 'epic refused', 'deferred by an ancestor', 'woke'],
  ...UNDOABLE.map((verb) => `undid ${verb}`),
];

function report({ seed, counterexample: [whole], errorInstance }) {
  const history = whole.slice(0, errorInstance.played);
  const steps = history.map((step) => `  ${JSON.stringify(step)}`).join('\n');
  return `T2A_MODEL_SEED=${seed} fails, shrunk to ${history.length} steps:\n${steps}\nBroken: ${errorInstance.message}`;
}

it('the core does what the rules say, whatever the history', { timeout: (seconds + 300) * 1000 }, () => {
  const folder = tempFolder();
  const reached = new Map();
  const note = (name) => reached.set(name, (reached.get(name) ?? 0) + 1);
  let shrinkUntil: number | undefined;
  const property = fc.property(histories, (history) => {
    if (shrinkUntil !== undefined && performance.now() >= shrinkUntil) return;
    try {
      play(folder, history, note);
    } catch (error) {
      shrinkUntil ??= performance.now() + shrinkSeconds * 1000;
      throw error;
    }
  });

  const deadline = performance.now() + seconds * 1000;
  let round = 0;
  // Each round has a seed of its own, so that the quick form repeats a failure found late in a long run.
  do {
    const result = fc.check(property, {
      seed: seed + round++,
      numRuns: ROUND,
      examples: LONG_WAYS.map((history) => [history]),
      unbiased: true,
      endOnFailure: shrinkSeconds === 0,
    });
    if (result.failed) throw new Error(report(result), { cause: result.errorInstance });
  } while (performance.now() < deadline);

  if (seconds)
    console.log(
      `${round * ROUND} histories from seed ${seed}`,
      JSON.stringify(Object.fromEntries([...reached].sort())),
    );
  expect(MUST_REACH.filter((name) => !reached.has(name))).toEqual([]);
});
