/** The JSON that a host gives a hook, and the JSON that it takes back. */

import { readSync } from 'node:fs';
import type { HookedProgram } from '../../core/index.ts';
import { type CallerBrief, type HookEvent, isRecord, pause, showHint, systemCode } from '../../core/index.ts';
import { briefLines, messageLines, nextStep } from '../brief/text.ts';
import { REMINDER } from '../brief/wording.ts';
import type { Output } from '../shell/index.ts';
import { isTerminal } from '../shell/stdio.ts';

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
export async function readEvent(program: HookedProgram): Promise<NamedEvent | undefined> {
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

export function answerTo({ name, moment }: NamedEvent, brief: CallerBrief, { language, showStep }: Output): object {
  const next = showHint(nextStep(brief), language, showStep);
  const whole = [briefLines(brief, language), next];
  if (moment === 'stop') return { decision: 'block', reason: [...whole, REMINDER[language]].join('\n') };
  const lines = moment === 'start' ? whole : [...messageLines(brief, language), ...(brief.unread.length ? [next] : [])];
  return { hookSpecificOutput: { hookEventName: name, additionalContext: lines.join('\n') } };
}
