/** A suggested command must act as the one that was typed did: on the same board, and under the same name. */
import { shellWord } from '../../../core/index.ts';
import type { Globals } from '../router.ts';

/** The commands that each flag is passed on to. `--project` is kept from `task update`, where it would move the task. */
const PASSED_TO = {
  db: /^(?!help|init|demo)/,
  agent: /^task /,
  project: /^(task (next|ready|list|add)|status|board)\b(?!.*--all-projects)/,
};

/** `lead` is what reaches a remote board. */
export function aimed(hint: string, globals: Globals, lead: string): string {
  return hint.replace(/`t2a ([^`]+)`/g, (_span, command: string) => {
    const flags = (['db', 'agent', 'project'] as const).flatMap((name) => {
      const value = globals[name];
      return value && PASSED_TO[name].test(command) && !command.includes(`--${name}`)
        ? ` --${name} ${shellWord(value)}`
        : [];
    });
    return `\`t2a${lead} ${command.replace(/(?= -- )|$/, () => flags.join(''))}\``;
  });
}
