/** Pull requests in each state, with one of them in the trash. */
import path from 'node:path';
import { FakeGitHub } from '../../github/fake.mjs';
import { repositoryFor, type Walker } from './walker.ts';

const SCRIPTS = { own: '#!/bin/sh\necho made >> "file-$T2A_TASK_ID"\n' };

const PROPOSED = `
dev: project add team
dev: task add Merged
dev: task add Dropped
dev: task add Failing
dev: run --pr --check true --max-runs 2 -- ./own
dev: run --worktree --check true -- ./own
dev: land --pr --check true`;

const FOLLOWED = `
dev: land --pr --check true
dev: task show @Failing
dev: task revert @Merged --pr --reason Wrong --check true
dev: task why @Dropped
dev: status
dev: digest
dev: task remove @Dropped --yes`;

export async function requests(walker: Walker) {
  const cwd = repositoryFor(walker, 'team', SCRIPTS);
  const github = FakeGitHub.create(path.join(walker.cli.home, 'github'), cwd);
  const options = { cwd, env: github.standIn() };
  await walker.walk(PROPOSED, options);
  github.merge(1);
  github.check(3, { log: 'expected a greeting' });
  github.update(3, (request) => Object.assign(request, { reviewers: ['maintainer'] }));
  await walker.walk(FOLLOWED, options);
}
