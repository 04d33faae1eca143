/**
 * Each failed attempt logs its whole output. A reader needs the latest output in full, and only the cause of the
 * earlier failures.
 */
import type { LogLine } from '../../base/model.ts';
import { logDetail } from './wording.ts';

const isFailure = ({ kind }: LogLine): boolean => kind === 'fail' || kind === 'return';

/**
 * Cuts each failure in the log to its first line. Two stay whole: the latest failure, and the lander's last return if
 * no work has been handed in since. Even those are cut if their text equals `shownElsewhere`.
 */
export function withShortFailures(log: readonly LogLine[], shownElsewhere = ''): LogLine[] {
  const latest = log.findLast(isFailure);
  const unanswered = log.findLast(({ kind }) => kind === 'return' || kind === 'done' || kind === 'submit');
  return log.map((line) => {
    const whole = !isFailure(line) || ((line === latest || line === unanswered) && logDetail(line) !== shownElsewhere);
    return whole ? line : { ...line, content: line.content.trimEnd().replace(/\r?\n.*/s, ' …') };
  });
}
