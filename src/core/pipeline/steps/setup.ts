/** Runs `--setup`, unless it has already succeeded in this worktree. */

import { T2aError } from '../../base/errors.ts';
import { causeOf } from '../output/cause.ts';
import * as say from '../wording.ts';
import { treeOf } from '../worktrees/repository.ts';
import { setUpOnce } from '../worktrees/supplies.ts';
import type { RunStep } from './step.ts';
import { TaskFault } from './step.ts';

export const setup: RunStep<'setup'> = {
  name: 'setup',
  async run({ worktree, context, runLine }) {
    const line = context.settings.setup;
    if (!worktree || line === undefined) return;
    const result = await setUpOnce(worktree, () => runLine(line, worktree.cwd));
    // A merge conflict may well break the setup, so the agent then starts without it.
    if (!result || result.passed || worktree.conflict) return;
    const error = new T2aError('RUN_FAILED', say.setupFailed(causeOf(result.output) || line));
    throw worktree.startTree === (await treeOf(worktree.top, worktree.tip)) ? error : new TaskFault(error);
  },
};
