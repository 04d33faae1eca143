import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { outcome, reportText, soundBoard } from '../support/scenes.ts';

function structureOf(text) {
  const { ann, as, add } = soundBoard();
  const line = text.replace(/[\r\n]/g, ' ');
  core.addProject(ann, { name: line, description: text });
  const id = add({ title: line, content: text, labels: line });
  core.logOnTask(as(line), { id, content: line });
  core.logOnTask(ann, { id, content: `${text}\n${text}` });
  core.doneTask(as(line), { id, result: `${text}\n${text}` });
  const markdown = reportText(ann, {});
  expect(markdown).not.toContain('\x1b');
  return new MarkdownIt({ html: true, linkify: true }).render(markdown).match(/<\w+/g);
}

it.each([
  '# Heading',
  'one\n# two\n---',
  '```\n# out\n````',
  'a\r# b',
  '<script>x</script>',
  '[link](there) ![image](there)',
  '**bold** _slant_ ~~gone~~ `code` a|b \\',
  '\x1b[31mred\x1b[0m',
  '=1+1 $(date)',
])('the text %j adds no markup to a report', (text) => {
  expect(structureOf(text)).toEqual(structureOf('plain'));
});

it('deliverables are the finished work and its results; logs can be left out', () => {
  const { ann, add } = soundBoard();
  add({ title: 'Unstarted' });
  const id = add({ title: 'Shipped' });
  core.logOnTask(ann, { id, content: 'Chatter' });
  core.doneTask(ann, { id, result: 'Version 2' });
  const mentions = (input) =>
    ['Unstarted', 'Shipped', 'Version 2', 'Chatter'].filter((word) => reportText(ann, input).includes(word));
  expect(mentions({})).toEqual(['Unstarted', 'Shipped', 'Version 2', 'Chatter']);
  expect(mentions({ deliverables: true })).toEqual(['Shipped', 'Version 2']);
  expect(mentions({ task: id, withLogs: false })).toEqual(['Shipped', 'Version 2']);
  expect(reportText(ann, { lang: 'zh' })).toContain('## 已完成');
});

it('is saved to a file or into a folder, with its event', () => {
  const { ann, add, home, events } = soundBoard();
  add({ title: '整理' });
  for (const out of [join(home, 'new/report.md'), home]) {
    const { path, bytes } = core.saveReport(ann, { out });
    expect([readFileSync(path, 'utf8'), statSync(path).size]).toEqual([reportText(ann, {}), bytes]);
  }
  expect(events({ kind: 'report.export' })).toHaveLength(2);
});

it('is never saved over a database, under any name', () => {
  const { ann, add, home, path } = soundBoard();
  add();
  symlinkSync(path, join(home, 'link.md'));
  for (const out of [path, `${path}-wal`, join(home, 'link.md'), core.backUp(ann, {}).path]) {
    expect(
      outcome(() => core.saveReport(ann, { out })),
      out,
    ).toBe('EXISTS');
  }
});
