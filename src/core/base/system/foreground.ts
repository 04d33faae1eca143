/** Programs that are given the person's terminal. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Phrase } from '../text/phrase.ts';
import { shellWord } from '../text/plain.ts';
import { editorFailed } from './wording.ts';

/**
 * Waits for the child, and returns whether it exited with 0. Ctrl-C is ignored meanwhile, because it reaches the whole
 * process group but is meant only for the child.
 */
export async function succeeds(child: ChildProcess): Promise<boolean> {
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  const [code] = await once(child, 'exit').finally(() => process.off('SIGINT', ignore));
  return code === 0;
}

/**
 * Opens the file in the person's editor, and resolves to what went wrong, if anything. As in git, `VISUAL` or `EDITOR`
 * may be a shell command such as `code --wait`.
 */
export function runEditor(file: string, env: NodeJS.ProcessEnv): Promise<Phrase | undefined> {
  const windows = process.platform === 'win32';
  const editor = env.VISUAL?.trim() || env.EDITOR?.trim() || (windows ? 'notepad' : 'vi');
  // Ctrl-C in the editor reaches the whole process group, and is not meant for t2a.
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  return new Promise<Phrase | undefined>((resolve) => {
    spawn(`${editor} ${windows ? `"${file}"` : shellWord(file)}`, { shell: true, stdio: 'inherit', env })
      .on('error', (error) => resolve(editorFailed(editor, error.message)))
      .on('exit', (code, signal) => resolve(code === 0 ? undefined : editorFailed(editor, signal ?? `exit ${code}`)));
  }).finally(() => process.off('SIGINT', ignore));
}
