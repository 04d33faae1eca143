import { readSync } from 'node:fs';
import {
  type CallerBrief,
  type HookEvent,
  type HookedProgram,
  hookedPrograms,
  isRecord,
  pause,
  plainJson,
  programNamed,
  runHook,
  showHint,
  systemCode,
  wantsDebug,
} from '../core/index.ts';
import { briefLines, fitsBrief, messageLines, nextStep } from './brief/text.ts';
import { REMINDER } from './brief/wording.ts';
import { Option, type Output, T2aCommand, type Usage } from './shell/index.ts';
import { isTerminal } from './shell/stdio.ts';

type NamedEvent = HookEvent & { name: string };

/** Reads the descriptor itself, since setting up `process.stdin` would make a hook slower than other commands. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      const size = readSync(0, chunk);
      if (size === 0) return Buffer.concat(chunks).toString();
      chunks.push(chunk.subarray(0, size));
    } catch (error) {
      if (systemCode(error) !== 'EAGAIN') throw error;
      await pause(2);
    }
  }
}

/** Undefined for an event that t2a does not act on. */
async function readEvent(program: HookedProgram): Promise<NamedEvent | undefined> {
  if (isTerminal('stdin')) return undefined;
  const raw = await readInput();
  const input: unknown = JSON.parse(raw);
  if (!isRecord(input)) return undefined;
  const { hook_event_name, session_id: conversation, source, reason, stop_hook_active, agent_id } = input;
  const [name, moment] = Object.entries(program.hooks.moments).find(([known]) => known === hook_event_name) ?? [];
  if (!name || !moment || typeof conversation !== 'string' || !conversation) return undefined;
  const cause = String(source ?? reason ?? '');
  return { program, name, moment, conversation, cause, listening: !stop_hook_active && !agent_id, raw };
}

function answerTo({ name, moment }: NamedEvent, brief: CallerBrief, { language, showStep }: Output): object {
  const next = showHint(nextStep(brief), language, showStep);
  const whole = [briefLines(brief, language), next];
  if (moment === 'stop') return { decision: 'block', reason: [...whole, REMINDER[language]].join('\n') };
  const lines = moment === 'start' ? whole : [...messageLines(brief, language), ...(brief.unread.length ? [next] : [])];
  return { hookSpecificOutput: { hookEventName: name, additionalContext: lines.join('\n') } };
}

export default class HookCommand extends T2aCommand {
  static override usage: Usage = {
    description: "Answer an agent host's hook: claude, codex, gemini or opencode",
    details:
      "`t2a setup` installs it. It reads the hook's JSON on stdin, prints nothing when there is nothing to say, " +
      'and exits 0 whatever state the board is in.',
    examples: [['What Claude Code runs', 't2a hook claude']],
  };

  host = Option.String({ name: 'program' });

  protected async respond(): Promise<undefined> {
    const { invocation, output } = this.context;
    const program = programNamed(hookedPrograms(), this.host, 'host');
    try {
      const event = await readEvent(program);
      // Opening an ssh link after every tool call would slow the agent down.
      if (!event || invocation.remote) return;
      const fits = fitsBrief(output.language, output.showStep);
      const brief = runHook(this.workspace, event, { agent: invocation.globals.agent, fits });
      if (brief) await output.write(`${plainJson(answerTo(event, brief, output))}\n`);
    } catch (error) {
      // A fault must not interrupt the host. The agent's own next call reports it.
      if (wantsDebug(process.env)) console.error(error);
    }
  }
}
