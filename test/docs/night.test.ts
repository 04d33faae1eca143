/** The story that both READMEs open with, in a project with a real test suite. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../hosts/hosting.ts';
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

/** Stands in for Claude Code. It writes a plan if it is asked for one, and otherwise does its task. */
const HOST = `#!/bin/sh
cat > /dev/null
if [ -n "$T2A_PLAN_FILE" ]; then
  echo '# Modules' > "$T2A_PLAN_FILE"
  for n in 1 2 3; do printf '## Task %s: Add module %s\\n\\nDepends on: none\\n\\n- [ ] It is tested\\n\\n' $n $n; done >> "$T2A_PLAN_FILE"
else
  ./agent.sh && t2a task check "$T2A_TASK_ID" 1 && t2a task done "$T2A_TASK_ID"
fi >&2
echo '{"type": "result", "result": "Finished"}'
`;

/** With no terminal to ask in, `init` and `plan` need `--yes`. */
const commandsOf = (page: string) =>
  exampleIn(page, 'night')
    .replace(/ *#.*/g, '')
    .replace(/^t2a (init|plan).*/gm, '$& --yes');

test('three commands put every task on main, with no git command typed', () => {
  const root = scratchRepository();
  write(root, 'package.json', '{ "scripts": { "test": "node --test" } }\n');
  write(root, 'index.js', '');
  write(root, 'agent.sh', AGENT);
  commitAll(root);
  const bin = folderWith(['sh', 'git', 'npm', 'env', 'cat', 'grep', 'rm', 'cp', 'mv']);
  write(bin, 'claude', HOST);
  const env = cleanEnv(tempFolder(), { ...CLEAN_GIT, PATH: `${bin}${path.delimiter}${path.join(ROOT, 'bin')}` });
  const shell = (script: string) =>
    execFileSync('sh', ['-ec', script], { cwd: root, env, encoding: 'utf8', stdio: 'pipe' });

  shell(commandsOf('README.md'));

  const tasks = JSON.parse(shell('t2a task list --json')).data.filter(({ epic }) => !epic);
  expect(tasks.map(({ landing }) => landing)).toEqual(['landed', 'landed', 'landed']);
  expect(contentOf(root, 'index.js').match(/f\d/g).sort()).toEqual(tasks.map(({ id }) => `f${id}`).sort());
  expect(shell('node --test --test-reporter=tap')).toContain('# pass 3');
  expect(gitIn(root, 'status', '--porcelain')).toBe('?? .t2a.json');
  expect(gitIn(root, 'for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
  const withoutGoal = (page: string) => commandsOf(page).replace(/".*"/, '');
  expect(withoutGoal('README.zh-CN.md')).toBe(withoutGoal('README.md'));
});
