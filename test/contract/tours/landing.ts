/** Work on branches, in each state that landing knows. One task in each state is removed, so the trash has them too. */
import { write } from '../../support/repository.ts';
import { repositoryFor, type Walker } from './walker.ts';

const SCRIPTS = {
  own: '#!/bin/sh\necho made > "file-$T2A_TASK_ID"\n',
  clash: '#!/bin/sh\necho "$T2A_TASK_ID" > same\n',
  linker: '#!/bin/sh\necho made > "file-$T2A_TASK_ID"\nln -s /elsewhere link\n',
  notes: 'Committed\n',
};

const WORK = 'dev: run --worktree --check true';
/** No task has this label, so the runner only lands. */
const LAND = 'dev: run --land --label none';

const LANDED = `
dev: project add pages
dev: task add Base
dev: task add Top --on @Base
dev: task diff @Base
${WORK} -- ./own
dev: task diff @Top
dev: digest
dev: run --dry-run
dev: land
${LAND} -- true
${LAND} --keep --check true -- true
dev: task diff @Top
dev: task revert @Base --reason Wrong --check true
dev: task update @Base --status idea --force
dev: task remove @Top --yes`;

const RETURNED = `
dev: task add First
dev: task add Second
dev: task add Third
${WORK} -- ./clash
dev: run --dry-run
dev: land @First @Second --check true
${LAND} --check true -- true
dev: task update @Second --status idea
${LAND} --check true -- true
dev: task remove @Third --yes
dev: task add Rewrite
${WORK} --land -- ./clash
dev: task revert @First --reason Wrong --check true
dev: task add Broken
${WORK} -- ./own
dev: land --check test_!_-f_file-@Broken
dev: task remove @Broken --yes
dev: task add Idle
dev: task add Vain
${WORK} -- true
dev: task diff @Idle
dev: task remove @Vain --yes`;

const DOUBTED = `
dev: task add Linked
dev: task add Tied
${WORK} -- ./linker
dev: task show @Linked
dev: task diff @Linked
dev: task why @Linked
dev: task remove @Tied --yes`;

const HELD = `
dev: task add Note
dev: task add Memo
${WORK} -- cp .t2a.json notes
dev: land --check true
${LAND} --check true -- true
dev: task remove @Memo --yes
dev: task list
dev: status
dev: board
dev: digest`;

export async function landing(walker: Walker) {
  const cwd = repositoryFor(walker, 'pages', SCRIPTS);
  await walker.walk(LANDED + RETURNED + DOUBTED, { cwd });
  write(cwd, 'notes', 'Not committed, and so in the way\n');
  await walker.walk(HELD, { cwd });
}
