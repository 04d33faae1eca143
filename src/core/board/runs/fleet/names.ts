/** The random code in the names of a runner and its workers, and those names as a person reads them. */

/**
 * Matches a name that contains a runner's code. The code starts with letter, digit, letter, digit, so that an ordinary
 * word in a name is not mistaken for one.
 */
const CODED_NAME = /^(.+)-([a-z]\d[a-z]\d[a-z\d]{4})(-\d+)?$/;

/** Host names and process ids repeat among containers, so a runner is told apart by 36 random bits. */
export function runnerCode(randomBelow: (limit: number) => number): string {
  const [letter, digit] = [(): number => 10 + randomBelow(26), (): number => randomBelow(10)];
  const rest = Array.from({ length: 4 }, () => randomBelow(36));
  return [letter(), digit(), letter(), digit(), ...rest].map((value) => value.toString(36)).join('');
}

/**
 * `claude-k3f9x2ab-2` as `claude-2`. If `among` has the names of several runners that would then read the same, enough
 * of the code stays to tell them apart, as in `claude-k3-2`. Any other name is returned as it is.
 */
export function shortName(name: string, among: readonly (string | null)[] = []): string {
  const [, stem, code, number = ''] = CODED_NAME.exec(name) ?? [];
  if (!stem || !code) return name;
  const rivals = among.flatMap((other) => {
    const [, otherStem, otherCode] = CODED_NAME.exec(other ?? '') ?? [];
    // A reviewer's name does not say which runner it belongs to, so any runner may have one like it.
    return otherCode && (otherStem === stem || stem.endsWith('-reviewer')) ? otherCode : [];
  });
  if (new Set(rivals).size < 2) return stem + number;
  let length = 2;
  while (rivals.some((other) => other !== code && other.startsWith(code.slice(0, length)))) length++;
  return `${stem}-${code.slice(0, length)}${number}`;
}
