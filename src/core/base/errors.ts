import { type Hint, hint, step } from './text/hint.ts';
import { type Language, type Phrase, phrase, type Wording } from './text/phrase.ts';

export const EXIT_CODES = {
  NOT_FOUND: 1,
  INVALID_STATUS: 1,
  DEP_NOT_READY: 1,
  INVALID_DEP: 1,
  EXISTS: 1,
  UNREAD: 1,
  NOT_ALLOWED: 1,
  BUSY: 1,
  STORAGE: 1,
  UNHEALTHY: 1,
  REMOTE: 1,
  RUN_FAILED: 1,
  LAND_FAILED: 1,
  ERROR: 1,
  NO_TASK: 2,
  CONFLICT: 3,
  USAGE: 4,
  UNKNOWN_RESOURCE: 4,
  UNKNOWN_ACTION: 4,
  TOO_LARGE: 4,
  CONFIRM_REQUIRED: 5,
} as const;
export type ErrorCode = keyof typeof EXIT_CODES;

export type ErrorDetails = Record<string, unknown>;

export interface ErrorDocument {
  ok: false;
  error: { code: ErrorCode; message: string; details?: ErrorDetails };
  hint?: string;
}

export class T2aError extends Error {
  override readonly name = 'T2aError';
  readonly code: ErrorCode;
  readonly wording: Wording;
  readonly details: ErrorDetails | undefined;

  constructor(code: ErrorCode, wording: Wording, details?: ErrorDetails) {
    super(wording.message.en);
    this.code = code;
    this.wording = wording;
    this.details = details;
  }

  /** The same error, saying where in a file or batch it happened. */
  at(place: Phrase | string, details?: ErrorDetails): T2aError {
    const { message } = this.wording;
    const { en, zh } = typeof place === 'string' ? phrase(place, place) : place;
    const placed = phrase(`${en}: ${message.en}`, `${zh}：${message.zh}`);
    return new T2aError(
      this.code,
      { ...this.wording, message: placed },
      details ? { ...this.details, ...details } : this.details,
    );
  }
}

/** Checks the name rather than using `instanceof`, because each face is bundled with its own copy of the class. */
export function isT2aError(error: unknown, code?: ErrorCode): error is T2aError {
  return error instanceof Error && error.name === 'T2aError' && (!code || (error as T2aError).code === code);
}

/** Runs `work`. If it throws a `T2aError`, the message gains `place`, such as a line of a file. */
export function about<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw isT2aError(error) ? error.at(place) : error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of an error from Node or SQLite, or "". */
export function systemCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function asT2aError(error: unknown): T2aError {
  if (isT2aError(error)) return error;
  return new T2aError('ERROR', {
    message: phrase(`Unexpected error: ${messageOf(error)}`, `意外错误：${messageOf(error)}`),
    hint: hint(
      'Run {0}, or repeat with T2A_DEBUG=1 to see where it happened.',
      '请运行 {0}，或设置 T2A_DEBUG=1 后重试以查看出错位置。',
      step('doctor'),
    ),
  });
}

export function errorDocument(
  error: unknown,
  language: Language,
  show = (shown: Hint): string => shown[language],
): ErrorDocument {
  const { code, wording, details } = asT2aError(error);
  return {
    ok: false,
    error: { code, message: wording.message[language], ...(details && { details }) },
    ...(wording.hint && { hint: show(wording.hint) }),
  };
}
