import type { LandingEvent } from '../../core/index.ts';
import { plainLine, whyHeld } from '../../core/index.ts';
import type { Screen } from '../shell/output/screen.ts';
import * as say from './wording.ts';

const COLOURS = { landed: 'green', returned: 'red', held: 'yellow', proposed: 'cyan' } as const;

/** One line for what became of a task in the queue. */
function outcomeLine(
  { translate, paint }: Screen,
  outcome: Extract<LandingEvent, { id: number }>,
  dryRun: boolean,
): string {
  const { id, title } = outcome;
  const word = paint[COLOURS[outcome.event]](translate((dryRun ? say.WOULD : say.OUTCOMES)[outcome.event]));
  const lead = `${word} #${id} ${plainLine(title, 200)}`;
  const into =
    outcome.event === 'landed' && outcome.pushed_to ? `${outcome.into} → ${outcome.pushed_to}` : outcome.into;
  if (outcome.event === 'proposed') return `${lead} ${paint.dim(plainLine(outcome.url))}`;
  if (outcome.event === 'landed')
    return `${lead} ${paint.dim(`(${[plainLine(into), outcome.commit?.slice(0, 8)].filter(Boolean).join(' ')})`)}`;
  return `${lead}: ${translate(outcome.event === 'held' ? whyHeld(outcome.reason, outcome.detail) : say.whyReturned(outcome))}`;
}

export function landingLine(screen: Screen, event: LandingEvent, dryRun = false): string {
  const { translate, paint } = screen;
  switch (event.event) {
    case 'setup':
      return paint.dim(translate(say.setupFound(event.line)));
    case 'remembered':
      return paint.dim(translate(say.checkRemembered(event.check)));
    case 'flake':
      return paint.yellow(translate(say.flaked(event.task_id, event.cause)));
    case 'caution':
      return paint.yellow(plainLine(event.message));
    default:
      return outcomeLine(screen, event, dryRun);
  }
}
