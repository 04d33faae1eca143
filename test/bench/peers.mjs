// The agent's commands beside their nearest equivalents in Taskwarrior (`task`) and Backlog.md (`backlog`), which
// must be on the PATH. Every tool gets the same flat list of tasks.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { contentOf, makeBoard, titleOf } from './boards.mjs';
import { interleave, report, run, scratch, t2a } from './measure.mjs';

const SIZES = [100, 1000, 10_000];
const ROUNDS = 5;

const numbers = (size) => Array.from({ length: size }, (_, index) => index + 1);

/** Each returns its commands. One takes the number of a task that is still open, and returns its milliseconds. */
const TOOLS = {
  t2a(size) {
    const db = makeBoard(size);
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

  Taskwarrior(size) {
    const folder = mkdtempSync(path.join(scratch, 'taskwarrior-'));
    const env = { TASKDATA: folder, TASKRC: path.join(folder, 'rc') };
    writeFileSync(env.TASKRC, 'confirmation=off\nverbose=nothing\nhooks=off\nrecurrence=off\n');
    const uuid = (id) => `00000000-0000-4000-8000-${String(id).padStart(12, '0')}`;
    const entry = '20200101T000000Z';
    const tasks = numbers(size).map((id) => {
      const annotations = [{ entry, description: contentOf(id) }];
      return { uuid: uuid(id), status: 'pending', entry, description: titleOf(id), annotations };
    });
    run('task', ['import', '-'], { env, input: JSON.stringify(tasks) });
    const call = (...args) => run('task', args.map(String), { env }).ms;
    let notes = 0;
    return {
      ready: () => call('ready', 'limit:20'),
      next: (id) => call('ready', 'limit:1') + call(uuid(size + 1 - id), 'start'),
      claim: (id) => call(uuid(id), 'start'),
      heartbeat: (id) => call(uuid(id), 'annotate', `Alive ${++notes}`),
      show: (id) => call(uuid(id), 'export'),
      done: (id) => call(uuid(id), 'done'),
      add: () => call('add', 'One more'),
    };
  },

  'Backlog.md'(size) {
    const cwd = mkdtempSync(path.join(scratch, 'backlog-'));
    const tasks = path.join(cwd, 'backlog', 'tasks');
    run('git', ['init', '--quiet'], { cwd });
    run('backlog', ['init', 'bench', '--defaults', '--integration-mode', 'none'], { cwd });
    for (const key of ['remoteOperations', 'checkActiveBranches'])
      run('backlog', ['config', 'set', key, 'false'], { cwd });
    mkdirSync(tasks, { recursive: true });
    for (const id of numbers(size)) {
      const head = `id: TASK-${id}\ntitle: '${titleOf(id)}'\nstatus: To Do\nassignee: []\ncreated_date: '2020-01-01'`;
      writeFileSync(
        path.join(tasks, `task-${id} - Task.md`),
        `---\n${head}\n---\n\n## Description\n\n${contentOf(id)}\n`,
      );
    }
    const call = (...args) => run('backlog', ['task', ...args.map(String), '--plain'], { cwd }).ms;
    const claim = (id) => call('edit', id, '--status', 'In Progress', '--assignee', 'bench');
    return {
      ready: () => call('list', '--ready', '--limit', 20),
      next: (id) => call('list', '--ready', '--limit', 1) + claim(size + 1 - id),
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
  for (const size of SIZES) {
    const tools = Object.entries(TOOLS).map(([tool, prepare]) => [tool, prepare(size)]);
    const commands = Object.keys(tools[0][1]);
    // From the middle of the list, which `next` does not reach from either end.
    const cases = commands.flatMap((command) =>
      tools.map(([tool, calls]) => [`${tool} ${command}`, (round) => calls[command](size / 2 + 10 + round)]),
    );
    const ms = await interleave(Object.fromEntries(cases), ROUNDS);
    for (const command of commands) {
      const times = tools.map(([tool]) => ms[`${tool} ${command}`]);
      const [own, ...others] = times;
      report(
        `${command}, ${size.toLocaleString('en')} tasks, against the fastest peer`,
        Math.min(...others) / own,
        '× faster',
        {
          least: size === 10_000 ? 15 : undefined,
          note: times.map((time) => time.toFixed(0)).join(' / '),
        },
      );
    }
  }
}
