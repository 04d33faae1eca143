/** Every command, by its path. Only the one that is run gets loaded. */
import type { CommandType } from './shell/command.ts';
import type { RemoteUse } from './shell/remote/target.ts';

export interface Entry {
  path: string;
  /** Other spellings of the path's last word. */
  aliases?: string[];
  /** How the command behaves under `--remote`, if it does not simply run on the other machine. */
  remote?: RemoteUse;
  /**
   * An agent host starts this command from its config. Under a runner, the runner's board and worker name replace those
   * in that config.
   */
  startedByHost?: true;
  load: () => Promise<{ default: CommandType }>;
}

export const GROUP_ALIASES: Record<string, string[]> = { 'task dep': ['deps'] };

export type HelpGroup = 'watch' | 'plan' | 'run' | 'work' | 'steer' | 'organise' | 'connect' | 'maintain';

/** The commands under their headings in `t2a help`, which names what people want to do. */
export const HELP_GROUPS: Record<HelpGroup, readonly Entry[]> = {
  watch: [
    { path: 'board', remote: { caller: 'person', fullScreen: true }, load: () => import('./board.ts') },
    { path: 'demo', remote: { runs: 'here' }, load: () => import('./demo.ts') },
    { path: 'status', load: () => import('./status.ts') },
    { path: 'digest', load: () => import('./digest.ts') },
    { path: 'graph', load: () => import('./graph.ts') },
    { path: 'stats', load: () => import('./stats.ts') },
    { path: 'events', aliases: ['activity', 'log'], load: () => import('./events.ts') },
    { path: 'report', remote: { download: '--out' }, load: () => import('./report.ts') },
  ],
  plan: [
    { path: 'plan', remote: { runs: 'here' }, load: () => import('./plan.ts') },
    { path: 'task add', aliases: ['new'], load: () => import('./task/add.ts') },
    { path: 'task list', aliases: ['ls'], load: () => import('./task/list.ts') },
    { path: 'task show', aliases: ['get'], load: () => import('./task/show.ts') },
    { path: 'task search', aliases: ['find'], load: () => import('./task/search.ts') },
    { path: 'task update', aliases: ['edit', 'set'], load: () => import('./task/update.ts') },
    { path: 'task move', load: () => import('./task/move.ts') },
    { path: 'task assign', aliases: ['owner'], load: () => import('./task/assign.ts') },
    { path: 'task remove', aliases: ['rm', 'delete'], load: () => import('./task/remove.ts') },
    { path: 'task restore', load: () => import('./task/restore.ts') },
    { path: 'task purge', load: () => import('./task/purge.ts') },
    { path: 'task dep add', aliases: ['link'], load: () => import('./task/dep/add.ts') },
    { path: 'task dep rm', aliases: ['remove', 'unlink'], load: () => import('./task/dep/rm.ts') },
    { path: 'task dep list', aliases: ['ls'], load: () => import('./task/dep/list.ts') },
  ],
  run: [
    { path: 'run', remote: { runs: 'here' }, load: () => import('./run.ts') },
    { path: 'land', remote: { runs: 'here' }, load: () => import('./land.ts') },
    { path: 'task revert', remote: { runs: 'here' }, load: () => import('./task/revert.ts') },
  ],
  work: [
    { path: 'brief', load: () => import('./brief.ts') },
    { path: 'task next', aliases: ['pull'], load: () => import('./task/next.ts') },
    { path: 'task claim', aliases: ['start', 'begin'], load: () => import('./task/claim.ts') },
    { path: 'task ready', load: () => import('./task/ready.ts') },
    { path: 'task heartbeat', aliases: ['hb'], load: () => import('./task/heartbeat.ts') },
    { path: 'task log', load: () => import('./task/log.ts') },
    { path: 'task tell', load: () => import('./task/tell.ts') },
    { path: 'task logs', aliases: ['tracks'], load: () => import('./task/logs.ts') },
    { path: 'task check', load: () => import('./task/check.ts') },
    { path: 'task uncheck', load: () => import('./task/uncheck.ts') },
    { path: 'task done', aliases: ['finish'], remote: { handsIn: true }, load: () => import('./task/done.ts') },
    { path: 'task submit', remote: { handsIn: true }, load: () => import('./task/submit.ts') },
    { path: 'task fail', load: () => import('./task/fail.ts') },
    { path: 'task block', load: () => import('./task/block.ts') },
    { path: 'task release', aliases: ['drop'], load: () => import('./task/release.ts') },
    { path: 'task wait', load: () => import('./task/wait.ts') },
  ],
  steer: [
    { path: 'pause', load: () => import('./pause.ts') },
    { path: 'resume', load: () => import('./resume.ts') },
    { path: 'task take', load: () => import('./task/take.ts') },
    { path: 'task approve', remote: { handsIn: true }, load: () => import('./task/approve.ts') },
    { path: 'task reject', load: () => import('./task/reject.ts') },
    { path: 'task unblock', load: () => import('./task/unblock.ts') },
    { path: 'task why', load: () => import('./task/why.ts') },
    { path: 'task output', load: () => import('./task/output.ts') },
    { path: 'task diff', load: () => import('./task/diff.ts') },
  ],
  organise: [
    { path: 'project list', aliases: ['ls'], load: () => import('./project/list.ts') },
    { path: 'project add', aliases: ['new'], load: () => import('./project/add.ts') },
    { path: 'project use', load: () => import('./project/use.ts') },
    { path: 'project set', load: () => import('./project/set.ts') },
    { path: 'project rename', load: () => import('./project/rename.ts') },
    { path: 'project remove', aliases: ['rm', 'delete'], load: () => import('./project/remove.ts') },
    { path: 'import', remote: { upload: 0 }, load: () => import('./import.ts') },
    { path: 'export', remote: { download: '--out' }, load: () => import('./export.ts') },
  ],
  connect: [
    { path: 'init', remote: { runs: 'nowhere' }, load: () => import('./init.ts') },
    { path: 'setup', remote: { runs: 'nowhere' }, load: () => import('./setup.ts') },
    { path: 'agent', aliases: ['guide'], remote: { runs: 'here' }, load: () => import('./agent.ts') },
    {
      path: 'mcp',
      startedByHost: true,
      remote: { caller: 'window', hereWith: '--print-config' },
      load: () => import('./mcp.ts'),
    },
    { path: 'hook', startedByHost: true, remote: { runs: 'here' }, load: () => import('./hook.ts') },
  ],
  maintain: [
    { path: 'doctor', load: () => import('./doctor.ts') },
    { path: 'completion', remote: { runs: 'here' }, load: () => import('./completion.ts') },
    { path: 'help', remote: { runs: 'here' }, load: () => import('./help.ts') },
    { path: 'config', load: () => import('./config.ts') },
    { path: 'config path', load: () => import('./config/path.ts') },
    { path: 'config set', load: () => import('./config/set.ts') },
    { path: 'config alias', load: () => import('./config/alias.ts') },
    { path: 'prune', load: () => import('./prune.ts') },
    { path: 'db path', load: () => import('./db/path.ts') },
    { path: 'db backup', load: () => import('./db/backup.ts') },
    { path: 'db restore', remote: { runs: 'nowhere' }, load: () => import('./db/restore.ts') },
  ],
};

export const COMMANDS: readonly Entry[] = Object.values(HELP_GROUPS).flat();
