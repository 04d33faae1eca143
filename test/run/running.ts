import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { addTask, showTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

export const PATIENT = { timeout: 30_000 };

/** A stand-in that starts a child of its own, notes both process ids, and never ends. */
export const HANGS = 'sleep 300 & echo "$$ $!" >> pids; wait';

/** A killed process that nobody has reaped still has an id, so the state decides. */
export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A board on the real clock, and runners whose command is a shell script. */
export function running(...titles: string[]) {
  const board = testBoard();
  const session = { ...board.as('ann'), clock: Date.now };
  const cli = testCli(board.home);
  for (const title of titles) addTask(session, { title });
  const read = (name: string) => {
    const file = path.join(board.home, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : '';
  };
  function start(flags: string[], script: string | string[]) {
    const command = typeof script === 'string' ? ['sh', '-c', script] : script;
    const { child, output, ended } = cli.start(['run', '--json', ...flags, '--', ...command]);
    const finished = ended.then(({ stdout, exit }) => {
      const documents = stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
      const endings = documents.map(({ data }) => data).filter((data) => data?.event === 'ended');
      return { exit, documents, endings, last: documents.at(-1) };
    });
    return { child, output, finished };
  }
  return {
    session,
    cli,
    read,
    start,
    run: (flags: string[], script: string | string[]) => start(flags, script).finished,
    task: (id = 1) => showTask(session, { id }),
    pids: () => read('pids').split(/\s+/).filter(Boolean).map(Number),
  };
}
