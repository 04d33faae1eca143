import { expect, test } from 'vitest';
import { CHINESE } from '../../src/commands/help/chinese/index.ts';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { sentencesOf } from '../../src/commands/help/translate.ts';
import { COMMANDS } from '../../src/commands/registry.ts';

const commands = await Promise.all(COMMANDS.map(describeCommand));
const sentences = commands
  .flatMap(({ description, details, flags, examples }) => [
    description,
    details,
    ...flags.map((flag) => flag.description),
    ...examples.map(({ what }) => what),
  ])
  .filter(Boolean)
  .flatMap(sentencesOf);

test('every sentence of help has its Chinese in src/commands/help/chinese', () => {
  expect(sentences.filter((english) => !/\p{sc=Han}/u.test(CHINESE[english] ?? ''))).toEqual([]);
});

test('no Chinese is kept for a sentence that help no longer has', () => {
  expect(Object.keys(CHINESE).filter((english) => !sentences.includes(english))).toEqual([]);
});

test('the Chinese names the same flags and commands as the English', () => {
  const literals = (text: string): string[] => [...(text.match(/--[a-z-]+|`[^`]+`/g) ?? [])].sort();
  for (const [english, chinese] of Object.entries(CHINESE))
    expect(literals(chinese), english).toEqual(literals(english));
});
