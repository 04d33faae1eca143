import { absolutePath, type Workspace } from '../../core/index.ts';

/** Where `--out` points. A slash at its end asks for a folder that may not exist yet, so it outlasts resolving. */
export function outPath(workspace: Workspace, given: string): string {
  return absolutePath(workspace, given) + (/[/\\]$/.test(given) ? '/' : '');
}
