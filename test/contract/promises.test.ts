/**
 * Programs keep working. promised.txt lists each command, flag, exit code, MCP argument and documented JSON field.
 * Anything may be added without touching it. `npm run freeze` promises what is new, and never takes a line out.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { COMMANDS, GROUP_ALIASES } from '../../src/commands/registry.ts';
import { GLOBAL_FLAGS } from '../../src/commands/shell/router.ts';
import { EVENT_KINDS, EXIT_CODES } from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { brokenPromises } from './compare.ts';
import { fieldPromises, fieldsIn, namesShownIn, userDocs } from './fields.ts';
import { takeAllTours } from './tours/index.ts';

/** The tours start some 400 processes, which a busy machine cannot do in the usual time. */
const LONG = { timeout: 600_000 };
const PROMISED = path.join(import.meta.dirname, 'promised.txt');

async function commandFacts() {
  const commands = await Promise.all(COMMANDS.map(describeCommand));
  return [
    ...GLOBAL_FLAGS.map((flag) => `flag ${flag}`),
    ...Object.entries(GROUP_ALIASES).flatMap(([group, aliases]) =>
      aliases.map((alias) => `command ${group}, also ${alias}`),
    ),
    ...commands.flatMap(({ path: name, aliases, flags, synopsis }) => [
      `command ${name} needs ${synopsis.split('<').length - 1} arguments`,
      ...(synopsis.match(/[<[](?!options|flags|-)/g) ?? []).map((_, at) => `command ${name} takes argument ${at + 1}`),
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

test('nothing that was promised has gone, changed its type or become required', LONG, async () => {
  const declared = [...(await commandFacts()), ...(await toolFacts(testCli().home))];
  const fields = fieldsIn(await takeAllTours());
  const promised = readFileSync(PROMISED, 'utf8').split('\n').filter(Boolean);
  expect(brokenPromises(promised, { declared, fields }), 'broken promises').toEqual([]);

  if (process.env.npm_lifecycle_event !== 'freeze') return;
  const all = [...new Set([...promised, ...declared, ...fieldPromises(fields, namesShownIn(userDocs()))])].sort();
  expect(brokenPromises(all, { declared, fields }), 'new promises that are not kept').toEqual([]);
  writeFileSync(PROMISED, `${all.join('\n')}\n`);
});
