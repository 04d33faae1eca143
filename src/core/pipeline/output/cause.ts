/** Which line of a failed command's output says why it failed. */
import { plainLine, plainText } from '../../base/text/plain.ts';

/** Best first: a test runner's mark for a failed test, an error with its message, and any mention of failure. */
const CAUSE_PATTERNS = [
  /^(not ok\b|FAIL(ED)?\b|--- FAIL|[✖✗×●] (?!failing tests|Console$|Test suite failed))/,
  /\w*(error|exception|panic|fatal)\b( \[\w+\]|\S*):/i,
  /\b(fail|error|not found|denied)/i,
];
/** What npm and make print around every script, and counts that say only how many. */
const NOISE = /^(> |npm (ERR!|error|warn|notice)|make(\[\d+\])?: (\*\*\*|Entering|Leaving)|[#ℹ] \w+ [\d.]+$)/;
/** A test that passed, or is allowed to fail, may have any words in its name. */
const PASSED = /^(ok \d|[✔✓√▶] |# Subtest: )|# (TODO|SKIP)\b/;
/** The mark of a whole test file says only where. A failed test, or the error that stopped the file, says why. */
const WHOLE_FILE = /^(not ok \d+ -|FAIL|✖) +\S+\.[cm]?[jt]sx?( +[[(].*)?$/;

/** The line that best explains the failure, or the last line if no pattern matches. */
export function causeOf(output: string): string {
  const lines = plainText(output)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && ![NOISE, PASSED, WHOLE_FILE].some((pattern) => pattern.test(line)));
  const [telling] = CAUSE_PATTERNS.flatMap((pattern) => lines.find((line) => pattern.test(line)) ?? []);
  // TAP's comment mark and a test's duration would only push the cause off a card.
  const cause = (telling ?? lines.at(-1) ?? '').replace(/^# | \(?[\d.]+ ?ms\)?$/g, '');
  return plainLine(cause, 200);
}
