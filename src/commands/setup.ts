import { projectInUse } from '../core/index.ts';
import { boardLines } from './setup/display.ts';
import { serverEntry } from './setup/server-entry.ts';
import * as say from './setup/wording.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class SetupCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Connect an agent host to this board: claude, codex, cursor, gemini, opencode or vscode',
    details:
      "It adds t2a to the host's MCP config in this repository, a short block to its instructions file, and hooks. " +
      'Everything else in those files is kept.',
    examples: [
      ['Connect Claude Code', 't2a setup claude'],
      ['See what would change for Codex', 't2a setup codex --dry-run'],
    ],
  };

  host = Option.String({ name: 'host' });
  hooks = Option.Boolean('--hooks', true, {
    description: 'Install the hooks (the default); --no-hooks leaves them out',
  });
  dryRun = Option.Boolean('--dry-run', false, { description: 'Check everything, and write nothing' });

  protected async respond(): Promise<Reply> {
    const { host, hooks, dryRun, workspace } = this;
    const { setUpHost } = await import('./setup/main.ts');
    const project = projectInUse(this.session)?.name ?? null;
    const entry = serverEntry(this.context.invocation, 'all');
    const { notes, next, ...done } = setUpHost({ host, hooks, dryRun, workspace, entry });
    const data = { ...done, db: workspace.database.value, project, dry_run: dryRun };
    const lines = [say.answered(done.tools), ...(workspace.project ? [] : [say.NOT_TIED]), ...notes];
    return { data, text: (screen) => boardLines(screen, data, lines), hint: dryRun ? say.AFTER_DRY_RUN : next };
  }
}
