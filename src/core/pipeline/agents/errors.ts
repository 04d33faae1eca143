/** Telling a limit and a bad key from an agent program's other errors. */
import type { Limit } from './command.ts';
import type { AgentError } from './program.ts';

const LIMIT =
  /status:? 429\b|too many requests|\b(rate|usage)[ _]limit|hit your \w* ?limit|exhausted your .{0,20}quota|quota exceeded/i;
const BAD_KEY = /status:? 401\b|(invalid|incorrect) api key|api key not valid|not logged in|please run \/login/i;
const CLOCK_TIME = /try again at (\d{1,2}):(\d\d) ?([AP])M/i;

/** Only an agent program's own error is read this way. An agent may well write about rate limits. */
export function kindOfError({ status, text }: AgentError): Limit['kind'] | 'key' | 'other' {
  if (status === 429) return 'limit';
  if (status === 401 || BAD_KEY.test(text)) return 'key';
  return LIMIT.test(text) ? 'limit' : 'other';
}

/** The end of the next minute at which this machine's clock shows the time that the text names. */
export function resetTimeIn(text: string, now: number): number | null {
  const [, hour, minute, half] = CLOCK_TIME.exec(text) ?? [];
  if (!half) return null;
  const time = new Date(now);
  time.setHours((Number(hour) % 12) + (half.toUpperCase() === 'P' ? 12 : 0), Number(minute) + 1, 0, 0);
  if (time.getTime() <= now) time.setDate(time.getDate() + 1);
  return time.getTime();
}
