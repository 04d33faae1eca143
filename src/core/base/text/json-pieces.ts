import { plainJson } from './plain.ts';

/** Yields the same text as `plainJson`, one list item at a time, because the whole may be too long for one string. */
export function* jsonPieces(value: unknown): Generator<string> {
  let separator = '';
  if (Array.isArray(value)) {
    yield '[';
    for (const item of value) {
      yield separator + plainJson(item ?? null);
      separator = ',';
    }
    yield ']';
  } else if (value instanceof Object && value.constructor === Object) {
    yield '{';
    for (const [key, member] of Object.entries(value)) {
      if (member === undefined) continue;
      yield `${separator}${plainJson(key)}:`;
      yield* jsonPieces(member);
      separator = ',';
    }
    yield '}';
  } else yield plainJson(value);
}
