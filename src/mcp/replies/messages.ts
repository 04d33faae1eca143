/** Messages for the holder, as the text of one item in a reply. */
import { type Hint, type Language, type LogLine, logDetail, messageHeading } from '../../core/index.ts';
import * as say from '../wording.ts';
import { leading } from './shorten.ts';

/** The messages of one reply share `ALL_BYTES`, but each keeps at least `LEAST_BYTES`, so that it can be understood. */
const [ALL_BYTES, LEAST_BYTES] = [8000, 400];

export function messagesText(lines: readonly LogLine[], language: Language, show: (hint: Hint) => string): string {
  const bytes = Math.max(Math.floor(ALL_BYTES / lines.length), LEAST_BYTES);
  const texts = lines.map((line) => {
    const heading = messageHeading(line)[language];
    if (line.kind !== 'message') return heading;
    const whole = logDetail(line);
    const kept = leading(whole, bytes);
    // The text is indented, so that it cannot pass for a message from someone else.
    const rest = kept === whole ? '' : `…\n${show(say.restOfMessage(line.task_id, line.id))}`;
    return `${heading}\n${kept.replace(/^/gm, '  ')}${rest}`;
  });
  return texts.join('\n');
}
