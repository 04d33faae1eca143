import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Narrator } from '../../src/commands/demo/narrator.ts';
import { environmentFor, openStage, startRunner } from '../../src/commands/demo/stage.ts';
import { ProcessTag } from '../../src/core/base/system/process-tag.ts';
import * as core from '../../src/core/index.ts';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { ROOT, testCli } from '../support/cli.ts';

function stageFor(usersEnv) {
  const [folder, tag] = [tempFolder(), new ProcessTag()];
  const stage = openStage(folder, { ...environmentFor(folder, usersEnv, 'en'), ...tag.variables }, 'en');
  onTestFinished(async () => {
    await tag.endAll();
    stage.session.store.close();
  });
  return stage;
}

test('all five things happen unasked, and the agents respond to the viewer, whatever their git settings', {
  timeout: 240_000,
}, async () => {
  const home = tempFolder();
  const config = path.join(home, '.gitconfig');
  writeFileSync(config, '[commit]\ngpgSign = true\n[gpg]\nprogram = false\n[user]\nuseConfigOnly = true\n');
  const stage = stageFor(cleanEnv(home, { GIT_CONFIG_GLOBAL: config, XDG_STATE_HOME: home }));
  const { session, workspace } = stage;
  const until = (check) => vi.waitFor(check, { timeout: 110_000, interval: 200 });
  const task = (id) => core.readTask(session, { id });
  const having = (kind) => core.listEvents(session, { kind, after: 0 }).items.map(({ task_id }) => task_id);
  const onMain = (file) => readFileSync(path.join(workspace.cwd, file), 'utf8');
  let now = 0;
  const narrator = new Narrator({ ...session, clock: () => (now += core.MINUTE_MS) });
  void startRunner(stage, ROOT, 0);

  await until(() => expect(narrator.caption().sights.filter(({ seen }) => !seen)).toEqual([]));
  await until(() => expect(task(4).agent_review?.findings).toContain('loosened'));
  expect(having('task.block')).toEqual([3]);
  expect(task(4).doubts.map(({ kind }) => kind)).toContain('old_tests_fail');
  expect(having('task.return')).toHaveLength(1);
  expect(having('task.approve')).toEqual(expect.arrayContaining([1, 2]));
  expect(onMain('src/cart.js')).toContain('sum * (1 - discount) * (1 + tax)');

  core.unblockTask(session, { id: 3, answer: 'From $75' });
  core.rejectTask(session, { id: 4, reason: 'Keep the cents' });
  await until(() => expect(task(4)).toMatchObject({ status: 'review', agent_review: { state: 'approved' } }));
  core.approveTask(session, { id: 4 });
  await until(() => expect(having('task.land').sort()).toEqual([1, 2, 3, 4, 5]));
  expect(onMain('src/shipping.js')).toContain('= 75;');
  expect(onMain('test/price.test.js')).toContain("'$5.00'");
  expect(readdirSync(home)).toEqual(['.gitconfig']);
});

test('it says so when git is missing', () => {
  const stage = stageFor({});
  stage.workspace.env = { ...stage.workspace.env, PATH: stage.folder };
  expect(() => startRunner(stage, ROOT, 0)).toThrow('The demo needs git');
});

test("without a terminal it prints one frame, ignores the user's board, and leaves nothing behind", async () => {
  const cli = testCli();
  const TMPDIR = path.join(cli.home, 'tmp');
  mkdirSync(TMPDIR);
  const { exit, stdout } = await cli.text(['demo'], { env: { TMPDIR, T2A_PROJECT: 'mine' } });
  expect([exit, stdout]).toEqual([0, expect.stringContaining('scripted agents')]);
  expect(readdirSync(cli.home, { recursive: true })).toEqual(['tmp']);
});
