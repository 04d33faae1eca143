// Exporting a year of work, and importing it again.
import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { report, scratch, t2a, withPeak } from './measure.mjs';
import { yearBoard } from './year.mjs';

const lastEvents = (db) => String(t2a(db, ['events', '--json']).stdout);
const seconds = ({ ms }) => `${(ms / 1000).toFixed(0)} s`;

export function roundTrip() {
  const [file, copy] = [path.join(scratch, 'year.jsonl'), path.join(scratch, 'imported-year.db')];
  const exported = withPeak(yearBoard(), ['export', '--all-projects', '--out', file]);
  const size = `${(statSync(file).size / 1e6).toFixed(0)} MB`;
  report('exporting the year', exported.mb, 'MB', { most: 200, note: `${size} in ${seconds(exported)}` });
  const imported = withPeak(copy, ['import', file]);
  if (lastEvents(copy) !== lastEvents(yearBoard())) throw new Error('The imported year ends in other events');
  report('importing that export', imported.mb, 'MB', { most: 400, note: seconds(imported) });
  for (const one of [file, copy]) rmSync(one);
}
