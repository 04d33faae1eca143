/** Runs the model test with the mutant named by T2A_MUTANT, applied as its file is loaded and never on disk. */
import { defineConfig } from 'vitest/config';
import { MUTANTS, mutate } from './mutants.mjs';

const name = process.env.T2A_MUTANT;

export default defineConfig({
  plugins: [
    {
      name: 'mutant',
      enforce: 'pre',
      transform: (source, id) => (name && id.endsWith(MUTANTS[name].file) ? mutate(name, source) : undefined),
    },
  ],
  test: { include: ['test/model/model.test.ts'] },
});
