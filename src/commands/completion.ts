import { parseChoice, plainLine } from '../core/index.ts';
import { complete } from './completion/candidates.ts';
import { FILES, SCRIPTS, SHELLS } from './completion/scripts.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class CompletionCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Print the Tab completion script for bash, zsh or fish',
    details:
      'It completes commands, flags, task ids, projects and statuses. ' +
      'Given the words typed so far after --, it prints what could come next, which is how the script asks.',
    examples: [
      ['bash, in ~/.bashrc', 'eval "$(t2a completion bash)"'],
      ['zsh, in ~/.zshrc after compinit', 'eval "$(t2a completion zsh)"'],
      ['fish, in ~/.config/fish/config.fish', 't2a completion fish | source'],
    ],
  };
  static restName = 'words';

  shell = Option.String({ name: 'shell' });
  typed = Option.Rest();

  protected async respond(): Promise<Reply> {
    const shell = parseChoice(this.shell, SHELLS, 'shell');
    if (this.typed.length === 0) return { data: { shell, script: SCRIPTS[shell] }, text: () => SCRIPTS[shell] };
    const { invocation, output } = this.context;
    const found = await complete(this.typed, invocation.installFolder, output.json ? 'en' : output.language);
    const lines = found.candidates.map(({ value, about }) => `${plainLine(value)}\t${plainLine(about, 60)}`);
    return { data: found, text: () => (found.files ? FILES : lines.join('\n')) };
  }
}
