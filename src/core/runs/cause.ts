/** Which line of a failed command's output says why it failed. */
import { plainLine } from '../text/plain.ts';

/** Best first: a test runner's mark for a failed test, an error with its message, and any mention of failure. */
const TELLING = [
  /^(not ok\b|FAIL(ED)?\b|--- FAIL|[✖✗×●] (?!failing tests))/,
  /\w*(error|exception|panic|fatal)\b\S*:/i,
  /\b(fail|error|not found|denied)/i,
];
/** What npm and make print around every script, and counts that say only how many. */
const NOISE = /^(> |npm (ERR!|error|warn|notice)|make(\[\d+\])?: (\*\*\*|Entering|Leaving)|[#ℹ] \w+ [\d.]+$)/;

/** Failing those, it is the last line. */
export function causeOf(output: string): string {
  const lines = output
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !NOISE.test(line));
  const [telling] = TELLING.flatMap((pattern) => lines.find((line) => pattern.test(line)) ?? []);
  return plainLine(telling ?? lines.at(-1) ?? '', 200);
}
