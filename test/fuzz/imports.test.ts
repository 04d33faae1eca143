import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findViolations } from '../../src/core/data/maintenance/health.ts';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import { testBoard } from '../support/board.ts';
import { reportText } from '../support/scenes.ts';
import { PATIENCE, refusing, rounds, text } from './hostile.ts';
import { SAMPLES } from './samples.ts';

const json = fc
  .oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(9e15, -9e15, 1e300))
  .map((value) => JSON.stringify(value));

/** Swaps whole tokens, so that many files stay well-formed and reach the board. */
function mutated(sample: string) {
  const tokens = sample.match(/"[^"\n]*"|\w+|[\s\S]/g);
  const values = tokens.flatMap((token, at) => (/^["\w]/.test(token) && tokens[at + 1] !== ':' ? [at] : []));
  const edit = fc.oneof(
    fc.tuple(fc.nat(tokens.length - 1), text),
    fc.tuple(fc.constantFrom(...values), fc.oneof(json, fc.constantFrom(...values.map((at) => tokens[at])))),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 2 })
    .map((edits) => Buffer.from(Object.assign([...tokens], Object.fromEntries(edits)).join('')));
}

test.for(Object.entries(SAMPLES))('a damaged %s file is imported or refused', PATIENCE, ([format, sample]) => {
  const session = testBoard().as('ann');
  expect(importTasks(session, { from: Buffer.from(sample), name: 'stdin', dryRun: true }).format).toBe(format);
  const bytes = fc.oneof({ weight: 6, arbitrary: mutated(sample) }, fc.uint8Array({ maxLength: 200 }));
  let count = 0;
  const property = fc.property(bytes, fc.boolean(), (from, named) => {
    const project = `p${count++}`;
    if (!refusing(() => importTasks(session, { from, name: 'stdin', project, format: named ? format : undefined })))
      return;
    expect(refusing(() => reportText(session, { project })) ?? '').not.toContain('NaN-NaN');
  });
  fc.assert(property, rounds(60));
  expect(findViolations(session)).toEqual([]);
});
