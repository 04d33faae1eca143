// The commands that look across a board of 100,000 tasks.
import { makeBoard } from './boards.mjs';
import { interleave, report, t2a, withPeak } from './measure.mjs';

const SIZE = 100_000;

export default async function reads() {
  // One chain: task 1 waits on all the others, and the last waits on none.
  const db = makeBoard(SIZE, 'worst');
  const timed = (...args) => t2a(db, [...args.map(String), '--json']).ms;
  const added = () => JSON.parse(t2a(db, ['task', 'add', 'One more', '--json']).stdout).data.id;
  const cases = {
    'search, one match': () => timed('task', 'search', 'case', 77777),
    'search, no match, in Chinese': () => timed('task', 'search', '登录'),
    'search, no match, in Russian': () => timed('task', 'search', 'привет'),
    'search, all match, --limit 20': () => timed('task', 'search', 'refunds', '--limit', 20),
    status: () => timed('status'),
    'events --task': () => timed('events', '--task', SIZE / 2),
    'dep add, after the chain': () => timed('task', 'dep', 'add', added(), '--on', 1),
    'dep add, before the chain': () => timed('task', 'dep', 'add', SIZE, '--on', added()),
  };
  const ms = await interleave(cases, 9);
  for (const name of Object.keys(cases))
    report(name, ms[name] / ms.baseline, '× node', { most: 6, note: `${ms[name].toFixed(0)} ms` });

  const tenth = makeBoard(SIZE / 10, 'worst');
  for (const line of ['task list --json', 'export']) {
    const [small, large] = [tenth, db].map((board) => withPeak(board, line.split(' ')));
    const note = `${(large.ms / 1000).toFixed(1)} s for ${Math.round(large.stdout.length / 1e6)} MB`;
    report(`${line}, ten times the tasks`, large.ms / small.ms, '× the time', { most: 12, note });
    report(`${line}, peak memory`, large.mb, 'MB', { most: 200 });
  }
}
