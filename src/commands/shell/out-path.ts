import { absolutePath, type Workspace } from '../../core/index.ts';

/** The absolute path of `--out`. A trailing slash asks for a folder that may not exist yet, so the slash is kept. */
export function outPath(workspace: Workspace, given: string): string {
  return absolutePath(workspace, given) + (/[/\\]$/.test(given) ? '/' : '');
}
