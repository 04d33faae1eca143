/** Starts a known agent program on one task, and says what came of it. */

import { accessSync, constants, mkdtempSync, rmSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { T2aError } from '../../base/errors.ts';
import type { Usage } from '../../base/model.ts';
import type { Exit } from '../../base/system/launch.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { firstLine } from '../../base/text/plain.ts';
import type { Conversation } from '../../board/runs/conversation.ts';
import { UNKNOWN_USAGE } from '../../board/runs/usage.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { causeOf } from '../output/cause.ts';
import type { AcpProgram } from './acp/turn.ts';
import type { AgentContext, AgentEnd, AgentTurn } from './command.ts';
import { startCommand, TRY_LATER, withoutEcho } from './command.ts';
import { kindOfError, resetTimeIn } from './errors.ts';
import { totalUsage } from './fields.ts';
import { ordinaryWork } from './ordinary-work.ts';
import type { AgentError, BoundLauncher, HowToRead, RunnableProgram, StartRequest } from './program.ts';
import { sandboxFor } from './sandbox/index.ts';
import { IN_SANDBOX } from './sandbox/wording.ts';
import { isConversationId, Transcript } from './transcript.ts';
import { trustFor } from './trust.ts';
import { idleLimit, watched } from './watch.ts';
import * as say from './wording.ts';

/** A program whose output t2a can follow. */
export type FollowedProgram = RunnableProgram | AcpProgram;

type ProgramTurn = AgentTurn & Pick<StartRequest, 'extra'>;

/**
 * An agent program may merge our MCP server entry with one in the repository's settings. An empty value counts as
 * unset, so these clear any board that the other entry names.
 */
const NO_BOARD = { T2A_DB: '', T2A_REMOTE: '', T2A_REMOTE_DB: '' };
/** With XDG_RUNTIME_DIR, the server of a remote board finds the ssh connection that the runner has open. */
const FORWARDED_VARIABLES = [
  'T2A_TASK_ID',
  'T2A_CLAIM',
  'T2A_AGENT',
  'T2A_PROJECT',
  'T2A_CONFIG',
  'T2A_MASK_FILE',
  'T2A_PLAN_FILE',
  'XDG_RUNTIME_DIR',
];

/** Agent programs judge each command of a line by itself. A line with quotes is not split, since they may hide an operator. */
function commandsIn(check: string | undefined): string[] {
  if (!check) return [];
  const parts = /['"`\\]/.test(check) ? [] : check.split(/&&|\|\|?|[;\n]/);
  return [...new Set([check, ...parts].map((part) => part.trim()).filter(Boolean))];
}

/** The checkout that holds the repository, unless the repository is bare. */
export const mainCheckoutOf = ({ place }: { place: { path: string } }): string | undefined =>
  path.basename(place.path) === '.git' ? path.dirname(place.path) : undefined;

function requestFor(
  { client, settings, t2aPath, git, sharedRepository }: AgentContext,
  { env, cwd }: AgentTurn['options'],
): Omit<StartRequest, 'resume' | 'extra'> {
  const worker = Object.fromEntries(FORWARDED_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  const checks = commandsIn(settings.check);
  const clone = git && path.resolve(cwd, path.relative(git.repository.subfolder, ''));
  return {
    server: { command: process.execPath, args: [t2aPath, 'mcp'], env: { ...NO_BOARD, ...client.childEnv, ...worker } },
    checkout: git?.repository.root,
    mainCheckout: git && mainCheckoutOf(git.repository),
    subfolder: git?.repository.subfolder ?? '',
    cwd,
    sharedGitFolder: sharedRepository?.gitFolder,
    checks,
    ordinary: ordinaryWork({ cwd, clone, checks }),
    env,
  };
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function isOnPath(name: string, env: Environment): boolean {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (env.PATH ?? '').split(path.delimiter).some((folder) => isExecutable(path.join(folder, file)));
}

export function checkInstalled(program: RunnableProgram, env: Environment): void {
  if (!isOnPath(program.name, env)) throw new T2aError('RUN_FAILED', say.notInstalled(program));
}

/** What this run alone has spent. A total below the earlier one shows that the program began counting again. */
function ownUsage({ runningTotals }: HowToRead, reported: Usage, earlier: Usage | undefined): Usage {
  const own = (key: keyof Usage, scale: number): number | null => {
    const total = reported[key];
    const before = runningTotals.includes(key) ? (earlier?.[key] ?? 0) : 0;
    if (total === null) return null;
    const spent = Math.round((total - before) * scale) / scale;
    return spent >= 0 ? Math.abs(spent) : Math.round(total * scale) / scale;
  };
  return {
    input_tokens: own('input_tokens', 1),
    output_tokens: own('output_tokens', 1),
    cost_usd: own('cost_usd', 1e6),
  };
}

/**
 * The warnings that each runner has given already. The key is the runner's client, because that is what all its runs
 * share.
 */
const warnings = new WeakMap<AgentContext['client'], Set<string>>();

function warnOnce({ context, taskId, options }: AgentTurn, warning: Phrase): void {
  const message = warning[context.language];
  const said = warnings.get(context.client) ?? new Set();
  if (said.has(message)) return;
  warnings.set(context.client, said.add(message));
  if (taskId === null) context.emit({ event: 'caution', message });
  else context.emit({ event: 'warning', worker: options.env.T2A_AGENT ?? '', task_id: taskId, message });
}

async function start(
  program: FollowedProgram,
  turn: ProgramTurn,
  transcript: Transcript,
  resume: string | undefined,
): Promise<Exit> {
  const { context, capture, options } = turn;
  let scratch: string | undefined;
  try {
    const asked = { ...requestFor(context, options), resume, extra: turn.extra };
    const trust = trustFor(path.basename(program.name), asked);
    const notice = program.run.withoutSandbox?.(asked);
    if (notice) warnOnce(turn, notice);
    scratch = program.run.permit && mkdtempSync(path.join(os.tmpdir(), 't2a-permits-'));
    const launch: BoundLauncher = async (helper) => {
      await context.launch({ ...helper, stop: options.stop, onOutput() {} });
      options.stop.throwIfAborted();
    };
    const permits = scratch ? await program.run.permit?.(asked, scratch, launch) : undefined;
    if ('converse' in program) {
      const env = { ...options.env, ...permits?.env, ...trust.env };
      return await program.converse({ ...turn, options: { ...options, env } }, transcript, asked);
    }
    const { name, run } = program;
    const request = { ...asked, ...permits, env: { ...asked.env, ...permits?.env } };
    const sandbox = await sandboxFor(name, { ...request, extra: [...trust.args, ...request.extra] });
    if (sandbox.notice) warnOnce(turn, sandbox.notice);
    transcript.refusalsIn = sandbox.refusalsIn;
    const { args, env } = run.commandLine({ ...request, extra: sandbox.args });
    const prompt =
      sandbox.isShellSandboxed && turn.taskId !== null
        ? `${turn.prompt}\n${IN_SANDBOX[context.language]}\n`
        : turn.prompt;
    const exit = await startCommand(
      [name, ...args],
      {
        ...turn,
        prompt,
        options: { ...options, env: { ...options.env, ...permits?.env, ...trust.env, ...sandbox.env, ...env } },
      },
      (from, text) => (from === 'stdout' ? transcript.add(text) : capture.add(from, text)),
    );
    transcript.record((await sandbox.finish?.(transcript.conversation)) ?? []);
    return exit;
  } finally {
    transcript.end();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

function endOf(
  program: FollowedProgram,
  { capture, prompt, taskId, context }: AgentTurn,
  transcript: Transcript,
  exit: Exit,
): AgentEnd {
  const { run } = program;
  const stderr = withoutEcho(capture.takeEnds().stderr, prompt);
  const end = { exit, result: transcript.lastMessage, failed: false, cause: '', output: '' };
  if (exit.how === 0 && !transcript.error) {
    if (transcript.refusals.size === 0) return end;
    return { ...end, question: say.refused(taskId, program, [...transcript.refusals])[context.language] };
  }
  // A program that stops before its agent starts gives its error on stderr. Later on, stderr may be a tool's output.
  const error: AgentError = transcript.error ?? { kind: 'error', text: transcript.worked ? '' : causeOf(stderr) };
  const cause = firstLine(error.text, 200) || causeOf(stderr);
  const failure = { ...end, failed: true, cause, output: transcript.error?.text || stderr };
  const kind = kindOfError({ ...error, status: error.status ?? run.exitStatuses?.[exit.how] ?? null });
  const resetAt = error.resetAt ?? resetTimeIn(error.text, context.clock.now());
  if (kind !== 'bad key' && kind !== 'other') return { ...failure, limit: { kind, resetAt } };
  if (exit.how === TRY_LATER) return { ...failure, limit: { kind: 'limit', resetAt } };
  const fault = kind === 'bad key' ? say.badKey(program, cause) : run.missingStep?.(exit.how, stderr);
  if (!fault) return failure;
  return {
    ...failure,
    fault: new T2aError('RUN_FAILED', fault),
    ...(kind === 'bad key' && { limit: { kind, resetAt: null } }),
  };
}

/** The arguments that hold the program to its share of the budget. A cap that the user gave it stands instead. */
function capFor({ capFlag }: HowToRead, { runBudget, extra }: ProgramTurn): string[] {
  const isOwnCap = extra.some((word) => word.split('=')[0] === capFlag);
  return capFlag && !isOwnCap && runBudget && Number.isFinite(runBudget.leftUsd)
    ? [capFlag, String(runBudget.leftUsd)]
    : [];
}

async function takeTurn(
  program: FollowedProgram,
  turn: ProgramTurn,
  earlier: Conversation | undefined,
): Promise<AgentEnd & { worked: boolean }> {
  const transcript = new Transcript(program.run, turn.capture, turn.context.mask, turn.hear);
  const cap = capFor(program.run, turn);
  const options = { ...turn.options, stopSignal: program.run.stopSignal };
  const exit = await start(program, { ...turn, options, extra: [...cap, ...turn.extra] }, transcript, earlier?.id);
  return {
    ...endOf(program, turn, transcript, exit),
    overBudget: cap.length > 0 && transcript.error?.isCap === true,
    conversation: transcript.conversation ?? earlier?.id ?? null,
    usage: ownUsage(program.run, transcript.usage, earlier?.usage),
    statedUsage: transcript.usage,
    edited: [...transcript.edited],
    worked: transcript.worked,
  };
}

/** Carries on the conversation `resume`, or starts a new one if the program cannot. */
export async function runProgram(
  program: FollowedProgram,
  turn: ProgramTurn,
  resume: Conversation | null,
): Promise<AgentEnd> {
  const { capture, context, options } = turn;
  const earlier = resume && isConversationId(resume.id) ? resume : undefined;
  const end = await takeTurn(program, turn, earlier);
  const wasCutShort = end.limit || end.overBudget || end.fault || end.exit.timedOut || options.stop.aborted;
  if (!earlier || !end.failed || end.worked || wasCutShort) return end;
  capture.note(`${say.STARTING_AFRESH[context.language]}\n`);
  return takeTurn(program, turn, undefined);
}

/**
 * Gives the agent one more turn in the conversation that ended as `first`, and says what came of both. If this turn
 * fails, the first ending stands, since the work may well be complete.
 */
export async function followUp(program: FollowedProgram, turn: ProgramTurn, first: AgentEnd): Promise<AgentEnd> {
  const { conversation: id, statedUsage = UNKNOWN_USAGE, edited = [] } = first;
  if (!id || turn.runBudget?.leftUsd === 0) return first;
  const resume = { id, usage: statedUsage };
  const second = await watched(turn, { idleMs: idleLimit(turn), resume }, (one) =>
    takeTurn(program, { ...turn, ...one }, resume),
  );
  return {
    ...first,
    ...(!second.failed && { ...second, result: [first.result, second.result].filter(Boolean).join('\n\n') }),
    usage: totalUsage(first.usage, second.usage),
    edited: [...edited, ...(second.edited ?? [])],
  };
}
