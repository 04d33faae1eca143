import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { MUTANTS, mutate } from './mutants.mjs';

// `npm run mutants` is too slow to run with every change, and a refactoring can leave a patch with nothing to match.
it.each(Object.entries(MUTANTS))('the mutant "%s" still applies', (name, { file }) => {
  const source = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
  expect(mutate(name, source)).not.toBe(source);
});
