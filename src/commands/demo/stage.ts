/** The demo's folder, which holds its home, its board, its repository and its agents' programs. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import {
  addBatch,
  addProject,
  type Environment,
  type Language,
  openSession,
  openWorkspace,
  personName,
  type Session,
  T2aError,
  type Workspace,
} from '../../core/index.ts';
import type { Role } from './agents.ts';
import { FIRST_FILES, writeFiles } from './shop.ts';
import * as say from './wording.ts';

export interface Stage {
  folder: string;
  workspace: Workspace;
  /** The session of the person who is watching the demo. */
  session: Session;
}

/**
 * These variables would lead t2a, git or Node to the user's own board, settings or code. `T2A_TAG_` variables are kept,
 * so that a runner that started the demo can still find its processes.
 */
const USERS_OWN = /^(T2A_(?!TAG_|DEBUG$)|TASKCLI_|GIT_|XDG_|NODE_)/;

/** An environment in which everything is read from the folder, and written there. */
export function environmentFor(folder: string, users: Environment, language: Language): Environment {
  return {
    ...Object.fromEntries(Object.entries(users).filter(([name]) => !USERS_OWN.test(name))),
    ...{ HOME: folder, USERPROFILE: folder, TMPDIR: folder, GIT_CONFIG_NOSYSTEM: '1' },
    ...{ T2A_DB: path.join(folder, 'demo.db'), T2A_PROJECT: '1', T2A_LANG: language },
    PATH: [users.PATH, path.dirname(process.execPath)].filter(Boolean).join(path.delimiter),
  };
}

/** Makes the board, with its tasks. */
export function openStage(folder: string, env: Environment, language: Language): Stage {
  const cwd = path.join(folder, 'shop');
  mkdirSync(cwd);
  const workspace = openWorkspace({ env, cwd });
  const session = openSession(workspace, { caller: personName(workspace) });
  addProject(session, { name: say.PROJECT[language] });
  const items = Object.entries(say.TASKS).map(([key, { title, content, needs }]) => ({
    ...{ key, title: title[language], content: content[language] },
    depends_on: needs,
  }));
  addBatch(session, { items });
  return { folder, workspace, session };
}

function makeRepository({ folder, workspace: { cwd, env } }: Stage): void {
  writeFileSync(path.join(folder, '.gitconfig'), '[user]\nname = t2a demo\nemail = demo@example.com\n');
  writeFiles(cwd, FIRST_FILES);
  for (const line of ['init', 'symbolic-ref HEAD refs/heads/main', 'add .', 'commit -m Start']) {
    const { error, status, stderr } = spawnSync('git', line.split(' '), { cwd, env, encoding: 'utf8' });
    if (status !== 0) throw new T2aError('RUN_FAILED', say.needsGit(error?.message ?? stderr));
  }
}

/** Makes the repository and starts `t2a run` in it. The promise gives the runner's error output once it has ended. */
export function startRunner(stage: Stage, installFolder: string, paceMs: number): Promise<string> {
  makeRepository(stage);
  const bin = path.join(installFolder, 'bin');
  const programFor = (role: Role): string => {
    const file = path.join(stage.folder, `${role}.cjs`);
    const load = `require(${JSON.stringify(path.join(bin, 'bundles.js'))}).load('demo')`;
    writeFileSync(file, `#!/usr/bin/env node\n${load}.then((demo) => demo.act('${role}', ${paceMs}));\n`, {
      mode: 0o755,
    });
    return file;
  };
  const agents = ['--with', programFor('coder'), '--review-with', programFor('critic')];
  const flags = ['--workers', '4', '--land', '--check', 'node --test', '--no-setup', '--watch', '--backoff', '1s'];
  const { cwd, env } = stage.workspace;
  const runner = spawn(process.execPath, [path.join(bin, 't2a'), 'run', ...agents, ...flags], {
    ...{ cwd, env, detached: true, windowsHide: true },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  runner.on('error', (error) => runner.stderr.destroy(error));
  return text(runner.stderr).catch(String);
}
