/**
 * Programs keep working. promised.txt lists each command, flag, JSON field, exit code and MCP argument with its type.
 * `npm run freeze` adds what is new to it, and never takes a line out.
 */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { COMMANDS, GROUP_ALIASES } from '../../src/commands/registry.ts';
import { GLOBAL_FLAGS, matchPath } from '../../src/commands/shell/router.ts';
import { EVENT_KINDS, EXIT_CODES } from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { takeTour } from './tour.ts';

const PROMISED = path.join(import.meta.dirname, 'promised.txt');

/** Their keys are the user's own, or vary with what an event changed. */
const OPEN_ENDED = /\.(refs|agentAliases|before|after)$/;

function fieldsOf(value, at) {
  if (value === null) return [at];
  if (Array.isArray(value)) return [`${at}: array`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`))];
  if (typeof value !== 'object' || OPEN_ENDED.test(at)) return [`${at}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${at}.${key}`));
}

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

function answerFacts(answers) {
  return answers.flatMap(({ args, exit, document: { hint: _forPeople, ...document } }) => {
    const about = document.ok
      ? `json ${matchPath(args).join(' ') || args[0]}`
      : `json ${document.error.code} (exit ${exit})`;
    return fieldsOf(document, `${about} `);
  });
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

test('nothing that was promised has gone or changed its type, and all that is new is promised', async () => {
  const cli = testCli();
  const answers = await takeTour(cli);
  const answered = new Set(answers.filter(({ exit }) => exit === 0).map(({ args }) => matchPath(args).join(' ')));
  const untoured = COMMANDS.map((entry) => entry.path).filter((name) => !answered.has(name));
  expect(untoured, 'commands that the tour must visit').toEqual(['demo', 'mcp', 'hook']);

  const facts = new Set([...(await commandFacts()), ...answerFacts(answers), ...(await toolFacts(cli.home))]);
  const promised = readFileSync(PROMISED, 'utf8').split('\n').filter(Boolean);
  // A line with no type is a field that was null: it has only to be there.
  const present = new Set([...facts].flatMap((fact) => [fact, fact.replace(/: \w+$/, '')]));
  expect(
    promised.filter((fact) => !present.has(fact)),
    'broken promises',
  ).toEqual([]);
  const all = [...new Set([...promised, ...facts])].sort();
  await expect(`${all.join('\n')}\n`, 'run `npm run freeze` to promise what is new').toMatchFileSnapshot(PROMISED);
});
