/** A spec-kit plan, from the file to main, with nobody to help it along. */
import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { project } from './project.ts';

const RULE = 'Every fine is a whole number of pence.';
const PURPOSES = ['Somewhere to keep things.', 'A reader takes a book home.', 'Ready for the librarians.'];

const PLAN = `# Tasks: Lending library

${RULE}

## Phase 1: Setup

**Purpose**: ${PURPOSES[0]}

- [ ] T001 Create the layout
- [ ] T002 Add the storage

## Phase 2: User Story 1 - Borrow a book (Priority: P1)

**Goal**: ${PURPOSES[1]}

### Implementation for User Story 1

- [ ] T003 [P] [US1] Write the book model
- [ ] T004 [P] [US1] Write the reader model
- [ ] T005 [US1] Write the loan service (depends on T003, T004)

## Phase 3: Polish

**Purpose**: ${PURPOSES[2]}

- [ ] T006 [P] Write the manual
- [ ] T007 [P] Tidy the messages
- [ ] T008 Validate the whole
`;

/** The plan's order. The items of one step run side by side. */
const STEPS = [['T001'], ['T002'], ['T003', 'T004'], ['T005'], ['T006', 'T007'], ['T008']];
const PHASE_OF_STEP = [0, 0, 1, 1, 2, 2];

const itemIn = (text: string) => /T00\d/.exec(text)?.[0];

/** Notes what it was given, waits until the rest of its step has started, and adds a file. */
const workFor = (item: string, step: string[]) =>
  [
    `ls > "$HOME/files-${item}"`,
    ...step.map((other) => `until [ -e "$HOME/files-${other}" ]; do sleep 0.05; done`),
    `touch ${item}`,
  ].join('; ');

const AGENT = ['--trust-exit', '--', 'sh', '-c', 'cat > "$HOME/brief-$T2A_TASK_ID"; . "$HOME/work-$T2A_TASK_ID"'];

test('a spec-kit plan lands on main in its order, and its epics close by themselves', {
  timeout: 120_000,
}, async () => {
  const p = project();
  write(p.cli.home, 'tasks.md', PLAN);
  await p.t2a('import', `${p.cli.home}/tasks.md`);
  const list = async () => (await p.t2a('task', 'list')).data;
  const imported = await list();
  const idOf = (item: string) => imported.find(({ title, epic }) => !epic && itemIn(title) === item).id;
  for (const step of STEPS) for (const item of step) p.setWork(idOf(item), workFor(item, step));

  expect(await p.text(['run', '--land', '--workers', '3', '--check', 'test -e T001', ...AGENT])).toMatchObject({
    exit: 0,
  });

  const landed = p.subjects().slice(1).map(itemIn);
  expect(STEPS.map((step) => landed.splice(0, step.length).sort())).toEqual(STEPS);
  expect([landed, p.files(), p.leftovers()]).toEqual([[], [...STEPS.flat(), 'shared.txt'], []]);

  for (const [n, step] of STEPS.entries()) {
    for (const item of step) {
      expect(p.noted(`files-${item}`).match(/T00\d/g) ?? [], item).toEqual(STEPS.slice(0, n).flat());
      const brief = p.noted(`brief-${idOf(item)}`);
      expect(
        [RULE, ...PURPOSES].filter((text) => brief.includes(text)),
        item,
      ).toEqual([RULE, PURPOSES[PHASE_OF_STEP[n]]]);
    }
  }

  const epics = (await list()).filter(({ epic }) => epic);
  expect(epics.map(({ status, branch, landing }) => [status, branch, landing])).toEqual(
    Array(4).fill(['done', null, null]),
  );
});
