import { write } from '../../src/core/board/transaction.ts';
import { applySnapshot } from '../../src/core/data/transfer/snapshot/apply.ts';
import { SnapshotReader } from '../../src/core/data/transfer/snapshot/read.ts';
import { openExport } from '../../src/core/index.ts';

export function exported(board, scope: object = { allProjects: true }) {
  const { chunks, close } = openExport(board.as('person'), scope);
  try {
    return [...chunks].join('');
  } finally {
    close();
  }
}

export function withSnapshot(text: string, use = (_snapshot) => undefined) {
  const reader = new SnapshotReader('board.jsonl');
  try {
    reader.add(Buffer.from(text));
    return use(reader.end().snapshot);
  } finally {
    reader.close();
  }
}

export function imported(board, text: string, options = {}) {
  return withSnapshot(text, (snapshot) => write(board.as('person'), (tx) => applySnapshot(tx, snapshot, options)));
}
