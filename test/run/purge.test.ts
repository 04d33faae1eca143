import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { AGENT, project } from '../landing/project.ts';
import { PATIENT } from './running.ts';

test("a purge removes the copy of its task's changes to the checkout, and no other task's", PATIENT, async () => {
  const p = project();
  await p.add('echo one > a; exit 1', 'echo two > b; exit 1');
  await p.text(['run', '--no-worktree', '--max', '1', ...AGENT]);
  const copies = () => readdirSync(path.join(p.root, '.git/t2a/changes')).map((name) => name.split('-')[0]);
  expect(copies()).toEqual(['1', '2']);
  await p.t2a('task', 'remove', '1', '--yes');
  await p.t2a('task', 'purge', '1', '--yes');
  expect(copies()).toEqual(['2']);
});
