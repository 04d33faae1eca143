// An engineer on a team: a home of their own, a checkout whose main is protected on a fake GitHub, a board and an agent.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { FakeGitHub } from './fake.mjs';
import { serve } from './socket.mjs';

const T2A = path.resolve(import.meta.dirname, '../../bin/t2a');
const PATIENCE_MS = 600_000;

/** It keeps each brief, notes which tasks' files it found, and adds a line to its own task's file. Of a conflict there, it keeps both sides. */
const agentScript = (briefs, pauseFile) => `#!/bin/sh
brief="${briefs}/$T2A_TASK_ID-$(ls "${briefs}" | grep -c "^$T2A_TASK_ID-")"
{ cat; echo "Found:" $(ls); } > "$brief"
while [ -f "${pauseFile}" ]; do sleep 1; done
sed -i '/^[<=>]\\{7\\}/d' "task-$T2A_TASK_ID.txt" 2>/dev/null
echo "work" >> "task-$T2A_TASK_ID.txt"
t2a task done "$T2A_TASK_ID" --result "Added a line"
`;

/** `program` is the real gh. Without it, the stand-in is used. */
export async function newTeam(folder, program) {
  if (program) assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'gh runs only where there is no network');
  const [bin, home, tmp, briefs, checkout] = ['bin', 'home', 'tmp', 'briefs', 'shop'].map((name) =>
    path.join(folder, name),
  );
  for (const one of [bin, home, tmp, briefs, checkout]) mkdirSync(one, { recursive: true });
  for (const [name, target] of Object.entries({ node: process.execPath, t2a: T2A, gh: program }))
    if (target) symlinkSync(target, path.join(bin, name));
  const agent = path.join(bin, 'agent');
  /** The agent waits for as long as this file exists. */
  const pauseFile = path.join(folder, 'pause');
  writeFileSync(agent, agentScript(briefs, pauseFile), { mode: 0o755 });
  writeFileSync(path.join(home, '.gitconfig'), '[user]\nname = user\nemail = user@example.com\n');
  const env = { PATH: [bin, '/usr/bin', '/bin'].join(path.delimiter), HOME: home, TMPDIR: tmp };
  const call = (...line) => execFileSync(line[0], line.slice(1).map(String), { cwd: checkout, env }).toString().trim();
  const git = (...args) => call('git', ...args);
  git('init', '--quiet', '--initial-branch', 'main');
  git('commit', '--allow-empty', '--message', 'Start');
  const github = FakeGitHub.create(path.join(folder, 'github'), checkout);
  const { server, env: toServer } = await serve(github);
  Object.assign(env, toServer, program ? {} : github.standIn(env.PATH));
  const t2a = (...args) => JSON.parse(call('t2a', ...args, '--json')).data;
  t2a('init');

  const printed = [];
  /** Starts t2a without blocking the server. `ended` resolves to its exit code, or to the signal that ended it. */
  function start(...args) {
    const child = spawn('t2a', args.map(String), { cwd: checkout, env, timeout: PATIENCE_MS });
    const at = printed.push(`$ t2a ${args.join(' ')}\n`) - 1;
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => {
        printed[at] += text;
      });
    return { child, ended: new Promise((resolve) => child.on('close', (code, signal) => resolve(signal ?? code))) };
  }
  const runner = (...flags) => ['run', '--pr', '--check', 'true', ...flags, '--', agent];

  return {
    ...{ env, github, server, checkout, folder, pauseFile, printed, git, t2a, start, runner },
    run: async (...flags) => assert.equal(await start(...runner(...flags)).ended, 0),
    task: (id = 1) => t2a('task', 'show', id),
    /** What the agent was given at each of its starts on this task. */
    briefs: (id = 1) =>
      readdirSync(briefs)
        .filter((name) => name.startsWith(`${id}-`))
        .sort()
        .map((name) => readFileSync(path.join(briefs, name), 'utf8')),
  };
}
