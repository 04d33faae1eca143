import { overview } from '../core/index.ts';
import {
  allProjectsFlag,
  langFlag,
  layoutFlag,
  Option,
  type Reply,
  T2aCommand,
  themeFlag,
  type Usage,
} from './shell/index.ts';
import { stdoutStream } from './shell/stdio.ts';

export default class BoardCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Open the live board',
    details: 'Press ? on the board for its keys. With --json it prints the same data as `t2a status`.',
    examples: [
      ['Watch this project', 't2a board'],
      ['Watch everything, changing nothing', 't2a board --all-projects --read-only'],
    ],
  };

  layout = layoutFlag();
  lang = langFlag();
  theme = themeFlag();
  user = Option.String('--user', { description: 'Act under this name' });
  readOnly = Option.Boolean('--read-only', false, { description: 'Disable every key that changes something' });
  once = Option.Boolean('--once', false, { description: 'Print one plain frame, and exit' });
  allProjects = allProjectsFlag();

  protected async respond(): Promise<Reply | undefined> {
    const { workspace, layout, lang, theme, user, readOnly, once, allProjects } = this;
    if (this.context.output.json)
      return { data: overview(this.session, { project: this.project, allProjects }), text: () => '' };
    const [stdin, stdout] = [process.stdin, stdoutStream()];
    const { openBoard } = await import('../tui/main.ts');
    const { installFolder } = this.context.invocation;
    await openBoard({
      workspace,
      installFolder,
      layout,
      lang,
      theme,
      user,
      readOnly,
      once,
      allProjects,
      stdin,
      stdout,
    });
    return undefined;
  }
}
