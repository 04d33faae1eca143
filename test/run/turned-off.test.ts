import { expect, test } from 'vitest';
import { withSetupChoice } from '../../src/commands/land/flags.ts';
import LandCommand from '../../src/commands/land.ts';
import PlanCommand from '../../src/commands/plan.ts';
import RunCommand from '../../src/commands/run.ts';
import { Parser } from '../../src/commands/shell/parser.ts';
import RevertCommand from '../../src/commands/task/revert.ts';
import {
  flagNameOf,
  flagsForLand,
  flagsForRevert,
  flagsForRun,
  plannersFor,
  runSettingNames,
  saveRunSettings,
  settingsFrom,
} from '../../src/core/index.ts';
import { tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { CLEAN_GIT, contentOf, scratchRepository } from '../support/repository.ts';
import { PATIENT } from './running.ts';

const parsed = (command, args: string[]) => withSetupChoice(new Parser('any', command).parse(args, {} as never));

function saving(settings: object) {
  const place = { env: { HOME: tempFolder() }, cwd: scratchRepository() };
  saveRunSettings(place, settings);
  return place;
}

test.for([
  ['run', RunCommand, flagsForRun, []],
  ['land', LandCommand, flagsForLand, []],
  ['task revert', RevertCommand, flagsForRevert, ['1']],
] as const)('%s turns off each saved setting that it uses', ([path, command, flagsFor, words]) => {
  const { flags } = new Parser(path, command);
  const flagOf = (name) => flags.find((flag) => flag.name === `--${flagNameOf(name)}`);
  const names = runSettingNames().filter((name) => path === 'run' || flagOf(name));
  const valueFor = (name) => (/^(label|command)$/.test(name) ? ['a'] : flagOf(name)?.takesValue ? '2' : true);
  const place = saving(Object.fromEntries(names.map((name) => [name, valueFor(name)])));
  for (const name of names) {
    expect(flagsFor(place, parsed(command, [...words]))[name], name).toEqual(valueFor(name));
    expect(flagsFor(place, parsed(command, [...words, `--no-${flagNameOf(name)}`]))[name], name).toBeFalsy();
  }
  expect(() => parsed(command, [...words, '--check', 'true', '--no-check'])).toThrow(/--check.*--no-check/);
});

test('plan turns off the saved agent', () => {
  const place = saving({ with: '/bin/sh' });
  expect(plannersFor(place, undefined, [], parsed(PlanCommand, []).off)).toHaveLength(1);
  expect(plannersFor(place, undefined, [], parsed(PlanCommand, ['--no-with']).off)).toBeUndefined();
});

test('turning a setting off puts no agent into the checkout, and no two into one folder', () => {
  const settingsFor = (saved: object, flag: string) =>
    settingsFrom(flagsForRun(saving({ with: 'claude', ...saved }), parsed(RunCommand, [flag])), undefined, true);
  expect(settingsFor({ workers: '3' }, '--no-workers').worktree).toBe(true);
  expect(settingsFor({ reviewWith: 'codex' }, '--no-review-with').worktree).toBe(true);
  expect(settingsFor({ workers: '3', land: true }, '--no-worktree').workers).toHaveLength(1);
});

test('--no-check also goes without the remembered check', PATIENT, async () => {
  const [cli, cwd] = [testCli(), scratchRepository()];
  const json = (...args: string[]) => cli.json(args, { cwd, env: CLEAN_GIT });
  await json('run', '--save', '--worktree', '--trust-exit', '--check', 'false', '--', 'sh', '-c', 'echo work > 1.txt');
  await json('land');
  await json('task', 'add', 'One');
  await cli.text(['run', '--no-check', '--land'], { cwd, env: CLEAN_GIT });
  expect(contentOf(cwd, '1.txt')).toBe('work\n');
});
