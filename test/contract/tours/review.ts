/** A reviewing agent that asks for a person, and a task that is finished by hand. */
import { T2A } from '../../landing/project.ts';
import { repositoryFor, type Walker } from './walker.ts';

const SCRIPTS = {
  author: '#!/bin/sh\necho made > "file-$T2A_TASK_ID"\n',
  critic: `#!/bin/sh\n${T2A} task block "$T2A_TASK_ID" --reason "Is this wanted?" > /dev/null\n`,
};

const TOUR = `
dev: init review
dev: task add Asked
dev: task add Dropped
dev: run --review-with ./critic --check true -- ./author
dev: task show @Asked
dev: task why @Asked
dev: task remove @Dropped --yes
dev: task add Manual
dev: task take @Manual
dev: task release @Manual`;

export async function review(walker: Walker) {
  await walker.walk(TOUR, { cwd: repositoryFor(walker, 'review', SCRIPTS) });
}
