/** Each shape of plan, from its file to the board. */
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { planning, text } from './planning.ts';

function outlineOf(...lines: string[]) {
  const board = planning();
  board.bring(text(...lines));
  return board.outline();
}

const STEPS = [
  '- [ ] **Step 1: Cut**',
  '',
  '```md',
  '### Task 9: An example',
  '- [ ] not a step',
  '```',
  '',
  '- [ ] Sand',
];
const SECTIONS = text(
  '# Lamp',
  '',
  'Use oak.',
  '',
  '### Task 1: Base',
  '',
  ...STEPS,
  '',
  '---',
  '',
  '### Task 2: Shade',
  '<!--',
  '### Task 7: Dropped',
  '-->',
  '## Risks',
  'Fire.',
);

describe('sections', () => {
  test('each is a task with all of its text, under an epic that has the rest', () => {
    const board = planning();
    expect(board.bring(SECTIONS)).toMatchObject({
      format: 'plan',
      said: '',
      reading: expect.stringContaining('--format markdown'),
    });
    expect(board.outline()).toEqual(['1 Lamp/', '2 Task 1: Base ^1', '3 Task 2: Shade ^1 <2']);
    expect(board.task('Task 1').content).toBe(STEPS.join('\n'));
    expect(board.task('Lamp').content).toBe('Use oak.\n\n## Risks\nFire.');
  });

  test.each([
    ['CRLF and a byte-order mark', Buffer.from(`\ufeff${SECTIONS.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${SECTIONS}`, 'utf16le')],
    ['front matter', `---\nauthor: me\n---\n${SECTIONS}`],
    ['tabs', SECTIONS.replaceAll('# ', '#\t')],
    ['no-break spaces', SECTIONS.replace(/^#.*/gm, (line) => line.replaceAll(' ', '\u00a0'))],
    ['trailing spaces', SECTIONS.replaceAll('\n', '  \n')],
    ['bold', SECTIONS.replace(/(Task [12]:.*)/g, '**$1**')],
    ['an underlined title', SECTIONS.replace('# Lamp', 'Lamp\n====')],
    ['a rule straight under the text', SECTIONS.replace('Sand\n\n---', 'Sand\n\nThen oil it.\n---')],
  ])('%s changes nothing', (_, content) => {
    const board = planning();
    board.bring(content);
    expect(board.outline()).toEqual(['1 Lamp/', '2 Task 1: Base ^1', '3 Task 2: Shade ^1 <2']);
  });

  test.each([
    ['任务 1：底座', '任务 2：灯罩'],
    ['任务一：底座', '任务二：灯罩'],
    ['🔧 Task 1 — Base', '🎨 Task 2 — Shade'],
    ['Task A: Base', 'Task B: Shade'],
    ['Step 1: Base', 'Step 2: Shade'],
    ['Phase 1: Base', 'Phase 2: Shade'],
    ['US-001: Base', 'US-002: Shade'],
  ])('%s is a task', (first, second) => {
    expect(outlineOf(`## ${first}`, 'Oak.', `## ${second}`, 'Silk.')).toEqual([`1 ${first}`, `2 ${second} <1`]);
  });

  test('a Chinese heading needs no space after its hashes', () => {
    expect(outlineOf('##任务1：底座', '##\u3000任务２：灯罩')).toEqual(['1 任务1：底座', '2 任务２：灯罩 <1']);
  });

  test('lines set fields, and stated dependencies replace the order', () => {
    const board = planning();
    const { said } = board.bring(
      text(
        '## 1. Base and foot',
        '**Priority:** high | **Tags:** wood',
        '## 2. Shade',
        '- **Depends on**: Base and foot',
        'Due: TBD',
        '## 3. Cord',
        '> 依赖：任务 1（底座）',
        '## 4. Wire',
        'Depends on:',
        '- Tasks 2-3',
        '- a socket',
        '',
        'Due: 2099-03-01',
        '## 5. Box',
        '```',
        'Priority: low',
        '```',
      ),
    );
    expect(board.outline()).toEqual([
      '1 1. Base and foot',
      '2 2. Shade <1',
      '3 3. Cord <1',
      '4 4. Wire <2,3',
      '5 5. Box',
    ]);
    expect(board.all()).toMatchObject([
      { priority: 'high', labels: ['wood'] },
      { due_at: null },
      {},
      { due_at: new Date(2099, 2, 2).getTime() - 1 },
      { priority: 'normal' },
    ]);
    expect(said).toMatch(/plan.md:5 "TBD".*\nplan.md:11 "a socket".*\nplan.md:14 The plan states its dependencies/);
  });

  test('where few state dependencies the rest keep their order, and one that looks ahead closes no cycle', () => {
    expect(outlineOf('## Task 1', 'Depends on: Task 3', '## Task 2', '## Task 3', '## Task 4')).toEqual([
      '1 Task 1 <3',
      '2 Task 2',
      '3 Task 3 <2',
      '4 Task 4 <3',
    ]);
  });

  test('in phases that each count from 1, a number means the same phase', () => {
    const phase = (n) => [`## Phase ${n}`, '### Task 1', '### Task 2', 'Depends on: 1'];
    expect(outlineOf(...phase(1), ...phase(2)).slice(3)).toEqual(['4 Phase 2/ <1', '5 Task 1 ^4', '6 Task 2 ^4 <5']);
  });

  test('finished ones are done, and do not let later ones pass an open one', () => {
    expect(outlineOf('## Task 1', '## Task 2', '- [x] All', '## Task 3 ✅', '## Task 4')).toEqual([
      '1 Task 1',
      '2 Task 2 =done <1',
      '3 Task 3 ✅ =done <2',
      '4 Task 4 <1,3',
    ]);
  });

  test('a closing list that mentions a task adds none', () => {
    expect(
      outlineOf('# Lamp', '## Task 1: Base', '## Task 2: Shade', '## Wrap up', '- [ ] Task 1 is reviewed'),
    ).toEqual(['1 Lamp/', '2 Task 1: Base ^1', '3 Task 2: Shade ^1 <2']);
  });

  test('a task swallowed by a code block inside another is named', () => {
    const { said } = planning().bring(
      text('## Task 1', '```md', '```sh', 'ls', '```', '```', '## Task 2', '```sh', '```', '## Task 3'),
    );
    expect(said).toMatch(/plan.md:7 A code block inside another hides "## Task 2"/);
  });
});

describe('items', () => {
  test('spec-kit: phases in order, [P] side by side, and notes as text', () => {
    const board = planning();
    board.bring(
      text(
        '# Tasks: Lamp',
        '## Phase 1: Setup',
        '**Purpose**: room',
        '- [ ] T001 Clear the bench',
        '## Phase 2: Parts 🎯',
        '### Tests',
        '- [ ] T002 [P] [US1] Test `**/*.ts`',
        '- [ ] **T003** [P] Test the cord',
        '### Making',
        '- [ ] T004 [P] Turn',
        '\t- [ ] Sand',
        '- [ ] T005 Wire, which is',
        '  wrapped (depends on T001-T002)',
        '## Phase 3: Polish',
        'Buff it.',
        '## Notes',
        '- [P] means parallel',
        '### Phase 1',
        'Comes first.',
      ),
    );
    expect(board.outline()).toEqual([
      '1 Tasks: Lamp/',
      '2 Phase 1: Setup/ ^1',
      '3 T001 Clear the bench ^2',
      '4 Phase 2: Parts 🎯/ ^1 <2',
      '5 T002 Test `**/*.ts` ^4',
      '6 T003 Test the cord ^4',
      '7 T004 Turn ^4 <5,6',
      '8 T005 Wire, which is ^4 <3,5,7',
      '9 Phase 3: Polish ^1 <4',
    ]);
    expect(board.ready()).toEqual(['T001 Clear the bench']);
    expect(board.task('T002').labels).toEqual(['US1']);
    expect(board.task('T004').content).toContain('- [ ] Sand');
    expect(board.task('Tasks').content).toContain('[P] means parallel');
  });

  test('two wide groups of [P] items take one edge for each task', () => {
    const group = (from) => Array.from({ length: 30 }, (_, i) => `- [ ] T${from + i} [P] Part ${from + i}`);
    const board = planning();
    const content = text('## Phase 1', '### Tests', ...group(100), '### Code', ...group(200));
    expect(board.bring(content).dependencies).toBe(30);
    expect(board.ready()).toHaveLength(30);
    expect(board.task('T229').waiting_on).toEqual([board.task('[P] T100').id]);
    expect(board.bring(content)).toMatchObject({ inserted: 0, dependencies: 0, said: '' });
  });

  test.each(['', '  ', '\t'])('Kiro, with children indented by %j', (pad) => {
    const board = planning();
    board.bring(
      text('- [-] 1. Base', `${pad}- [x] 1.1 Cut`, `${pad}- [ ]* 1.2 Weigh`, `${pad}- [ ] 1.10 Oil`, '- [ ] 2. Check'),
    );
    expect(board.outline()).toEqual([
      '1 1. Base =doing',
      '2 1.1 Cut =done ^1',
      '3 1.2 Weigh ^1 <2',
      '4 1.10 Oil ^1 <2',
      '5 2. Check <1',
    ]);
    expect(board.task('1.2').labels).toEqual(['optional']);
  });

  test('OpenSpec: numbered headings are epics', () => {
    expect(outlineOf('## 1. Base', '- [x] 1.1 Cut', '## 2.Shade', '- [ ] 2.1 Sew', '- [ ] Hem')).toEqual([
      '1 1. Base/ =done',
      '2 1.1 Cut =done ^1',
      '3 2.Shade/ <1',
      '4 2.1 Sew ^3',
      '5 Hem ^3 <4',
    ]);
  });

  test('an item with a line of dependencies takes those alone', () => {
    expect(
      outlineOf(
        '- [ ] T01: A',
        '- [ ] T02: B',
        '  - Dependencies: None',
        '- [ ] T03: C',
        '  - Dependencies: [T01-T02]',
      ),
    ).toEqual(['1 T01: A', '2 T02: B', '3 T03: C <1,2']);
  });

  const [LIST, DETAILS] = [
    ['## List', '- [x] **T01: Base**', '- [ ] T02: Shade'],
    ['## T01: Base', 'Oak.', '## T02: Shade', '- [ ] Sew'],
  ];
  test.each([
    ['below', [...LIST, ...DETAILS]],
    ['above', [...DETAILS, ...LIST]],
    ['with no number', [...LIST, ...DETAILS, '', 'Silk.'].map((line) => line.replace(/T0\d: /, ''))],
  ])('a section %s is the content of its item', (_, lines) => {
    const board = planning();
    expect(board.bring(text(...lines)).said).toContain('"## List" is in no task');
    expect(board.all()).toMatchObject([
      { status: 'done', content: 'Oak.' },
      { content: expect.stringContaining('- [ ] Sew') },
    ]);
  });

  test('task headings and numbered items can share a plan, and other checkboxes are counted', () => {
    const board = planning();
    const { said } = board.bring(
      text(
        '# Lamp',
        '## Task 1: Base',
        '- [ ] Cut',
        '## Then',
        '- [ ] T02 Shade',
        '## Success criteria',
        '- [ ] It shines',
      ),
    );
    expect(board.outline()).toEqual(['1 Lamp/', '2 Task 1: Base ^1', '3 T02 Shade ^1 <2']);
    expect(said).toContain('plan.md:7 Kept 1 checkbox');
  });
});

test('a kanban gives statuses, dates and labels, and no order', () => {
  const board = planning();
  const { said, format } = board.bring(
    text(
      '---',
      '',
      'kanban-plugin: board',
      '',
      '--- ',
      '## 💡 Ideas',
      '- [ ] Dimmer',
      '## Doing (3)',
      '- [ ] Paint #blue trim @{2099-03-01} #shop',
      '\t- [ ] Mask',
      '## Bugs',
      '- [ ] Flicker',
      '## Out the door',
      '',
      '**Complete**',
      '- [ ] Box',
      '',
      '%% kanban:settings',
      '```',
      '{}',
      '```',
      '%%',
    ),
  );
  expect(format).toBe('kanban');
  expect(board.outline()).toEqual([
    '1 Dimmer =idea',
    '2 Paint #blue trim =doing',
    '3 Mask ^2',
    '4 Flicker',
    '5 Box =done',
  ]);
  expect(board.task('Paint')).toMatchObject({ labels: ['blue', 'shop'], due_at: new Date(2099, 2, 2).getTime() - 1 });
  expect(board.task('Flicker').labels).toEqual(['Bugs']);
  expect(said).toMatch(/lines 1-5.*\n.*lines 18-22/);
});

test("Ralph's stories run in order of priority, with their criteria and notes", () => {
  const board = planning();
  const userStories = [
    {
      id: 'US-1',
      title: 'Shade',
      description: 'Silk.',
      acceptanceCriteria: ['Hemmed'],
      priority: 10,
      passes: false,
      notes: 'Red',
      size: 'S',
    },
    { id: 'US-2', title: 'Base', priority: 2, passes: true },
  ];
  board.bring(JSON.stringify({ project: 'Lamp', description: 'Use oak.', userStories }), { name: 'prd.json' });
  expect(board.outline()).toEqual(['1 Lamp/', '2 US-2: Base =done ^1', '3 US-1: Shade ^1 <2']);
  expect(board.task('US-1').content).toBe('Silk.\n\n- [ ] Hemmed\n\n## Notes\n\nRed\n\n---\n- size: S');
});

test.each([
  ['a title and headings', ['# Home', '## Kitchen', '- [ ] Paint', '## Hall', '- [ ] Sweep']],
  ['amounts', ['- [ ] 1.5 kg flour', '- [ ] 2.5 l milk']],
  ['one item that looks numbered', ['- [ ] T1000 poster', '- [ ] Milk', '- [ ] Eggs']],
  ['stages', ['## Draft', '- [ ] Write', '## Review', '- [ ] Read']],
])('a checklist with %s stays a checklist', (_, lines) => {
  expect(planning().bring(text(...lines))).toMatchObject({ format: 'markdown', dependencies: 0 });
});

test('either reading can be asked for', () => {
  const numbered = text('## 1. Kitchen', '- [ ] Paint', '## 2. Hall', '- [ ] Sweep');
  expect(planning().bring(numbered)).toMatchObject({
    format: 'markdown',
    reading: expect.stringContaining('--format plan'),
  });
  expect(planning().bring(numbered, { format: 'plan' })).toMatchObject({ inserted: 4, dependencies: 1 });
  expect(planning().bring(SECTIONS, { format: 'markdown' })).toMatchObject({ inserted: 2, dependencies: 0 });
});

const deep = (line) => Array.from({ length: 70 }, (_, depth) => line(depth));
test.each([
  ['an open code block', ['## Task 1', '```', '## Task 2'], /plan.md:2.*never closed/],
  ['an open comment', ['## Task 1', '<!--', '## Task 2'], /plan.md:2.*never closed/],
  ['a doubtful date', ['## Task 1', 'Due: 01/02/2099'], /plan.md:2.*01\/02\/2099/],
  ['deep numbers', deep((depth) => `- [ ] 1.${'1.'.repeat(depth)} Part`), /plan.md:65.*64 levels/],
  ['deep indentation', deep((depth) => `${'  '.repeat(depth)}- [ ] T${depth} Part`), /plan.md:65.*64 levels/],
  [
    'a story that neither passes nor fails',
    ['{"userStories": [', '{"title": "A", "passes": "soon"}]}'],
    /plan.md:2.*"passes"/,
  ],
])('%s is refused with its line, and nothing is imported', (_, lines, cause) => {
  const board = planning();
  expect(refusal(() => board.bring(text(...lines))).message).toMatch(cause);
  expect(board.all()).toEqual([]);
});

test('--dry-run draws the tree and its edges', async () => {
  const cli = testCli();
  const { stdout } = await cli.text(['import', '-', '--dry-run'], { stdin: SECTIONS });
  expect(stdout).toContain(text('#1 Lamp  (epic)', '├─ #2 Task 1: Base', '└─ #3 Task 2: Shade  (waits on #2)'));
});
