/** Each failed attempt logs its whole output. A reader needs that once, and only the cause of the others. */
import type { LogLine } from '../../base/model.ts';
import { logDetail } from './wording.ts';

const isFailure = ({ kind }: LogLine): boolean => kind === 'fail' || kind === 'return';

/**
 * Cuts every failure to its first line, except the latest, and a return that no work has answered yet. Those are cut too
 * if they are `shownElsewhere`.
 */
export function withShortFailures(log: readonly LogLine[], shownElsewhere = ''): LogLine[] {
  const latest = log.findLast(isFailure);
  const unanswered = log.findLast(({ kind }) => kind === 'return' || kind === 'done' || kind === 'submit');
  return log.map((line) => {
    const whole = !isFailure(line) || ((line === latest || line === unanswered) && logDetail(line) !== shownElsewhere);
    return whole ? line : { ...line, content: line.content.trimEnd().replace(/\r?\n.*/s, ' …') };
  });
}
