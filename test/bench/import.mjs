// How the cost of `t2a import` grows, and what it takes to refuse input past the limits.
import { mkdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { report, scratch, withPeak } from './measure.mjs';

const CONTENT = 'The export drops refunded lines. Keep them, with a negative amount.';
const COMMENT = 'Seen again on staging.';
const WHEN = '2024-03-14T15:04:00Z';

/** Chains of five, with a comment on every task. */
const waitsOn = (i) => (i % 5 === 1 ? [] : [`bd-${i - 1}`]);
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');

const bead = (i) =>
  JSON.stringify({
    id: `bd-${i}`,
    title: `Task ${i}`,
    description: CONTENT,
    status: 'open',
    priority: 2,
    issue_type: 'task',
    labels: ['web'],
    created_at: WHEN,
    comments: [{ author: 'ann', text: COMMENT, created_at: WHEN }],
    dependencies: waitsOn(i).map((id) => ({ issue_id: `bd-${i}`, depends_on_id: id, type: 'blocks' })),
  });
const row = (i) => `bd-${i},Task ${i},"${CONTENT}",To Do,Medium,web,${WHEN},${COMMENT},${waitsOn(i)}`;

const STORES = {
  CSV: (size) =>
    saved('tasks.csv', `id,title,content,status,priority,labels,created,comment,depends_on\n${lines(size, row)}`),
  Beads: (size) => saved('issues.jsonl', lines(size, bead)),
};

function saved(name, text) {
  const file = path.join(scratch, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

let boards = 0;

/** One import into a new board. */
function measure(source, exit = 0) {
  const db = path.join(scratch, `import-${++boards}.db`);
  const { ms, mb, stdout } = withPeak(db, ['import', source, '--project', 'bench', '--json'], { exit });
  rmSync(db, { force: true });
  return { ms, mb, reply: JSON.parse(stdout) };
}

function growth(name, store) {
  const [small, large] = [10_000, 100_000].map((size) => {
    const result = measure(store(size));
    const { inserted, dependencies } = result.reply.data;
    if (inserted !== size || dependencies !== size * 0.8)
      throw new Error(`${name}: ${inserted} tasks, ${dependencies} edges`);
    return result;
  });
  const note = `${(small.ms / 1000).toFixed(1)} s, then ${(large.ms / 1000).toFixed(1)} s`;
  report(`${name}, 100,000 against 10,000 tasks`, large.ms / small.ms, '×', { most: 12, note });
  report('its peak memory', large.mb, 'MB', { most: 1000 });
}

/** Each shape gives `size` tasks. The last is two groups of [P] items, which could need an edge for every pair. */
const PLANS = {
  'task headings': (size) =>
    lines(size, (i) => `### Task ${i}: Part ${i}\n\n${CONTENT}\n\n- [ ] Write it\n\n\`\`\`js\nrun(${i});\n\`\`\`\n`),
  'spec-kit': (size) =>
    lines(size, (i) => `${i % 50 === 1 ? `## Phase ${i}\n` : ''}- [ ] T${i} ${i % 5 ? '[P] ' : ''}Part ${i}`),
  'wide groups': (size) => lines(size, (i) => `${i === size / 2 ? '### Then\n' : ''}- [ ] T${i} [P] Part ${i}`),
};

function planGrowth(name, plan) {
  const [small, large] = [1000, 10_000].map((size) => {
    const result = measure(saved('plan.md', `# Plan\n\n${plan(size)}`));
    const { format, inserted, dependencies } = result.reply.data;
    if (format !== 'plan' || inserted <= size || dependencies < size / 2)
      throw new Error(`${name}: ${inserted} tasks, ${dependencies} edges, as ${format}`);
    return result;
  });
  const note = `${(small.ms / 1000).toFixed(1)} s, then ${(large.ms / 1000).toFixed(1)} s`;
  report(`a plan of ${name}, 10,000 against 1,000 tasks`, large.ms / small.ms, '×', { most: 12, note });
  report('its peak memory', large.mb, 'MB', { most: 400 });
}

/** Of every hundred tasks, one is dropped, one reworded, one ticked and two swapped. Nearly all are renumbered. */
function editedPlan(size, isEdited) {
  let number = 0;
  const sections = lines(size, (place) => {
    const edit = isEdited ? place % 100 : -1;
    const i = place + (edit === 40 ? 1 : edit === 41 ? -1 : 0);
    const title = `Part ${i}${edit === 20 ? ' again' : ''}`;
    return edit === 10
      ? ''
      : `### Task ${++number}: ${title}\n\n${CONTENT}\n\n- [${edit === 30 ? 'x' : ' '}] Write it\n`;
  });
  return saved('edited.md', `# Plan\n\n${sections}`);
}

function againGrowth() {
  const [small, large] = [1000, 10_000].map((size) => {
    const db = path.join(scratch, `again-${size}.db`);
    const bring = (isEdited) => withPeak(db, ['import', editedPlan(size, isEdited), '--project', 'bench', '--json']);
    bring(false);
    const result = bring(true);
    const { inserted, changes } = JSON.parse(result.stdout).data;
    const archived = changes.filter(({ status }) => status === 'archive').length;
    if (inserted !== 0 || archived !== size / 100) throw new Error(`again: ${inserted} added, ${archived} archived`);
    return result;
  });
  const note = `${(small.ms / 1000).toFixed(1)} s, then ${(large.ms / 1000).toFixed(1)} s`;
  report('an edited plan again, 10,000 against 1,000 tasks', large.ms / small.ms, '×', { most: 12, note });
  report('its peak memory', large.mb, 'MB', { most: 400 });
}

export function plans() {
  for (const [name, plan] of Object.entries(PLANS)) planGrowth(name, plan);
  againGrowth();
}

function refusal(name, source, cause, { seconds, mb }) {
  const result = measure(source, 4);
  const { message } = result.reply.error;
  if (!cause.test(message)) throw new Error(`${name} was refused for another cause: ${message}`);
  report(`refusing ${name}`, result.ms / 1000, 's', { most: seconds });
  report('its peak memory', result.mb, 'MB', { most: mb });
}

function oversized() {
  const file = saved('huge.csv', 'title,status\n');
  truncateSync(file, 257 * 2 ** 20);
  return file;
}

/** Nine levels of nine aliases: 387 million items if expanded. */
function aliasBomb() {
  const levels = lines(9, (i) => `l${i}: &l${i} [${Array(9).fill(`*l${i - 1}`)}]`);
  saved('backlog/config.yml', 'project_name: bench\n');
  saved('backlog/tasks/task-1.md', `---\nid: task-1\ntitle: Task\nl0: &l0 x\n${levels}labels: *l9\n---\n`);
  return path.join(scratch, 'backlog');
}

export default async function importing() {
  for (const [name, store] of Object.entries(STORES)) growth(name, store);
  plans();
  const atOnce = { seconds: 2, mb: 200 };
  const afterCounting = { seconds: 10, mb: 1000 };
  const tooMany = /more than 1,?000,?000/;
  refusal('257 MiB', oversized(), /256 MiB/, atOnce);
  refusal(
    '1,000,001 rows',
    saved('many.csv', `title,status\n${'Task,todo\n'.repeat(1_000_001)}`),
    tooMany,
    afterCounting,
  );
  const beads = lines(
    1_000_001,
    (i) => `{"id":"bd-${i}","title":"Task","status":"open","priority":2,"issue_type":"task"}`,
  );
  refusal('1,000,001 beads', saved('many.jsonl', beads), tooMany, afterCounting);
  refusal('deep nesting', saved('deep.json', `[{"title":${'['.repeat(1e6)}${']'.repeat(1e6)}}]`), /nest|deep/, atOnce);
  refusal(
    'a deeply nested plan',
    saved(
      'deep.md',
      lines(2000, (i) => `${'  '.repeat(i - 1)}- [ ] T${i} Part`),
    ),
    /nest|deep/,
    atOnce,
  );
  refusal('a YAML alias bomb', aliasBomb(), /alias/i, atOnce);
}
