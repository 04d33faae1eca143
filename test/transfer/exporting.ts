import { write } from '../../src/core/db/transaction.ts';
import { openExport } from '../../src/core/index.ts';
import { applySnapshot } from '../../src/core/transfer/snapshot/apply.ts';
import { readSnapshot } from '../../src/core/transfer/snapshot/read.ts';

export function exported(board, scope: object = { allProjects: true }) {
  const { chunks, close } = openExport(board.as('person'), scope);
  try {
    return [...chunks].join('');
  } finally {
    close();
  }
}

export function imported(board, text: string, options = {}) {
  const snapshot = readSnapshot({ name: 'board.jsonl', text });
  return write(board.as('person'), (tx) => applySnapshot(tx, snapshot, options));
}
