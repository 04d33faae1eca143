import type { LandingEvent, Task } from '../../core/index.ts';
import { plainLine, requestInShort, whyHeld } from '../../core/index.ts';
import type { Screen } from '../shell/output/screen.ts';
import { PULL_REQUESTS } from '../shell/output/wording.ts';
import * as say from './wording.ts';

const COLOURS = { landed: 'green', returned: 'red', held: 'yellow', proposed: 'cyan' } as const;

/** A task's id, and its title unless that was left out. */
export const taskLabel = ({ id, title }: Pick<Task, 'id' | 'title'>, width = 200): string =>
  `#${id} ${plainLine(title, width)}`.trimEnd();

/** One line for what became of a task in the queue. */
function outcomeLine(
  { translate, paint }: Screen,
  outcome: Extract<LandingEvent, { id: number }>,
  dryRun: boolean,
): string {
  const isUpdate = outcome.event === 'proposed' && outcome.updated;
  const did = isUpdate ? say.UPDATED : (dryRun ? say.WOULD : say.OUTCOMES)[outcome.event];
  const word = paint[COLOURS[outcome.event]](translate(outcome.inReview ? say.ifApproved(did) : did));
  const lead = `${word} ${taskLabel(outcome)}`;
  const into =
    outcome.event === 'landed' && outcome.pushed_to ? `${outcome.into} → ${outcome.pushed_to}` : outcome.into;
  if (outcome.event === 'proposed') return `${lead} ${paint.dim(plainLine(outcome.url))}`;
  if (outcome.event === 'landed')
    return `${lead} ${paint.dim(`(${[plainLine(into), outcome.commit?.slice(0, 8)].filter(Boolean).join(' ')})`)}`;
  return `${lead}: ${translate(outcome.event === 'held' ? whyHeld(outcome.reason, outcome.detail) : say.whyReturned(outcome))}`;
}

/** The open pull requests under a heading, each with its address, which is never cut. It is "" if there are none. */
export function requestLines({ translate, paint }: Screen, tasks: readonly Task[]): string {
  const lines = tasks.flatMap((task) => [
    `  ${taskLabel(task, 60)}: ${translate(requestInShort(task) ?? PULL_REQUESTS)}`,
    `    ${paint.dim(plainLine(task.pr_url ?? ''))}`,
  ]);
  return lines.length > 0 ? [paint.bold(translate(PULL_REQUESTS)), ...lines].join('\n') : '';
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
