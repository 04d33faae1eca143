import type { Usage } from 'clipanion';
import { readConfig } from '../core/index.ts';
import { T2aCommand } from './shell/command.ts';
import type { Reply } from './shell/output/output.ts';
import { configReply } from './shell/output/replies.ts';

export default class ConfigCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show the names in the config',
    examples: [['Show them', 't2a config']],
  };

  protected respond(): Reply {
    return configReply(readConfig(this.workspace.configPath));
  }
}
