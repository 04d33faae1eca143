/** Which lines of a task's log go into its brief. A line's text is read only when there may be room for it. */

import type { LogKind, LogLine } from '../../../base/model.ts';
import type { Room } from '../../../base/text/room.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { isInstruction } from '../../history/instructions.ts';
import { findLogLine, logLineBytes } from '../../history/log-rows.ts';
import { isMessage } from '../../history/messages.ts';

interface Entry {
  id: number;
  kind: LogKind;
  bytes: number;
  waiting: 0 | 1;
}

const NEWEST_LINES = 30;
/**
 * More lines than any brief has room for. Older lines than these are considered only if they are messages or
 * instructions.
 */
const MOST_LINES = 50_000;

const ENTRIES = `SELECT id, kind, octet_length(content) AS bytes,
  kind IN ('message', 'edit') AND delivered_at IS NULL AS waiting FROM task_tracks WHERE task_id = ? ORDER BY id DESC`;

export class BriefLog {
  readonly #db: Sql;
  readonly #taskId: number;
  readonly #room: Room;
  /** Newest first. */
  readonly #entries: Entry[] = [];
  readonly #kept = new Map<number, LogLine>();
  #total = 0;

  constructor(db: Sql, taskId: number, room: Room) {
    this.#db = db;
    this.#taskId = taskId;
    this.#room = room;
    for (const entry of db.each<Entry>(ENTRIES, taskId)) {
      if (this.#total++ < MOST_LINES || entry.waiting || isMessage(entry) || isInstruction(entry))
        this.#entries.push(entry);
    }
  }

  /** In the order that they were sent. */
  keepUndelivered(): void {
    this.#keepWhileRoom(this.#entries.filter(({ waiting }) => waiting).reverse());
  }

  /** The latest instruction of each kind, the newest lines, and then earlier messages. */
  keepFirstChoice(): void {
    const instructions = this.#entries.filter(isInstruction).reverse();
    const latest = new Map(instructions.map((entry) => [entry.kind, entry]));
    for (const entry of [...latest.values(), ...this.#entries.slice(0, NEWEST_LINES)]) this.#keep(entry);
    this.#keepWhileRoom(this.#entries.filter(isMessage));
  }

  keepOlder(): void {
    this.#keepWhileRoom(this.#entries);
  }

  /** Oldest first. */
  get lines(): LogLine[] {
    return [...this.#kept.values()].sort((a, b) => a.id - b.id);
  }

  get leftOut(): { tracks: number; messages: number } {
    const unread = this.#entries.filter((entry) => entry.waiting && isMessage(entry) && !this.#kept.has(entry.id));
    return { tracks: this.#total - this.#kept.size, messages: unread.length };
  }

  #keepWhileRoom(entries: readonly Entry[]): void {
    for (const entry of entries) if (!this.#keep(entry)) return;
  }

  #keep({ id, bytes }: Entry): boolean {
    if (this.#kept.has(id)) return true;
    const line = bytes <= this.#room.left && findLogLine(this.#db, this.#taskId, id);
    if (!line || !this.#room.take(logLineBytes(line))) return false;
    this.#kept.set(id, line);
    return true;
  }
}
