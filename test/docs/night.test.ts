/** The story that both READMEs open with, in a project with a real test suite. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { ROOT } from '../support/cli.ts';
import { exampleIn } from '../support/examples.mjs';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';

/** Adds a module and its test, and lists the module in a file that every task shares, so that the tasks conflict. */
const AGENT = `#!/bin/sh
n=$T2A_TASK_ID
echo "exports.f$n = () => $n;" > f$n.js
echo "require('node:test')('f$n', () => require('node:assert').equal(require('./index.js').f$n(), $n));" > f$n.test.js
grep -v '^[<=>]' index.js | grep -v "f$n.js" > kept.txt
{ cat kept.txt; echo "Object.assign(exports, require('./f$n.js'));"; } > index.js
rm kept.txt
`;

const commandsOf = (page: string) => exampleIn(page, 'night').replace(/ *#.*/g, '');

function withStandIn(commands: string) {
  expect(commands.match(/--with \w+$/gm)).toHaveLength(1);
  return commands.replace(/--with \w+$/m, '-- ./agent.sh');
}

test('a plan goes in, and every task is on main with no git command typed', () => {
  const root = scratchRepository();
  write(root, 'package.json', '{ "scripts": { "test": "node --test" } }\n');
  write(root, 'index.js', '');
  write(root, 'agent.sh', AGENT);
  write(root, 'plan.md', '- [ ] Add f1\n- [ ] Add f2\n- [ ] Add f3\n');
  commitAll(root);
  const env = cleanEnv(tempFolder(), {
    ...CLEAN_GIT,
    PATH: `${path.join(ROOT, 'bin')}${path.delimiter}${process.env.PATH}`,
  });
  const shell = (script: string) =>
    execFileSync('sh', ['-ec', script], { cwd: root, env, encoding: 'utf8', stdio: 'pipe' });

  shell(withStandIn(commandsOf('README.md')));

  expect(JSON.parse(shell('t2a task list --json')).data.map(({ landing }) => landing)).toEqual([
    'landed',
    'landed',
    'landed',
  ]);
  expect(contentOf(root, 'index.js').match(/f\d/g).sort()).toEqual(['f1', 'f2', 'f3']);
  expect(shell('node --test --test-reporter=tap')).toContain('# pass 3');
  expect(gitIn(root, 'status', '--porcelain')).toBe('');
  expect(gitIn(root, 'for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
  expect(commandsOf('README.zh-CN.md')).toBe(commandsOf('README.md'));
});
