import { commandHelp, groupHelp, overviewHelp } from './help/pages.ts';
import { describeCommand } from './help/reference.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { commandsUnder, matchPath, unknownWord } from './shell/router.ts';

export default class HelpCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Explain a command, or list a group of them',
    examples: [
      ['Every task command', 't2a help task'],
      ['One command', 't2a help task next'],
    ],
  };
  static restName = 'command';

  topic = Option.Rest();

  protected async respond(): Promise<Reply> {
    const path = matchPath(this.topic);
    const entries = commandsUnder(path);
    const unknown = this.topic[path.length];
    if (unknown !== undefined && entries.length > 1) throw unknownWord(path, unknown);
    const commands = await Promise.all(entries.map(describeCommand));
    const [only] = commands;
    return {
      data: { commands },
      text: (screen) => {
        if (path.length === 0) return overviewHelp(screen);
        return only && commands.length === 1 ? commandHelp(screen, only) : groupHelp(screen, commands);
      },
    };
  }
}
