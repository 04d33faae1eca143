import { makeBoard } from './boards.mjs';
import { interleave, peakMb, report, t2a } from './measure.mjs';

export default async function claim() {
  const db = makeBoard(10_000);
  const claimOne = (id, ...flags) => t2a(db, ['task', 'claim', String(id), ...flags]).ms;
  const ms = await interleave(
    { json: (round) => claimOne(round + 1, '--json'), text: (round) => claimOne(round + 101) },
    40,
  );
  report('task claim --json, 10,000 tasks', ms.json / ms.baseline, '× node', {
    most: 2.5,
    note: `${ms.json.toFixed(1)} ms`,
  });
  report('task claim, as text', ms.text / ms.baseline, '× node', { most: 2.5, note: `${ms.text.toFixed(1)} ms` });
  report('its peak memory', peakMb(db, ['task', 'claim', '1000', '--json']), 'MB', { most: 80 });
}
