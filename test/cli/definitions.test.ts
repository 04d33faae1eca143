import { Cli } from 'clipanion';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/commands/registry.ts';

// Clipanion defines only commands that have a usage, and lists only flags that have a description.
test('every command has a usage and every flag a description, so that the parser knows them', async () => {
  for (const { path, load } of COMMANDS) {
    const usages = Cli.from([(await load()).default])
      .definitions()
      .map(({ usage }) => usage);
    expect(usages, path).toEqual([expect.not.stringMatching(/[[<]-/)]);
  }
});
