// What t2a costs an agent's host: a hook's time, the runner's memory, and room in the model's context.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { makeBoard } from './boards.mjs';
import { BIN, median, medianRatio, report, sample, scratch, t2a, withPeak } from './measure.mjs';
import { startServer } from './server.mjs';

const KB = 1024;
const CHATTY_HOST = path.join(import.meta.dirname, 'chatty-host.cjs');
const CHATTY_ACP = path.join(import.meta.dirname, 'chatty-acp.cjs');

export default async function agents() {
  await quietHook();
  longStream();
  acp();
  await toolLists();
  fullestBrief();
}

/** The hook that follows every tool call, for an agent that holds a task. */
async function quietHook() {
  const db = makeBoard(100_000, 'chains');
  const { id } = JSON.parse(t2a(db, ['task', 'next', '--json']).stdout).data;
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', session_id: 'bench', tool_name: 'Read' });
  const call = () => t2a(db, ['hook', 'claude'], { input });
  const hook = () => {
    const { ms, stdout } = call();
    assert.equal(String(stdout), '');
    return ms;
  };
  const times = await sample({ hook }, 40);
  // A hook that fails is silent too, so it has to show that it was reading this board.
  t2a(db, ['task', 'tell', String(id), 'Keep the refunds'], { env: { T2A_AGENT: 'person' } });
  assert.match(String(call().stdout), /Keep the refunds/);
  const note = `${median(times.hook).toFixed(0)} ms; the aim is 1.5 ×`;
  report('a hook with nothing to say, 100,000 tasks', medianRatio(times.hook, times.baseline), '× node', {
    most: 2,
    note,
  });
}

function longStream() {
  const bin = path.join(scratch, 'bin');
  mkdirSync(bin);
  writeFileSync(path.join(bin, 'claude'), `#!${process.execPath}\nrequire(${JSON.stringify(CHATTY_HOST)});`, {
    mode: 0o755,
  });
  // Only the stand-in is on the PATH, so that a real Claude Code can never be started.
  readGigabyte("the runner's peak memory, reading a 1 GB stream", 'claude', { PATH: bin });
}

export function acp() {
  readGigabyte("the runner's peak memory, reading 1 GB over ACP", `acp:"${process.execPath}" "${CHATTY_ACP}"`);
}

function readGigabyte(title, agent, variables = {}) {
  const db = makeBoard(1);
  const env = { ...variables, STREAM_BYTES: String(KB ** 3) };
  const { mb, ms } = withPeak(db, ['run', '--with', agent, '--once', '--trust-exit'], { env });
  assert.equal(JSON.parse(t2a(db, ['task', 'show', '1', '--json']).stdout).data.result, 'The end of the stream');
  report(title, mb, 'MB', {
    most: 150,
    note: `${(ms / 1000).toFixed(1)} s`,
  });
}

async function toolLists() {
  const db = makeBoard(1);
  for (const [set, most, aim] of [
    ['all', 16, 14],
    ['loop', 6, 4],
  ]) {
    const server = await startServer(db, 'bench', [BIN, 'mcp', '--tools', set]);
    const bytes = Buffer.byteLength(JSON.stringify(await server.tools()));
    await server.close();
    report(`the tool list, with --tools ${set}`, bytes / KB, 'KB', { most, note: `the aim is ${aim} KB` });
  }
}

/** A long title and more messages than fit, in characters of three bytes each. */
function fullestBrief() {
  const db = makeBoard(1);
  t2a(db, ['task', 'add', '退款'.repeat(500)]);
  t2a(db, ['task', 'claim', '2']);
  for (let count = 0; count < 20; count++) {
    t2a(db, ['task', 'tell', '2', '保留'.repeat(25)], { env: { T2A_AGENT: 'person' } });
  }
  const { stdout } = t2a(db, ['brief']);
  assert.match(String(stdout), /退款.*保留/s);
  report('t2a brief, with more to say than fits', stdout.length / KB, 'KB', { most: 2 });
}
