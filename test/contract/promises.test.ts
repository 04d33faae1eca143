/**
 * Programs keep working. promised.txt lists each command, flag, JSON field, exit code and MCP argument with its type.
 * `npm run freeze` adds what is new to it, and never takes a line out.
 */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { COMMANDS, GROUP_ALIASES } from '../../src/commands/registry.ts';
import { GLOBAL_FLAGS } from '../../src/commands/shell/router.ts';
import { EVENT_KINDS, EXIT_CODES } from '../../src/core/index.ts';
import { toolsIn } from '../../src/mcp/tools/index.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { answerFacts, withoutType } from './fields.ts';
import { takeAllTours } from './tours/index.ts';

/** The tours start some 400 processes, which a busy machine cannot do in the usual time. */
const LONG = { timeout: 300_000 };
const PROMISED = path.join(import.meta.dirname, 'promised.txt');

/** These cannot have a value: a dry run makes no commit and meets no obstacle, and a success holds and returns nothing. */
const ALWAYS_EMPTY = [
  'json CONFIRM_REQUIRED (exit 5) .error.details.obstacle',
  'json land .data.held[]',
  'json land .data.returned[]',
  'json resume .data.paused',
  'json run .data.held[]',
  'json run .data.landed[].commit',
  'json run .data.returned[]',
];

async function commandFacts() {
  const commands = await Promise.all(COMMANDS.map(describeCommand));
  return [
    ...GLOBAL_FLAGS.map((flag) => `flag ${flag}`),
    ...Object.entries(GROUP_ALIASES).flatMap(([group, aliases]) =>
      aliases.map((alias) => `command ${group}, also ${alias}`),
    ),
    ...commands.flatMap(({ path: name, aliases, flags, synopsis }) => [
      `command ${name} needs ${synopsis.split('<').length - 1} arguments`,
      ...aliases.map((alias) => `command ${name}, also ${alias}`),
      ...flags.map((flag) => `command ${name} ${flag.name}${flag.takesValue ? ' <value>' : ''}`),
    ]),
    ...Object.entries(EXIT_CODES).map(([code, exit]) => `error ${code} exits ${exit}`),
    ...EVENT_KINDS.map((kind) => `event ${kind}`),
  ];
}

async function toolFacts(home) {
  const listed = async (args) => (await (await startMcp(home, { args })).client.listTools()).tools;
  const argumentsOf = ({ properties = {}, required = [] }, at) => [
    `${at} requires [${required.toSorted()}]`,
    ...Object.entries(properties).flatMap(([name, { type, items }]) => [
      `${at}.${name}: ${type}${items ? ` of ${items.type}` : ''}`,
      ...(items?.properties ? argumentsOf(items, `${at}.${name}[]`) : []),
    ]),
  ];
  return [
    ...(await listed([])).flatMap(({ name, inputSchema }) => argumentsOf(inputSchema, `tool ${name}`)),
    ...(await listed(['--tools', 'loop'])).map(({ name }) => `tool ${name} is in the loop`),
  ];
}

test('nothing that was promised has gone or changed its type, and all that is new is promised', LONG, async () => {
  const cli = testCli();
  const answers = await takeAllTours();
  const answered = new Set(answers.map(({ about }) => about));
  const untoured = COMMANDS.map((entry) => entry.path).filter((name) => !answered.has(`json ${name}`));
  expect(untoured, 'commands that a tour must visit').toEqual(['demo', 'mcp']);
  const uncalled = toolsIn('all').filter(({ name }) => !answered.has(`reply ${name}`));
  expect(
    uncalled.map(({ name }) => name),
    'tools that a tour must call',
  ).toEqual([]);

  const facts = new Set([...(await commandFacts()), ...answerFacts(answers), ...(await toolFacts(cli.home))]);
  const promised = readFileSync(PROMISED, 'utf8').split('\n').filter(Boolean);
  // A line with no type is a field that was null: it has only to be there.
  const present = new Set([...facts].flatMap((fact) => [fact, fact.replace(/: \w+$/, '')]));
  expect(
    promised.filter((fact) => !present.has(fact)),
    'broken promises',
  ).toEqual([]);
  expect.soft(withoutType(answers), 'fields that a tour must show with a value').toEqual(ALWAYS_EMPTY);
  const all = [...new Set([...promised, ...facts])].sort();
  await expect(`${all.join('\n')}\n`, 'run `npm run freeze` to promise what is new').toMatchFileSnapshot(PROMISED);
});
