/** Telling a limit, an outage, an empty account and a bad key from an agent program's other errors. */
import type { Limit } from './command.ts';
import type { AgentError } from './program.ts';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** An HTTP status in prose, as in "last status: 429", "API Error: 529" or a quoted body's `"code": 503`. */
const STATUS = /(?:\bstatus(?: code)?:?|API Error:|"code\\*":) ?([45]\d\d)\b/i;
const NO_CREDIT = anyOf(
  /credit balance is too low|out of (usage )?credits|insufficient[ _](balance|credits?|funds|quota)/,
  /hit your spend cap|credits are depleted|quota exceeded\. check your plan/,
);
const LIMIT = anyOf(
  /too many requests|\b(rate|usage)[ _]limit|hit your \w* ?limit|out of extra usage/,
  /exhausted your .{0,20}(quota|capacity)|quota exceeded/,
);
const OUTAGE = anyOf(
  /overloaded|\bat capacity|capacity is unavailable|no capacity available|experiencing high (demand|load)/,
  /service (is )?(currently |temporarily )?unavailable|bad gateway|internal server error/,
  /(unable to|cannot) connect|connection (error|failed|refused)|error sending request|fetch failed|request timed out/,
  // An answer that the model itself cut short, as its content filter does, is the task's own trouble.
  /stream disconnected before completion(?!: incomplete response)/,
  /\b(ECONNREFUSED|ECONNRESET|ENOTFOUND|ENETUNREACH|EAI_AGAIN|ETIMEDOUT)\b/,
);
const BAD_KEY = /(invalid|incorrect) api key|api key not valid|not logged in|please run \/login/i;
const RESET_TIME = /try again at (?:([a-z]{3,9} \d{1,2})(?:st|nd|rd|th)?, (\d{4}),? )?(\d{1,2}):(\d\d)\s?([AP])M/i;

/** Only an agent program's own error is read this way. An agent may well write about rate limits. */
export function kindOfError(error: AgentError): Limit['kind'] | 'other' {
  const { text } = error;
  const status = error.status ?? Number(STATUS.exec(text)?.[1]);
  if (status === 402) return 'no credit';
  // Some services answer an account with no credit with a 429. If the error names a reset time, the credit comes back
  // by itself.
  if (NO_CREDIT.test(text)) return error.resetAt || RESET_TIME.test(text) ? 'limit' : 'no credit';
  if (status === 429) return 'limit';
  if (status === 401 || BAD_KEY.test(text)) return 'bad key';
  if (LIMIT.test(text)) return 'limit';
  // Any other 4xx is about the request, whatever words it quotes.
  return status >= 500 || (!(status >= 400) && OUTAGE.test(text)) ? 'outage' : 'other';
}

/** The end of the minute that the text names, by this machine's clock. Without a date, it is the next such minute. */
export function resetTimeIn(text: string, now: number): number | null {
  const [, day, year, hour, minute, half] = RESET_TIME.exec(text) ?? [];
  if (!half) return null;
  const time = new Date(day ? `${day}, ${year}` : now);
  time.setHours((Number(hour) % 12) + (half.toUpperCase() === 'P' ? 12 : 0), Number(minute) + 1, 0, 0);
  if (!day && time.getTime() <= now) time.setDate(time.getDate() + 1);
  return time.getTime() > now ? time.getTime() : null;
}
