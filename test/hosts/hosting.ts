import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { latestRun } from '../../src/core/index.ts';
import { running } from '../run/running.ts';
import { tempFolder } from '../support/board.ts';
import type { RunOptions } from '../support/cli.ts';
import { CLEAN_GIT } from '../support/repository.ts';

export const HOST_NAMES = ['claude', 'codex', 'gemini', 'opencode'] as const;

/** A folder to use as the whole PATH, so that no agent program of this machine can be found. It has node and these programs. */
export function folderWith(programs: string[]) {
  const bin = tempFolder();
  symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const name of programs)
    symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), path.join(bin, name));
  return bin;
}

/** A folder that holds only the stand-in hosts, node, sh and git. */
export function standInHosts() {
  const bin = folderWith(['sh', 'git']);
  const standIn = readFileSync(path.join(import.meta.dirname, 'stand-in.cjs'), 'utf8');
  for (const name of HOST_NAMES)
    writeFileSync(path.join(bin, name), `#!${process.execPath}\n${standIn}`, { mode: 0o755 });
  return bin;
}

/** A board, with that folder as the whole PATH. */
export function hosting(...titles: string[]) {
  const board = running(...titles);
  const { cli, read, session } = board;
  const bin = standInHosts();
  const env = { ...CLEAN_GIT, PATH: bin };
  const linesOf = (text: string) =>
    text
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    ...board,
    bin,
    env,
    /** Each list of steps is played by one start of the host. */
    async play(host: string, plays: unknown[][], flags: string[] = [], options: RunOptions = {}) {
      writeFileSync(path.join(cli.home, 'plays.json'), JSON.stringify(plays));
      const args = ['run', '--json', '--once', '--backoff', '0s', '--with', host, ...flags];
      const { exit, stdout } = await cli.text(args, { ...options, env: { ...env, ...options.env } });
      return { exit, error: linesOf(stdout).at(-1).error, stdout };
    },
    starts: () => linesOf(read('starts.jsonl')),
    reminders: () => linesOf(read('reminders.jsonl')),
    lastRun: (id = 1) => latestRun(session, { id }).run,
  };
}

/** Each host's lines for a conversation in which the agent runs `make`, and then says `text`. */
export const FINISHED = {
  claude: (text: string, cost = 0.25) => [
    { type: 'system', subtype: 'init', session_id: 'talk-1' },
    { type: 'assistant', message: { content: [{ type: 'tool_use', name: 'Bash', input: { command: 'make' } }] } },
    { type: 'user', message: { content: [{ type: 'tool_result', content: 'built' }] } },
    { type: 'assistant', message: { content: [{ type: 'text', text }] } },
    {
      ...{ type: 'result', is_error: false, result: text, total_cost_usd: cost },
      usage: { input_tokens: 70, cache_read_input_tokens: 30, output_tokens: 10 },
    },
  ],
  codex: (text: string, tokens = 100) => [
    { type: 'thread.started', thread_id: 'talk-1' },
    { type: 'item.started', item: { type: 'command_execution', command: 'make' } },
    { type: 'item.completed', item: { type: 'command_execution', command: 'make', aggregated_output: 'built\n' } },
    { type: 'item.completed', item: { type: 'agent_message', text } },
    { type: 'turn.completed', usage: { input_tokens: tokens, cached_input_tokens: 30, output_tokens: tokens / 10 } },
  ],
  gemini: (text: string) => [
    { type: 'init', session_id: 'talk-1' },
    { type: 'message', role: 'user', content: 'The brief' },
    { type: 'tool_use', tool_name: 'run_shell_command', parameters: { command: 'make' } },
    { type: 'tool_result', status: 'success', output: 'built' },
    ...[text.slice(0, 3), text.slice(3)].map((content) => ({
      type: 'message',
      role: 'assistant',
      content,
      delta: true,
    })),
    { type: 'result', status: 'success', stats: { input_tokens: 100, output_tokens: 10 } },
  ],
  opencode(text: string) {
    const step = { type: 'step_finish', part: { tokens: { input: 35, output: 5, cache: { read: 15 } }, cost: 0.125 } };
    return [
      { type: 'step_start', sessionID: 'talk-1' },
      { type: 'tool_use', part: { tool: 'bash', state: { input: { command: 'make' }, output: 'built' } } },
      step,
      { type: 'text', part: { text } },
      step,
    ];
  },
};

/** Each host's way of ending when the model answers with an error. */
export const FAILED = {
  claude: (status: number, result: string) => [
    { type: 'result', subtype: 'success', is_error: true, api_error_status: status, result },
    { exit: 1 },
  ],
  codex: (status: number, text: string) => [
    { type: 'turn.failed', error: { message: `unexpected status ${status}: ${text}` } },
    { exit: 1 },
  ],
  gemini: (status: number, message: string) => [
    { type: 'result', status: 'error', error: { message } },
    { exit: status % 256 },
  ],
  opencode: (statusCode: number, message: string) => [
    { type: 'error', error: { data: { statusCode, message } } },
    { exit: 1 },
  ],
};
