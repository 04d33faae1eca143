// A dry run works on a private copy of the board, so its cost follows the board's size.
import { report, withPeak } from './measure.mjs';
import { yearBoard } from './year.mjs';

export default function dryRun() {
  const { ms, mb } = withPeak(yearBoard(), ['task', 'remove', '1,2', '--dry-run']);
  report("a dry run on that year's board", ms / 1000, 's');
  report('its memory', mb, 'MB', { most: 200 });
}
