import guide from '../../AGENT.md';
import { type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { ERROR_MEANINGS, EXIT_MEANINGS } from './shell/wording.ts';

export default class AgentCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Print the working guide for an agent',
    examples: [["Add it to an agent's instructions", 't2a agent >> AGENTS.md']],
  };

  protected respond(): Reply {
    return { data: { guide, exitCodes: EXIT_MEANINGS, errors: ERROR_MEANINGS }, text: () => guide.trimEnd() };
  }
}
