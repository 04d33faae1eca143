import { DEFAULT_MAX_ATTEMPTS, inputWording, runSettingNames, T2aError } from '../core/index.ts';
import {
  acceptFlag,
  autoMergeFlag,
  batchFlag,
  checkFlag,
  intoFlag,
  keepFlag,
  noSetupFlag,
  prFlag,
  pushFlag,
  setupFlag,
  squashFlag,
  teardownFlag,
  timeoutFlag,
  withSetupChoice,
} from './land/flags.ts';
import { labelFlag, Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class RunCommand extends T2aCommand {
  static restName = 'command';
  static savedSettings = runSettingNames;
  static override usage: Usage = {
    description: 'Hand ready tasks to an agent program, unattended',
    details:
      '--with starts a known agent, and what follows -- is more arguments for it. Any other command follows --, and gets each task as Markdown on stdin, or in place of an argument {prompt}. Exit 0 alone sends the task to review: it is done once --check passes or, with no check, once the command has reported done. Saved settings fill in what you leave out, and --no-land, --no-check and the like turn any of them off for one run.',
    examples: [
      [
        'Three agents, whose checked work lands on your branch',
        't2a run --with claude --workers 3 --land --check "npm test"',
      ],
      ['A spare for when the first is at its limit, or fails a task', 't2a run --with claude:sonnet,codex'],
      ['Work all night, with the terminal closed', 't2a run --detach --watch'],
      ['Keep waiting for new tasks', 't2a run --with codex --watch'],
      ['Save settings for a bare t2a run', 't2a run --save --land --check "npm test" -- ./agent.sh'],
      ['Try a script on one task', 't2a run --once --trust-exit -- ./work.sh'],
    ],
  };

  with = Option.String('--with', {
    description: 'The agent to start, such as claude or codex:gpt-5, or several in order of preference, with commas',
  });
  reviewWith = Option.String('--review-with', {
    description: 'An agent, or the path of a program, that reads finished work before it is accepted',
  });
  workers = Option.String('--workers', { description: 'How many commands run at once (default 1)' });
  label = labelFlag();
  where = Option.String('--where', { description: 'Take only the tasks that pass this filter, such as "#5"' });
  check = checkFlag();
  trustExit = Option.Boolean('--trust-exit', { description: 'Count exit 0 as done' });
  submit = Option.Boolean('--submit', { description: 'Send every result to review' });
  worktree = Option.Boolean('--worktree', {
    description: 'Give each task its own clone and branch (the default for several workers)',
  });
  setup = setupFlag();
  noSetup = noSetupFlag();
  teardown = teardownFlag();
  land = Option.Boolean('--land', { description: 'Land finished work as the run goes on; implies --worktree' });
  into = intoFlag();
  squash = squashFlag();
  push = pushFlag();
  pr = prFlag();
  autoMerge = autoMergeFlag();
  keep = keepFlag();
  batch = batchFlag();
  dryRun = Option.Boolean('--dry-run', false, {
    description: 'Start no agent; only say what would start, and which finished work would land or conflict',
  });
  watch = Option.Boolean('--watch', { description: 'Keep waiting when nothing is ready' });
  detach = Option.Boolean('--detach', false, { description: 'Run in the background, and outlive this terminal' });
  stop = Option.Boolean('--stop', false, {
    description: "End this project's runners once they have finished the tasks in hand",
  });
  now = Option.Boolean('--now', false, {
    description: 'With --stop: stop the agents too, keep their work and release their tasks',
  });
  once = Option.Boolean('--once', { description: 'Do one task, then end' });
  maxRuns = Option.String('--max-runs', { description: 'Start the command at most this many times' });
  for = Option.String('--for', { description: 'Start nothing more after this long, such as 8h' });
  budget = Option.String('--budget', { description: 'Stop once runs have cost this many dollars' });
  timeout = timeoutFlag();
  idle = Option.String('--idle', {
    description: 'Stop an agent that is silent this long, and resume it once (default 20m)',
  });
  max = Option.String('--max', { description: `Block a task at this many failures (default ${DEFAULT_MAX_ATTEMPTS})` });
  backoff = Option.String('--backoff', { description: 'The wait before a retry, doubling (default 30s)' });
  lease = Option.String('--lease', { description: "How long a dead runner's tasks stay held (default 5m)" });
  save = Option.Boolean('--save', false, {
    description: 'Store these flags and the command in .t2a.json, and start nothing',
  });
  yes = acceptFlag();
  command = Option.Rest({ name: 'command' });

  protected async respond(): Promise<Reply | undefined> {
    const modes = { '--save': this.save, '--dry-run': this.dryRun, '--detach': this.detach, '--stop': this.stop };
    const chosen = Object.entries(modes).flatMap(([flag, isGiven]) => (isGiven ? flag : []));
    if (chosen.length > 1) throw new T2aError('USAGE', inputWording.notTogether(chosen));
    if (this.stop || this.now) return (await import('./run/main.ts')).stopRunning(this, this.context);
    if (this.detach) return (await import('./run/main.ts')).runDetached(withSetupChoice(this), this.context);
    if (this.save) return (await import('./run/main.ts')).saveFlags(withSetupChoice(this));
    if (this.dryRun) {
      const starts = await (await import('./run/main.ts')).previewStarts(withSetupChoice(this), this.context);
      return (await import('./land/main.ts')).previewRun(withSetupChoice(this), starts, this.context);
    }
    await (await import('./run/main.ts')).runTasks(withSetupChoice(this), this.context);
    return undefined;
  }
}
