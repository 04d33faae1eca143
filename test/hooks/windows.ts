import { addTask, claimTask, showTask, tellTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

/** A board whose clock starts at the real time, which is what the built program reads. */
export function hookedBoard() {
  const board = testBoard({ start: Date.now() });
  const cli = testCli(board.home);
  const lead = board.as('lead');
  return {
    ...board,
    cli,
    show: (id = 1) => showTask(lead, { id }),
    tell: (text: string, id = 1) => tellTask(lead, { id, content: text }),
    add: (title = 'Fix the cart') => addTask(lead, { title }),
    held: (agent: string, title = 'Fix the cart') => claimTask(board.as(agent), { id: addTask(lead, { title }).id }),
    /** The hook's answer, or undefined when it printed nothing. It must never fail. */
    async hook(host: string, name: string, fields = {}, env = {}) {
      const stdin = JSON.stringify({ session_id: 'one-aaaa', hook_event_name: name, ...fields });
      const { stdout, stderr, exit } = await cli.text(['hook', host], { stdin, env: { T2A_DEBUG: '1', ...env } });
      if (exit !== 0 || stderr) throw new Error(`the hook ended with ${exit}: ${stderr}`);
      return stdout ? JSON.parse(stdout) : undefined;
    },
  };
}

export const contextOf = (answer) => answer.hookSpecificOutput.additionalContext;
