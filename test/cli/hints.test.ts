import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/commands/registry.ts';
import { commandsCarrying } from '../../src/commands/shell/output/hints.ts';
import { Parser } from '../../src/commands/shell/parser.ts';
import { GLOBAL_FLAGS } from '../../src/commands/shell/router.ts';
import { afterClaim } from '../../src/commands/wording.ts';
import { hint, phrase, showHint, step, YOUR_TEXT } from '../../src/core/index.ts';
import { asToolCall } from '../../src/mcp/hints.ts';
import { toolsIn } from '../../src/mcp/tools/index.ts';
import { ROOT } from '../support/cli.ts';

const SRC = path.join(ROOT, 'src');
const sources = readdirSync(SRC, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file: file.replaceAll(path.sep, '/'), text: readFileSync(path.join(SRC, file), 'utf8') }));

async function faultsOf(command, flags) {
  // With no command, it is a flag to add to the call just made. Only those that land can be told to add this one.
  if (!command && flags.includes('into'))
    return [...(await faultsOf('land', flags)), ...(await faultsOf('run', flags))];
  if (!command && String(flags) === 'with')
    return [...(await faultsOf('plan', flags)), ...(await faultsOf('run', flags))];
  if (!command && String(flags) === 'dry-run') return faultsOf('task move', flags);
  const entry = COMMANDS.find((one) => one.path === command);
  if (command && !entry) return [`no command ${command}`];
  const own = entry ? new Parser(command, (await entry.load()).default).flags.map(({ name }) => name) : [];
  return flags.filter((flag) => ![...own, ...GLOBAL_FLAGS].includes(`--${flag}`)).map((flag) => `${command} --${flag}`);
}

describe('the hints in the source', () => {
  test('name real commands and real flags', async () => {
    const written = sources
      .filter(({ text }) => /\b(hint|wholeInShell)\(/.test(text))
      .flatMap(({ text }) => [
        ...text.matchAll(/\b(?:step|wholeInShell)\(\s*'([^']*)'(?:,\s*\[.*?\](?:,\s*\{(.*?)\})?)?/g),
      ]);
    const steps = written.map(([, command, flags = '']) => [
      command,
      [...flags.matchAll(/(?:^|,)\s*'?([\w-]+)'?(?=\s*(?:[:,]|$))/g)].map(([, name]) => name),
    ]);
    // These paths are put together at run time.
    for (const claimed_from of ['todo', 'review']) {
      const { parts } = afterClaim({ id: 1, claim_id: 'c', lease_until: 1, claimed_from } as never);
      for (const part of parts.en) if (typeof part !== 'string') steps.push([part.path, Object.keys(part.flags)]);
    }
    expect(steps).toContainEqual(['board', ['all-projects']]);
    expect(await faultsOf('task show', ['nope'])).toEqual(['task show --nope']);
    expect((await Promise.all(steps.map(([command, flags]) => faultsOf(command, flags)))).flat()).toEqual([]);
  });

  test('never spell a command out', () => {
    const words = [...new Set(COMMANDS.map((entry) => entry.path.split(' ')[0]))].join('|');
    const literal = new RegExp(`\`t2a (\\$|-)|\\bt2a (${words})( [a-z-]|\\\\?\`)`);
    const spelling = sources
      .filter(({ file }) => /(wording|errors)\.ts$/.test(file) && !file.startsWith('tui/'))
      .flatMap(({ text }) =>
        text.replace(/\/\*\*[\s\S]*?\*\/|^\s*\/\/.*/gm, '').split(/^(?=export |const |function )/m),
      )
      .filter((declaration) => literal.test(declaration))
      .map((declaration) => /(?:const|function) (\w+)/.exec(declaration)[1]);
    // These name a command in a message, a report or a prompt, which every face shows as it is.
    const notHints =
      'AFTERWARDS BD_EXPORT FIRST_STEPS IN_SANDBOX NOT_A_TERMINAL NOT_TIED NO_COMMAND NO_HEADER NO_PROJECT PROMPT RESHAPED REVIEW_PROMPT needsAction neverRun refused refusedByHook unknownFlag';
    expect(spelling.sort()).toEqual(notHints.split(' '));
  });
});

describe('a hint', () => {
  const reject = step('task reject', [3], { reason: YOUR_TEXT });

  test('keeps its steps inside another hint and through JSON, and leaves inserted text alone', () => {
    const inner = hint('use {0}', '用 {0}', reject);
    const sent = JSON.parse(JSON.stringify(hint('In {0}, {1}.', '在 {0} {1}。', '/a{1}/`t2a status`', inner)));
    expect(showHint(sent, 'en', (one) => `[${one.path}]`)).toBe('In /a{1}/`t2a status`, use [task reject].');
    expect(sent.zh).toBe('在 /a{1}/`t2a status` 用 `t2a task reject 3 --reason "…"`。');
  });

  test.each([
    [step('task next'), "`t2a --remote box task next --db /b.db --agent 'a b' --project web`"],
    [step('task update', [3]), "`t2a --remote box task update 3 --db /b.db --agent 'a b'`"],
    [step('board', [], { 'all-projects': true }), '`t2a --remote box board --all-projects --db /b.db`'],
    [step('doctor', [], { db: 'x`y' }), "`t2a --remote box doctor --db 'x`y'`"],
    [step('run', ['--', 'claude', '-p']), '`t2a --remote box run --db /b.db -- claude -p`'],
    [step('help', ['task']), '`t2a --remote box help task`'],
    [step('', [], { project: phrase('<name>', '<名称>') }), '--project <name>'],
  ])('carries the global flags that apply: %#', (given, shown) => {
    expect(commandsCarrying({ db: '/b.db', agent: 'a b', project: 'web' }, ' --remote box')(given, 'en')).toBe(shown);
  });

  test.each([
    ['all', step('task unblock', [3], { answer: YOUR_TEXT }), 'task_unblock {"id":3,"answer":"…"}'],
    ['all', reject, 'task_review {"id":3,"approve":false,"reason":"…"}'],
    ['loop', reject, 't2a task reject 3 --reason "…"'],
    ['all', step('task logs', [3]), 'task_logs {"id":3}'],
    ['loop', step('task logs', [3]), 'task_show {"id":3,"field":"tracks"}'],
    ['all', step('task add', [phrase('<title>', '<标题>')]), 'task_add'],
    ['all', step('task next', [], { wait: '90s' }), 'task_next {"wait":"50s"}'],
    ['all', step('task move', [3, 'todo']), 'task_update {"id":3,"status":"todo"}'],
    ['all', step('task dep list', [3]), 'task_deps {"id":3}'],
    ['all', step('status'), 'task_list {"status":"doing,blocked,review"}'],
    ['all', step('help', ['task', 'update']), 'task_update'],
    ['all', step('task list', [], { json: true }), 't2a task list --json'],
    ['all', step('task restore', [3]), 't2a task restore 3'],
    ['all', step('', [], { project: 'x' }), 'project'],
  ])('names a served tool, or else the command: %#', (set, given, shown) => {
    const tools = new Map(toolsIn(set).map((tool) => [tool.name, tool]));
    expect(asToolCall(given, 'en', tools)).toBe(`\`${shown}\``);
  });
});
