/** The landing queue at work: a subject, a setup, a conflict that is being settled, a flake, and a lander in its check. */
import { expect } from 'vitest';
import { GIT, T2A } from '../../landing/project.ts';
import { repositoryFor, type Walker } from './walker.ts';

const SCRIPTS = {
  clash: `#!/bin/sh
echo $(grep -sv '^[<=>]' same) "$T2A_TASK_ID" > same
${GIT} add same && ${GIT} commit -qm "Write the id"
${T2A} task done "$T2A_TASK_ID" --subject "Name the task" > /dev/null
`,
  flaky: '#!/bin/sh\nif mkdir "$HOME/flaked" 2> /dev/null; then echo "Port in use"; exit 1; fi\n',
  endless: '#!/bin/sh\nsleep 600\n',
};

const SETTLING = `
dev: init queue
dev: task add Left
dev: task add Right
dev: run --worktree --setup true --check ./flaky -- ./clash
dev: land
dev: run --worktree --keep --check true -- ./clash
dev: task show @Right`;

export async function queue(walker: Walker) {
  const { cli, start, walk } = walker;
  const options = { cwd: repositoryFor(walker, 'queue', SCRIPTS) };
  await walk(SETTLING, options);
  const lander = start('dev: land --check ./endless', options);
  await expect.poll(async () => (await cli.json(['status'], options)).data.landers).toMatchObject([{ doing: 'check' }]);
  await walk('dev: status\ndev: board\ndev: digest\ndev: stats', options);
  // A lander that is killed stays on the list for a while, so the fixture has one.
  await lander.stop('SIGKILL');
}
