import { type LandingOutcome, plainLine, type Task, whyHeld } from '../../core/index.ts';
import type { Screen } from '../shell/output/screen.ts';
import * as say from './wording.ts';

const COLOURS = { landed: 'green', returned: 'red', held: 'yellow' } as const;

/** One line for what became of a task in the queue. */
export function outcomeLine(
  { translate, paint }: Screen,
  outcome: LandingOutcome,
  { id, title }: Pick<Task, 'id' | 'title'>,
  into: string,
  dryRun = false,
): string {
  const word = paint[COLOURS[outcome.event]](translate((dryRun ? say.WOULD : say.OUTCOMES)[outcome.event]));
  const lead = `${word} #${id} ${plainLine(title, 200)}`;
  if (outcome.event === 'landed')
    return `${lead} ${paint.dim(`(${[plainLine(into), outcome.commit?.slice(0, 8)].filter(Boolean).join(' ')})`)}`;
  return `${lead}: ${translate(outcome.event === 'held' ? whyHeld(outcome.reason, outcome.detail) : say.whyReturned(outcome))}`;
}
