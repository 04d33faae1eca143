import { setConfig } from '../../core/index.ts';
import { configReply, Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';

export default class ConfigSetCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Set the default agent name, or your own',
    details: 'A default agent name applies to every caller that gives none, so that separate windows then share it.',
    examples: [
      ['Name the person at the board', 't2a config set user lead'],
      ['Let each agent window name itself again', 't2a config set agent ""'],
    ],
  };

  key = Option.String({ name: 'agent|user' });
  name = Option.String({ name: 'name' });

  protected respond(): Reply {
    return configReply(setConfig(this.session, this.workspace.configPath, { key: this.key, name: this.name }));
  }
}
