import { langFlag, layoutFlag, type Reply, T2aCommand, themeFlag, type Usage } from './shell/index.ts';

export default class DemoCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Watch scripted agents work on a throw-away repository',
    details:
      'The runner, git and the tests are real, and no model is called. Your own board is not touched, and nothing is left behind.',
    examples: [['Watch them work, and step in', 't2a demo']],
  };

  layout = layoutFlag();
  lang = langFlag();
  theme = themeFlag();

  protected async respond(): Promise<Reply> {
    const { layout, lang, theme } = this;
    return (await import('./demo/main.ts')).playDemo({ layout, lang, theme }, this.context);
  }
}
