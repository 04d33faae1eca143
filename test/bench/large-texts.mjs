// Reading a board whose 600 tasks hold 1 MiB each.
import { closeSync, openSync, rmSync } from 'node:fs';
import os from 'node:os';
import { makeBoard } from './boards.mjs';
import { peakMb, report } from './measure.mjs';

const LINES = ['task ready --json', 'task list', 'report', 'report --json'];

export default function largeTexts() {
  const db = makeBoard(600, 'large');
  const nowhere = openSync(os.devNull, 'w');
  for (const line of LINES) {
    const mb = peakMb(db, line.split(' '), { stdio: ['ignore', nowhere, 'pipe'] });
    report(`${line}, 600 tasks of 1 MiB`, mb, 'MB', { most: 300 });
  }
  closeSync(nowhere);
  rmSync(db);
}
