// What a year of use, and very large boards, cost in time, memory and disk.

import { statSync } from 'node:fs';
import dryRun from './dry-run.mjs';
import largeTexts from './large-texts.mjs';
import { manyLinks } from './links.mjs';
import { report } from './measure.mjs';
import pruning from './prune.mjs';
import { roundTrip } from './round-trip.mjs';
import { yearBoard } from './year.mjs';

export default async function longUse() {
  report('a year of four workers', statSync(yearBoard()).size / 1e6, 'MB');
  dryRun();
  largeTexts();
  await pruning();
  roundTrip();
  manyLinks();
}
