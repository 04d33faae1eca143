import { setAlias } from '../../core/index.ts';
import { configReply, Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';

export default class ConfigAliasCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Treat one name as another',
    details: 'An empty second name removes the alias.',
    examples: [['Correct a spelling', 't2a config alias Claude claude']],
  };

  wrong = Option.String({ name: 'wrong' });
  right = Option.String({ name: 'right' });

  protected respond(): Reply {
    return configReply(setAlias(this.session, this.workspace.configPath, { wrong: this.wrong, right: this.right }));
  }
}
