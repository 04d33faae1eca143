import { describe, expect, test } from 'vitest';
import { backlog } from '../../src/core/data/transfer/readers/backlog.ts';

const file = (fields: string, body = '') => `---\n${fields}\n---\n\n${body}`;
const read = (files: Record<string, string>) =>
  backlog.read(Object.entries(files).map(([name, text]) => ({ name, text })));
const one = (fields: string, body = '') => read({ 'tasks/a.md': file(`id: BACK-1\n${fields}`, body) }).tasks[0];
const tooLarge = expect.objectContaining({ code: 'TOO_LARGE' });

describe('front matter', () => {
  test('fields find their homes, and the rest become extras', () => {
    const task = one(
      "title: >-\n  Mend the\n  roof\nstatus: Done\npriority: Medium\nlabels: [home, 1.10]\nmilestone: M1\nreferences: []\nreporter: null\ncreated_date: 2026-01-02\nupdated_date: '2026-01-03 04:05'\nonStatusChange: make",
    );
    const [createdAt, updatedAt] = [Date.UTC(2026, 0, 2), Date.UTC(2026, 0, 3, 4, 5)];
    expect(task).toMatchObject({
      title: 'Mend the roof',
      status: 'done',
      priority: 'normal',
      labels: ['home', '1.10'],
      createdAt,
      updatedAt,
      doneAt: updatedAt,
    });
    expect(task?.extras).toEqual([
      ['milestone', 'M1'],
      ['onStatusChange', 'make'],
    ]);
  });

  test.each([
    ['@ann', '@ann'],
    ["[@ann, '@bob']", '@ann, @bob'],
    ['\n  - @ann\n  - bob', '@ann, bob'],
  ])('assignee: %j', (written, value) => expect(one(`assignee: ${written}`)?.extras).toEqual([['assignee', value]]));

  test.each([
    ['To Do', 'todo'],
    ['To do', 'todo'],
    ['In Progress', 'doing'],
    ["Won't Do", 'archive'],
  ])('status: %s', (word, status) =>
    expect(one(`Status: ${word}`)).toMatchObject({ status, doneAt: undefined, extras: [] }),
  );

  test('values that are not understood are reported and kept', () => {
    const { tasks, warnings } = read({ 'a.md': file('id: a-1\nstatus: Odd\ncreated_date: 01/02/2026\npriority: 7') });
    expect(tasks[0]).toMatchObject({
      status: 'todo',
      createdAt: undefined,
      extras: [
        ['status', 'Odd'],
        ['created_date', '01/02/2026'],
        ['priority', '7'],
      ],
    });
    expect(warnings).toHaveLength(3);
  });

  test('the last column of a board in another language is done', () => {
    const batch = read({
      'config.yml': 'statuses: [Offen, Fertig]',
      'tasks/a.md': file('status: Fertig'),
      'tasks/b.md': file('status: Offen'),
    });
    expect(batch.tasks.map((task) => task.status)).toEqual(['done', 'todo']);
    expect(batch.warnings).toHaveLength(2);
  });

  test.each([
    [file('id: a\ntitle: Fix: it'), /^a.md:3: This is not valid YAML/],
    [file('id: a\nstatus: Done\nStatus: To Do'), /^a.md:4: .*twice/],
    [file('id: a\ntitle: *gone'), /^a.md:3: .*alias/],
    [file('- a'), /^a.md:2: Expected/],
    ['---\nid: a\n', /^a.md:1: .*never closed/],
  ])('%j is refused', (text, message) => expect(() => read({ 'a.md': text })).toThrow(message));

  test.each(['x', '[]'])('an alias bomb of %s is refused, and a plain alias is read', (seed) => {
    const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
    expect(() => one(`k0: &a0 [${seed}]\n${levels.join('\n')}`)).toThrow(tooLarge);
    expect(one('created_date: &day 2026-01-02\nupdated_date: *day')?.updatedAt).toBe(Date.UTC(2026, 0, 2));
  });

  test('deep nesting and endless front matter are refused', () => {
    expect(one(`x: ${'['.repeat(63)}a${']'.repeat(63)}`)?.extras).toEqual([['x', 'a']]);
    expect(() => one(`x: ${'['.repeat(64)}a${']'.repeat(64)}`)).toThrow(tooLarge);
    expect(() => one(`x:\n${'- '.repeat(20_000)}a`)).toThrow(tooLarge);
    expect(() => one(`x: [${'a,'.repeat(200_000)}]`)).toThrow(tooLarge);
  });
});

