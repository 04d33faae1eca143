import fc from 'fast-check';
import { isT2aError } from '../../src/core/index.ts';

/** `T2A_FUZZ=20` runs twenty times as many cases, and `T2A_SEED` picks other ones. */
export const rounds = (count: number) => ({
  numRuns: count * Number(process.env.T2A_FUZZ ?? 1),
  seed: Number(process.env.T2A_SEED ?? 1),
});
export const PATIENCE = { timeout: 600_000 };

export const HOSTILE = '=1+1 # $(touch pwned)\x1b[31m\x1b]0;t\x07\x9b2J\x7f\u202e\u2066\0\ud800 needle';
/** Anything that can steer a terminal or reorder a line. */
export const STEERING = /[^\P{Cc}\n\t]|\p{Bidi_Control}/u;

const PIECES = [
  ...['', ' ', '\n', '\r', '\t', '\0', '\x1b', '\x1b[', '\x1b]', '\x9b', '\u202e', '\ud800', '\u0301', '中', '🧑‍🚀'],
  ...'0 1 2 -1 1.5 1e999 99999999999999999999 #1 T-ABCDEF 30m 999999999d none todo done high'.split(' '),
  ...'- -- = , " \' \\ % * [ ] { } @ label: null __proto__ constructor toString'.split(' '),
];
export const piece = fc.constantFrom(...PIECES, HOSTILE);
export const text = fc.oneof(
  { weight: 3, arbitrary: piece },
  fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join('')),
  fc.string({ unit: 'binary' }),
);

/** Lets a refusal pass, and nothing unexpected. */
export function refusing(call: () => unknown) {
  try {
    return call();
  } catch (error) {
    if (!isT2aError(error) || ['ERROR', 'STORAGE'].includes(error.code)) throw error;
  }
}
