import { readConfig } from '../core/index.ts';
import { configReply, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class ConfigCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show the names in the config',
    examples: [['Show them', 't2a config']],
  };

  protected respond(): Reply {
    return configReply(readConfig(this.workspace.configPath));
  }
}
