import { describeEvent, type LogKind, logText, type Phrase, shortName, type TaskDetail } from '../../../core/index.ts';
import { safeLine } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';

const TRACK_TONES: Partial<Record<LogKind, Role>> = {
  fail: 'danger',
  reject: 'danger',
  refused: 'danger',
  lapse: 'warning',
  block: 'warning',
  done: 'success',
  approve: 'success',
};

export interface Entry {
  time: number;
  actor: string;
  /** The raw text, which must go through `safeText` or `safeLine` before it is shown. */
  words: string;
  tone: Role | undefined;
}

/** Capitalises an event's text, so that it matches the log lines around it. */
const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** The log and the history together, oldest first. */
export function entriesOf({ tracks, history }: TaskDetail, translate: (phrase: Phrase) => string): Entry[] {
  const actors = [...new Set([...history, ...tracks].map(({ actor }) => actor))];
  const entry = (time: number, actor: string, words: string, tone: Role | undefined): Entry => ({
    time,
    actor: safeLine(shortName(actor, actors)),
    words,
    tone,
  });
  return [
    ...history.map((event) => entry(event.ts, event.actor, capitalised(translate(describeEvent(event))), 'muted')),
    ...tracks.map((track) => entry(track.created_at, track.actor, translate(logText(track)), TRACK_TONES[track.kind])),
  ].sort((a, b) => a.time - b.time);
}
