import path from 'node:path';
import {
  LANGUAGES,
  localeLanguage,
  openSession,
  openWorkspace,
  optional,
  overview,
  parseChoice,
  personName,
  SECOND_MS,
} from '../core/index.ts';
import { withScratchFolder } from './demo/scratch.ts';
import { startSimulation } from './demo/simulation.ts';
import { AFTERWARDS } from './demo/wording.ts';
import { langFlag, layoutFlag, type Reply, T2aCommand, themeFlag, type Usage } from './shell/index.ts';

export default class DemoCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Try the board on a throw-away project, with simulated agents',
    details:
      'The agents claim, log, ask and submit, and one crashes. Your own board is not touched, and nothing is left behind.',
    examples: [['Watch them work, and step in', 't2a demo']],
  };

  layout = layoutFlag();
  lang = langFlag();
  theme = themeFlag();

  protected respond(): Promise<Reply | undefined> {
    return withScratchFolder((folder) => this.play(folder));
  }

  private async play(folder: string): Promise<Reply | undefined> {
    const { layout, lang, theme } = this;
    const { stdin, stdout } = process;
    const language =
      optional(lang, (given) => parseChoice(given, LANGUAGES, 'language')) ?? localeLanguage(process.env);
    const env = { ...process.env, T2A_CONFIG: path.join(folder, 'config.json'), T2A_CLAIM: '', TASKCLI_CLAIM: '' };
    // The demo names its project, so that the user's own project setting does not apply.
    const workspace = openWorkspace({ env, cwd: folder, db: 'demo.db', project: '1' });
    const session = openSession(workspace, { caller: personName(workspace) });
    const ticker = setInterval(startSimulation(session, language), SECOND_MS);
    try {
      if (this.context.output.json) return { data: overview(session, {}), text: () => '' };
      const { openBoard } = await import('../tui/main.ts');
      const view = { layout, lang, theme, readOnly: false, once: false, allProjects: false };
      await openBoard({ ...view, workspace, installFolder: this.context.invocation.installFolder, stdin, stdout });
      return { data: null, text: () => AFTERWARDS[language] };
    } finally {
      clearInterval(ticker);
      session.store.close();
    }
  }
}
