import { saveTask } from './changes.ts';
import { touched } from './claim-rows.ts';
import { getTask } from './db/rows.ts';
import { read, write } from './db/transaction.ts';
import { parseRequiredText } from './input.ts';
import type { Page, TaskRef, Track } from './model.ts';
import { type Paging, paged } from './paging.ts';
import type { Session } from './session.ts';
import { plainLine } from './text/plain.ts';
import { addTrack, countTracks, selectTracks } from './track-rows.ts';
import type { TaskInput } from './transition.ts';

/** Anyone may log on any task. */
export function logOnTask(session: Session, input: TaskInput & { content: string | undefined }): Track {
  const content = parseRequiredText(input.content, 'log line');
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    const track = addTrack(tx, task.id, 'note', content);
    saveTask(tx, task, touched(tx, task, input.claim), 'task.log', {
      note: plainLine(content, 200),
      track_id: track.id,
    });
    return track;
  });
}

export function listTracks(session: Session, input: Paging & { id: TaskRef }): Page<Track> {
  return read(session, ({ db }) => {
    const { id } = getTask(db, input.id);
    return paged(
      input,
      (limit, offset) => selectTracks(db, id, limit, offset),
      () => countTracks(db, id),
    );
  });
}
