/** Random plans, with a word of its own on every line. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isT2aError } from '../../src/core/base/errors.ts';
import { kanban } from '../../src/core/data/transfer/readers/kanban.ts';
import { plan } from '../../src/core/data/transfer/readers/plan.ts';

/** `@` stands for the line's word, and `%` for a small number. */
const LINES = [
  ...[
    '# @',
    '## @',
    '### @',
    '## Phase %: @',
    '### Task %: @',
    '#### Task %.% @',
    '## %. @',
    '### T0%: @',
    '## 任务 %：@',
  ],
  ...[
    '- [ ] @',
    '- [x] T00% [P] @',
    '- [ ] **T0%: @**',
    '- [-] %. @',
    '- [ ]* %.% @',
    '- [?] @',
    '- [P] @',
    '- @',
    '%. @',
  ],
  ...[
    '@',
    '> @',
    '> ## Task % @',
    'Depends on: %, @',
    'Priority: @',
    '<!-- @ -->',
    '```@\n## Task 1\n```',
    '@\n---',
    '@\n===',
  ],
  ...['', '', '---', '```', '<!--', '-->', '## Done', '## To do', 'Acceptance criteria:'],
];
const line = fc.tuple(
  fc.constantFrom('', '', '', '', '  ', '    ', '\t'),
  fc.constantFrom(...LINES),
  fc.integer({ min: 1, max: 3 }),
);

test.each([
  ['plan', plan],
  ['kanban', kanban],
])('every line of a %s ends in a task or is named in a warning', (_, reader) => {
  let read = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 25, size: 'max' }), (lines) => {
      const text = lines
        .map(([pad, form, n], index) => pad + form.replace('@', `w${index}w`).replaceAll('%', `${n}`))
        .join('\n');
      let batch: ReturnType<typeof reader.read>;
      try {
        batch = reader.read([{ name: 'plan.md', text }]);
      } catch (error) {
        if (!isT2aError(error)) throw error;
        expect(error.message).toMatch(/plan\.md:\d+/);
        return;
      }
      read += 1;
      const kept = batch.tasks
        .map(({ title, content, labels, extras }) => `${title} ${content} ${labels} ${extras}`)
        .join();
      const said = batch.warnings.map(({ message }) => message.en).join();
      const lost = (text.match(/w\d+w/g) ?? []).filter((word) => !kept.includes(word) && !said.includes(word));
      expect(lost, text).toEqual([]);
    }),
    { numRuns: 1000 },
  );
  expect(read).toBeGreaterThan(300);
});
