// The agent's commands beside their nearest equivalents in Taskwarrior (`task`) and Backlog.md (`backlog`), which
// must be on the PATH. Every tool gets the same tasks.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { contentOf, inChains, makeBoard, titleOf } from './boards.mjs';
import { interleave, report, run, scratch, t2a } from './measure.mjs';

const BOARDS = [
  { size: 100, shape: 'chains' },
  { size: 1000, shape: 'chains' },
  { size: 10_000, shape: 'chains', least: 15 },
  // Dependencies are what slows Taskwarrior. Backlog.md, which takes seconds either way, is left out.
  { size: 10_000, shape: 'flat', without: 'Backlog.md' },
];
const ROUNDS = 3;

const tasksOf = ({ size, shape }) =>
  Array.from({ length: size }, (_, index) => ({ id: index + 1, ...(shape === 'chains' && inChains(index + 1, size)) }));

/**
 * Each returns its commands. One takes the number of a ready task, and returns its milliseconds. The peers have no
 * atomic `next`, so theirs lists one task and starts another; and no lease, so a note stands for the heartbeat.
 */
const TOOLS = {
  t2a({ size, shape }) {
    const db = makeBoard(size, shape);
    const call = (...args) => t2a(db, ['task', ...args.map(String), '--json']).ms;
    return {
      ready: () => call('ready', '--limit', 20),
      next: () => call('next'),
      claim: (id) => call('claim', id),
      heartbeat: (id) => call('heartbeat', id),
      show: (id) => call('show', id),
      done: (id) => call('done', id),
      add: () => call('add', 'One more'),
    };
  },

  Taskwarrior(board) {
    const folder = mkdtempSync(path.join(scratch, 'taskwarrior-'));
    const env = { TASKDATA: folder, TASKRC: path.join(folder, 'rc') };
    writeFileSync(env.TASKRC, 'confirmation=off\nverbose=nothing\nhooks=off\nrecurrence=off\n');
    const uuid = (id) => `00000000-0000-4000-8000-${String(id).padStart(12, '0')}`;
    const entry = '20200101T000000Z';
    const tasks = tasksOf(board).map(({ id, done, waitsOn }) => ({
      ...{ uuid: uuid(id), entry, description: titleOf(id), annotations: [{ entry, description: contentOf(id) }] },
      ...(done ? { status: 'completed', end: entry } : { status: 'pending' }),
      ...(waitsOn && { depends: [uuid(waitsOn)] }),
    }));
    run('task', ['import', '-'], { env, input: JSON.stringify(tasks) });
    const call = (...args) => run('task', args.map(String), { env }).ms;
    let notes = 0;
    return {
      ready: () => call('ready', 'limit:20'),
      next: (id) => call('ready', 'limit:1') + call(uuid(id + 25), 'start'),
      claim: (id) => call(uuid(id), 'start'),
      heartbeat: (id) => call(uuid(id), 'annotate', `Alive ${++notes}`),
      show: (id) => call(uuid(id), 'export'),
      done: (id) => call(uuid(id), 'done'),
      add: () => call('add', 'One more'),
    };
  },

  'Backlog.md'(board) {
    const cwd = mkdtempSync(path.join(scratch, 'backlog-'));
    const tasks = path.join(cwd, 'backlog', 'tasks');
    run('git', ['init', '--quiet'], { cwd });
    run('backlog', ['init', 'bench', '--defaults', '--integration-mode', 'none'], { cwd });
    for (const key of ['remoteOperations', 'checkActiveBranches'])
      run('backlog', ['config', 'set', key, 'false'], { cwd });
    mkdirSync(tasks, { recursive: true });
    for (const { id, done, waitsOn } of tasksOf(board)) {
      const head = [
        `id: TASK-${id}`,
        `title: '${titleOf(id)}'`,
        `status: ${done ? 'Done' : 'To Do'}`,
        `dependencies: [${waitsOn ? `TASK-${waitsOn}` : ''}]`,
        "created_date: '2020-01-01'",
      ].join('\n');
      writeFileSync(
        path.join(tasks, `task-${id} - Task.md`),
        `---\n${head}\n---\n\n## Description\n\n${contentOf(id)}\n`,
      );
    }
    const call = (...args) => run('backlog', ['task', ...args.map(String), '--plain'], { cwd }).ms;
    const claim = (id) => call('edit', id, '--status', 'In Progress', '--assignee', 'bench');
    return {
      ready: () => call('list', '--ready', '--limit', 20),
      next: (id) => call('list', '--ready', '--limit', 1) + claim(id + 25),
      claim,
      heartbeat: (id) => call('edit', id, '--append-notes', 'Alive'),
      show: (id) => call('view', id),
      done: (id) => call('edit', id, '--status', 'Done'),
      add: () => call('create', 'One more'),
    };
  },
};

function versionOf(program) {
  try {
    return run(program, ['--version']).stdout.toString().trim();
  } catch {
    throw new Error(`\`${program}\` is not on the PATH: see "Against other tools" in docs/performance.md.`);
  }
}

export default async function peers() {
  console.log(
    `  Taskwarrior ${versionOf('task')}, Backlog.md ${versionOf('backlog')}; ms for ${Object.keys(TOOLS).join(' / ')}`,
  );
  for (const board of BOARDS) {
    const { size, shape, least, without } = board;
    const tools = Object.entries(TOOLS).flatMap(([tool, prepare]) =>
      tool === without ? [] : [[tool, prepare(board)]],
    );
    const commands = Object.keys(tools[0][1]);
    // The first task of a chain, from beyond where `next` will reach.
    const readyTask = (round) => (size * 55) / 100 + 1 + round * 5;
    const cases = commands.flatMap((command) =>
      tools.map(([tool, calls]) => [`${tool} ${command}`, (round) => calls[command](readyTask(round))]),
    );
    const ms = await interleave(Object.fromEntries(cases), ROUNDS);
    for (const command of commands) {
      const times = tools.map(([tool]) => ms[`${tool} ${command}`]);
      const [own, ...others] = times;
      const note = times.map((time) => time.toFixed(0)).join(' / ');
      const name = `${shape}, ${size.toLocaleString('en')}: ${command}, against the fastest peer`;
      report(name, Math.min(...others) / own, '× as fast', { least, note });
    }
  }
}
