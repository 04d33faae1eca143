import path from 'node:path';
import { tempFolder } from '../support/board.ts';
import { gitIn } from '../support/repository.ts';
import type { project } from './project.ts';

/** Gives the project a bare repository as a remote, which has its main. Main tracks the one named `origin`. */
export function addRemote(p: ReturnType<typeof project>, name = 'origin') {
  const bare = tempFolder();
  gitIn(bare, 'init', '-q', '--bare', '-b', 'main');
  p.git('remote', 'add', name, bare);
  p.git('push', name === 'origin' ? '-qu' : '-q', name, 'main');
  return {
    bare,
    tip: (branch = 'main') => gitIn(bare, 'rev-parse', branch),
    /** Every commit that it has, with its patch. */
    history: () => gitIn(bare, 'log', '--all', '--patch'),
    clone(...options: string[]) {
      const folder = path.join(tempFolder(), 'clone');
      gitIn(bare, 'clone', '-q', ...options, bare, folder);
      return folder;
    },
  };
}
