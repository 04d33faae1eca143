import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { project } from './project.ts';

test.for(['en', 'zh'])('what a person reads, in %s', async (T2A_LANG) => {
  const p = project();
  await p.finish('echo 1 > shared.txt', 'echo 2 > shared.txt', ['touch c', 1]);
  let shown = '';
  const type = async (...args: string[]) => {
    const { stdout, stderr } = await p.text(args, { T2A_LANG });
    shown += `$ ${args.join(' ')}\n${stdout}${stderr}`.replace(/\b[0-9a-f]{8}\b/g, '<commit>');
  };
  await type('land', '--dry-run');
  write(p.root, 'c', 'mine');
  await type('land', '--check', 'test -e shared.txt');
  await type('land', '--check', 'true');
  p.git('clean', '-qf', 'c');
  await type('land');
  await type('land', '3');
  await type('task', 'revert', '1', '--reason', 'Wrong');
  expect(shown).toMatchSnapshot();
});
