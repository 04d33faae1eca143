import { join } from 'node:path';
import { expect, it } from 'vitest';
import { withConnection } from '../../src/core/store/database/native.ts';
import type { Sql } from '../../src/core/store/database/sql.ts';
import { tempFolder } from '../support/board.ts';
import { soundBoard } from '../support/scenes.ts';

const flushes = (db: Sql) => ({
  commit: db.value('PRAGMA fullfsync'),
  checkpoint: db.value('PRAGMA checkpoint_fullfsync'),
});

it('asks macOS to flush the drive at every commit and checkpoint, of a board or any other file', () => {
  expect(flushes(soundBoard().ann.store.database('write'))).toEqual({ commit: 1, checkpoint: 1 });
  expect(withConnection(join(tempFolder(), 'new.db'), {}, flushes)).toEqual({ commit: 1, checkpoint: 1 });
});
