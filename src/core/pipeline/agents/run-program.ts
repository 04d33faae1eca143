/** Starting a host on one task, and saying what came of it. */
import { causeOf, type Exit, firstLine, shellWord, T2aError, type Usage } from '../../index.ts';
import { type Attempt, type CommandEnd, runCommand, TRY_LATER, withoutEcho } from './own-command.ts';
import { kindOfError, resetTimeIn } from './errors.ts';
import type { Host, HostError } from './program.ts';
import { HOSTS, type HostName } from './index.ts';
import { requestFor } from './request.ts';
import { HostStream, isConversationId } from './transcript.ts';
import * as say from './wording.ts';

/** What this run alone has spent. A total below the earlier one shows that the host began counting again. */
function ownUsage(host: Host, reported: Usage, earlier: Usage | undefined): Usage {
  const own = (key: keyof Usage, scale: number): number | null => {
    const total = reported[key];
    const before = host.runningTotals.includes(key) ? (earlier?.[key] ?? 0) : 0;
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

async function start(name: HostName, attempt: Attempt, stream: HostStream, resume: string | undefined): Promise<Exit> {
  const { context, capture, launch, taken } = attempt;
  const t2a = [process.execPath, context.t2aPath].map(shellWord).join(' ');
  try {
    const { args, env } = HOSTS[name].commandLine({ ...requestFor(context, launch.env), resume });
    return await runCommand({
      ...launch,
      ...{ command: [name, ...args], taskId: taken.brief.id, typedIn: context.cwd },
      env: { ...launch.env, ...env },
      prompt: name === 'codex' ? `${attempt.prompt}\n${say.fullCommand(t2a)[context.language]}\n` : attempt.prompt,
      onOutput: (from, text) => (from === 'stdout' ? stream.add(text) : capture.add(from, text)),
    });
  } finally {
    stream.end();
  }
}

function endOf(
  name: HostName,
  { capture, prompt, taken, context }: Attempt,
  stream: HostStream,
  exit: Exit,
): CommandEnd {
  const host: Host = HOSTS[name];
  const stderr = withoutEcho(capture.takeEnds().stderr, prompt);
  const end = { exit, result: stream.lastMessage, failed: false, cause: '', output: '' };
  if (exit.how === 0 && !stream.error) {
    if (stream.refusals.size === 0) return end;
    return { ...end, question: say.refused(taken.brief.id, host, [...stream.refusals])[context.language] };
  }
  // A host that stops before its agent starts gives its error on stderr. Later on, that may be a tool's output.
  const error: HostError = stream.error ?? { kind: 'error', text: stream.worked ? '' : causeOf(stderr) };
  const cause = firstLine(error.text, 200) || causeOf(stderr);
  const failure = { ...end, failed: true, cause, output: stream.error?.text || stderr };
  const kind = kindOfError({ ...error, status: error.status ?? host.exitStatuses?.[exit.how] ?? null });
  if (kind === 'limit' || exit.how === TRY_LATER)
    return { ...failure, limit: { resetAt: error.resetAt ?? resetTimeIn(error.text, Date.now()) } };
  const fault = kind === 'key' ? say.badKey(name, host, cause) : host.missingStep?.(exit.how, stderr);
  return fault ? { ...failure, fault: new T2aError('RUN_FAILED', fault) } : failure;
}

export async function runHost(
  name: HostName,
  attempt: Attempt,
  resume = attempt.taken.conversation,
): Promise<CommandEnd> {
  const { capture, context, launch } = attempt;
  const earlier = resume && isConversationId(resume.id) ? resume : undefined;
  const stream = new HostStream(HOSTS[name], capture);
  const end = endOf(name, attempt, stream, await start(name, attempt, stream, earlier?.id));
  const wasCutShort = end.limit || end.fault || end.exit.timedOut || launch.stop.aborted;
  if (earlier && end.failed && !stream.worked && !wasCutShort) {
    capture.note(`${say.STARTING_AFRESH[context.language]}\n`);
    return runHost(name, attempt, null);
  }
  const conversation = stream.conversation ?? earlier?.id ?? null;
  return { ...end, conversation, usage: ownUsage(HOSTS[name], stream.usage, earlier?.usage) };
}
