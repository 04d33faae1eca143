import { plainLine } from '../../core/index.ts';
import { type Reply, T2aCommand, type Usage } from '../shell/index.ts';

export default class ConfigPathCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Print the path of the config file',
    examples: [['Edit it', '$EDITOR "$(t2a config path)"']],
  };

  protected respond(): Reply {
    const path = this.workspace.configPath;
    return { data: { path }, text: () => plainLine(path) };
  }
}
