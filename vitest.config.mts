import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

/** These replace modules, or look at which are loaded, so they cannot share a process with other files. */
const ISOLATED = [
  'test/contract/next-format.test.ts',
  'test/transfer/large-exports.test.ts',
  'test/tui/lazy-markdown.test.ts',
  'test/tui/lazy-syntax.test.ts',
  'test/tui/syntax.test.ts',
];

export default defineConfig({
  plugins: [
    {
      name: 'markdown-as-text',
      load: (id) => (id.endsWith('.md') ? `export default ${JSON.stringify(readFileSync(id, 'utf8'))}` : undefined),
    },
  ],
  test: {
    projects: [
      // Sharing one process among files saves loading the source again for each of them.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ISOLATED,
          isolate: false,
          setupFiles: ['test/support/load-highlighter.ts'],
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
    setupFiles: ['test/support/scratch-home.ts'],
    // Most tests wait on child processes, so even two cores keep two files busy.
    maxWorkers: '100%',
    // A limit for hung tests only: nothing here measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    server: { deps: { inline: ['clipanion'] } },
  },
});
