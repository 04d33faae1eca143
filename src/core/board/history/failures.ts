/** Each failed attempt logs its whole output. A reader needs that once, and only the cause of the others. */
import type { LogLine } from '../../base/model.ts';
import { logDetail } from './wording.ts';

const isFailure = ({ kind }: LogLine): boolean => kind === 'fail' || kind === 'return';

/** Cuts every failure except the latest to its first line. The latest is cut too if it is `shownElsewhere`. */
export function withShortFailures(log: readonly LogLine[], shownElsewhere = ''): LogLine[] {
  const latest = log.findLast(isFailure);
  return log.map((line) => {
    const whole = !isFailure(line) || (line === latest && logDetail(line) !== shownElsewhere);
    return whole ? line : { ...line, content: line.content.trimEnd().replace(/\r?\n.*/s, ' …') };
  });
}