describe('the store', () => {
  test('the folder decides the status, and other files are left out', () => {
    const batch = read({
      'tasks/readme.md': '# About',
      'docs/doc-1.md': file('id: doc-1\ntitle: Guide'),
      'completed/a.md': file('id: task-1\nstatus: Done'),
      'drafts/b.md': file('id: draft-2\nstatus: To Do'),
      'archive/drafts/c.md': file('id: draft-3\nstatus: To Do\ncreated_date: 2026-01-02'),
      'archive/tasks/d.md': file('id: task-4\nstatus: Done\ncreated_date: 2026-01-02'),
    });
    expect(batch.tasks.map(({ status, doneAt }) => [status, doneAt])).toEqual([
      ['done', undefined],
      ['idea', undefined],
      ['archive', undefined],
      ['archive', Date.UTC(2026, 0, 2)],
    ]);
    expect(batch).toMatchObject({ leftOut: 2, warnings: [{ where: 'tasks/readme.md' }, { where: 'docs/doc-1.md' }] });
  });

  test('ordinals give the order, then numbers', () => {
    const fields = ['id: t-1.10', 'id: t-1.2', 'id: t-8\nordinal: 1000', 'id: t-9\nordinal: 500.5'];
    const batch = read(Object.fromEntries(fields.map((text, n) => [`tasks/${n}.md`, file(text)])));
    expect(batch.tasks.map((task) => task.id)).toEqual(['t-9', 't-8', 't-1.2', 't-1.10']);
  });

  test('references match on the number, and prefer a live task to a draft or an archived one', () => {
    const { tasks, warnings } = read({
      'archive/tasks/old.md': file('id: BACK-1'),
      'drafts/draft.md': file('id: DRAFT-1'),
      'tasks/one.md': file('id: BACK-1'),
      'tasks/first.md': file('id: BACK-001.01'),
      'tasks/tenth.md': file('id: BACK-1.10'),
      'tasks/z.md': file(
        'id: BACK-2\nordinal: 1\nparent_task_id: task-01\ndependencies: [task-1.1, 1.10, draft-1, task-9, JIRA-1]',
      ),
    });
    expect(tasks[0]).toMatchObject({
      parent: { where: 'tasks/one.md' },
      dependsOn: [
        { where: 'tasks/first.md' },
        { where: 'tasks/tenth.md' },
        { where: 'drafts/draft.md' },
        'task-9',
        'JIRA-1',
      ],
    });
    expect(warnings).toEqual([]);
  });

  test('a reference that fits two live tasks is reported', () => {
    const batch = read({
      'completed/a.md': file('id: t-1'),
      'tasks/b.md': file('id: t-1'),
      'tasks/c.md': file('id: t-2\ndependencies: t-1'),
    });
    expect(batch.warnings).toMatchObject([
      { where: 'tasks/c.md', message: { en: expect.stringContaining('completed/a.md') } },
    ]);
  });
});

describe('the body', () => {
  const marked = (heading: string, name: string, text: string) =>
    `## ${heading}\n\n<!-- ${name}:BEGIN -->\n${text}\n<!-- ${name}:END -->\n\n`;
  const headed = (heading: string, _name: string, text: string) => `## ${heading}\n\n${text}\n\n`;

  test.each([marked, headed])('sections read the same with markers and without (%#)', (section) => {
    const task = one(
      'title: a',
      section('Description', 'SECTION:DESCRIPTION', 'Why.\n```\n## Final Summary\n```') +
        section('Acceptance Criteria', 'AC', '- [x] #1 Dry\n- [ ] #2 Like #7') +
        section('Implementation Notes', 'SECTION:NOTES', 'Used slate.') +
        section(
          'Comments',
          'COMMENTS',
          'author: @ann\ncreated: 2026-01-02 03:04\n---\nAbove\n---\nBelow\n---\n\ncreated: 2026-01-03\n\n---\n\nAgain\n\n---',
        ) +
        section('Final Summary', 'SECTION:FINAL_SUMMARY', 'Mended.'),
    );
    expect(task).toMatchObject({
      content: 'Why.\n```\n## Final Summary\n```\n\n## Acceptance Criteria\n\n- [x] Dry\n- [ ] Like #7',
      result: 'Mended.',
      notes: [
        { text: 'Used slate.' },
        { author: 'ann', at: Date.UTC(2026, 0, 2, 3, 4), text: 'Above\n\n---\n\nBelow' },
        { author: undefined, at: Date.UTC(2026, 0, 3), text: 'Again' },
      ],
    });
  });

  test('a heading between markers is text, and a missing end marker swallows nothing', () => {
    expect(one('title: a', marked('Final Summary', 'SECTION:FINAL_SUMMARY', '## Notes\nAll.'))?.result).toBe(
      '## Notes\nAll.',
    );
    expect(one('title: a', '<!-- SECTION:NOTES:BEGIN -->\nSo far.\n## Final Summary\nAll.')?.result).toBe('All.');
  });
});
