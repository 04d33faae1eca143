/** Says what is happening in the demo. It reads the board's events, so it tells only of what has really happened. */
import { type Event, listEvents, overview, type Phrase, SECOND_MS, type Session } from '../../core/index.ts';
import * as say from './wording.ts';

type Sight = keyof typeof say.SIGHTS;

/** What the board shows above its footer. */
interface Caption {
  title: Phrase;
  sights: { name: Phrase; seen: boolean }[];
  line: Phrase;
}

/** Events come in bursts, so each sentence stays for long enough to be read. */
const READING_MS = 4 * SECOND_MS;

export class Narrator {
  readonly #session: Session;
  readonly #seen = new Set<Sight>();
  /** The tasks that came back from the landing queue with a conflict. */
  readonly #conflicted = new Set<number>();
  readonly #untold: { line: Phrase; sight?: Sight }[] = [{ line: say.OPENING }];
  #lastEvent = 0;
  #shownUntil = 0;
  #caption: Caption | undefined;
  #hasEnded = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The same object is returned until there is something new to say. */
  caption(): Caption {
    for (const event of listEvents(this.#session, { after: this.#lastEvent }).items) {
      this.#lastEvent = event.id;
      this.#note(event);
    }
    const now = this.#session.clock();
    if (this.#caption && (this.#hasEnded || now < this.#shownUntil)) return this.#caption;
    const next = this.#untold.shift();
    if (next) this.#shownUntil = now + READING_MS;
    if (next?.sight) this.#seen.add(next.sight);
    const line = next?.line ?? this.#idleLine();
    return this.#caption?.line === line ? this.#caption : this.#show(line);
  }

  /** The runner has ended, and printed `why`. */
  interrupt(why: string): void {
    this.#hasEnded = true;
    this.#show(say.runnerEnded(why));
  }

  #show(line: Phrase): Caption {
    const sights = Object.entries(say.SIGHTS).map(([key, name]) => ({ name, seen: this.#seen.has(key as Sight) }));
    this.#caption = { title: say.TITLE, sights, line };
    return this.#caption;
  }

  #note({ kind, task_id: id, actor, data: { after } }: Event): void {
    if (id === null) return;
    const once = (sight: Sight, line: Phrase): void => {
      if (!this.#seen.has(sight) && !this.#untold.some((one) => one.sight === sight))
        this.#untold.push({ line, sight });
    };
    if (actor === this.#session.caller) {
      const line = say.replyTo(kind, id);
      if (!line) return;
      // The viewer is waiting to see what their key did.
      this.#untold.unshift({ line });
      this.#shownUntil = 0;
    } else if (kind === 'task.block') once('question', say.asks(id));
    else if (Array.isArray(after?.doubts) && after.doubts.length > 0) once('doubt', say.caught(id));
    else if (kind === 'task.approve') once('review', say.reviewed(id));
    else if (kind === 'task.return' && after?.returned === 'conflict') {
      this.#conflicted.add(id);
      this.#untold.push({ line: say.conflicts(id) });
    } else if (kind === 'task.land') {
      if (this.#conflicted.delete(id)) once('conflict', say.settled(id));
      else if (this.#seen.has('landing')) this.#untold.push({ line: say.landed(id) });
      else once('landing', say.landed(id));
    }
  }

  /** What to say while nothing new happens. */
  #idleLine(): Phrase {
    const { counts, needs_person } = overview(this.#session, {});
    const waiting = (status: string): boolean => needs_person.some((task) => task.status === status);
    if (waiting('blocked')) return say.YOUR_ANSWER;
    if (waiting('review')) return say.YOUR_REVIEW;
    return counts.todo + counts.doing + counts.review > 0 ? say.WORKING : say.FINISHED;
  }
}
