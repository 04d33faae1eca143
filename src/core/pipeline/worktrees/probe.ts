/** Tells a fault in one task's worktree from a fault that every task would meet. */
import { openFolder, removeFolder, trialFolders } from './folders.ts';
import type { Repository } from './repository.ts';
import { copyIncluded } from './supplies.ts';

/** Whether a new task could be given a worktree at `tip`. It finds out by making one, and removing it again. */
export async function canMakeWorktree(repository: Repository, tip: string, taskId: number): Promise<boolean> {
  try {
    const folder = await openFolder(repository, trialFolders(taskId).probe, tip);
    await copyIncluded(repository, folder).finally(() => removeFolder(repository, folder.top));
    return true;
  } catch {
    return false;
  }
}
