import {
  counted,
  heldBy,
  idList,
  joinHints,
  type LandResult,
  type Phrase,
  phrase,
  type ReturnReason,
  type Reverted,
} from '../../core/index.ts';

export const FLEET = {
  title: phrase('Fleet', '运行状况'),
  keys: phrase('Steering the fleet', '调度与合入'),
  runners: phrase('Runners', '运行器'),
  noRunner: phrase('None is running. W starts one.', '没有运行器在运行，按 W 启动。'),
  queue: phrase('Waiting to land', '等待合入'),
};

/** For the header. */
export const SUMMARY = {
  busy: (slots: string): Phrase => phrase(`${slots} busy`, `${slots} 忙碌`),
  paused: phrase('paused', '已暂停'),
  pausedUntil: (end: string): Phrase => phrase(`paused until ${end}`, `暂停至 ${end}`),
  limited: phrase('rate limit', '限流'),
  resting: phrase('runner waits', '运行器等待'),
  today: (cost: string): Phrase => phrase(`${cost} today`, `今日 ${cost}`),
  landing: ({ en, zh }: Phrase): Phrase => phrase(`landing ${en}`, `合入中 ${zh}`),
  lander: ({ en, zh }: Phrase): Phrase => phrase(`landing: ${en}`, `合入：${zh}`),
  toLand: (count: number): Phrase => phrase(`${count} to land`, `${count} 待合入`),
  requests: (count: number): Phrase => phrase(counted(count, 'open PR'), `${count} 个 PR 待合并`),
  held: (count: number): Phrase => phrase(`${count} held`, `${count} 暂缓`),
  toLandAndHeld: (count: number, held: number): Phrase =>
    held < count
      ? phrase(`${count} to land, ${held} held`, `${count} 待合入，${held} 暂缓`)
      : phrase(`${held} cannot land`, `${held} 无法合入`),
};

/** For a card. */
export const NEWS = {
  ago: ({ en, zh }: Phrase): Phrase => phrase(`${en} ago`, `${zh}前`),
  retryAt: (time: string): Phrase => phrase(`retry at ${time}`, `${time} 重试`),
  stranded: (ids: string): Phrase => phrase(`waits on archived ${ids}`, `等待已存档的 ${ids}`),
  whyStranded: (ids: string): Phrase =>
    phrase(
      `Nobody will finish ${ids}, so this can never start. Change what it waits on with w, or move that work back out of the archive.`,
      `${ids} 未完成就被存档，因此它永远无法开始。可按 w 修改前置任务，或把那项工作移出存档。`,
    ),
  reverted: phrase('reverted', '已撤销合入'),
  message: { waiting: phrase('message waiting', '消息待送达'), delivered: phrase('message delivered', '消息已送达') },
};

// The keys.

export const HELP = {
  view: phrase('Runners, and what waits to land', '运行器与等待合入的任务'),
  pause: phrase('Pause all claiming, or resume', '暂停所有认领，或恢复'),
  run: phrase('Start agents in the background, or stop them', '在后台启动智能体，或停止它们'),
  message: phrase('Send its agent a message', '给它的智能体发消息'),
  land: phrase('Land it', '合入它'),
  landAll: phrase('Land all that waits to land', '合入所有等待合入的任务'),
  revert: phrase('Revert what it landed', '撤销它合入的改动'),
};

export const WORDS = {
  view: phrase('fleet', '运行状况'),
  pause: phrase('pause', '暂停'),
  resume: phrase('resume', '恢复'),
  message: phrase('message', '发消息'),
  send: phrase('send', '发送'),
  land: phrase('land', '合入'),
  propose: phrase('propose', '提交 PR'),
  proposeAll: phrase('propose all', '全部提交 PR'),
  landAll: phrase('land all', '全部合入'),
  revert: phrase('revert', '撤销合入'),
  next: phrase('continue', '继续'),
};

export const CANNOT = {
  busy: ({ en, zh }: Phrase): Phrase => phrase(`One at a time: still ${en}.`, `一次只能做一件：${zh}。`),
  emptyQueue: phrase('Nothing waits to land.', '没有等待合入的任务。'),
  oneProject: phrase('Choose one project first, with p.', '请先按 p 选择一个项目。'),
  notWaiting: (id: number): Phrase => phrase(`#${id} does not wait to land.`, `#${id} 并未等待合入。`),
  inRequest: (id: number): Phrase =>
    phrase(`#${id} has an open pull request. Merge it on GitHub.`, `#${id} 已有拉取请求，请在 GitHub 上合并。`),
  notLanded: (id: number): Phrase => phrase(`#${id} has not landed.`, `#${id} 尚未合入。`),
  nobodyToTell: (id: number): Phrase =>
    phrase(`#${id} is closed, so no agent would read it.`, `#${id} 已结束，不会有智能体读到消息。`),
};

export const PAUSE = {
  paused: phrase('Paused. Work in hand goes on; P resumes.', '已暂停。进行中的任务继续；按 P 恢复。'),
  resumed: phrase('Resumed.', '已恢复。'),
};

export const RUNNING = {
  startHint: phrase('run', '运行'),
  stopHint: phrase('stop', '停止'),
  noSettings: phrase(
    'No agent is saved for this project. Run `t2a init` first.',
    '此项目还没有保存智能体，请先运行 `t2a init`。',
  ),
  startTitle: phrase('Start the agents?', '启动智能体？'),
  startEffect: phrase(
    'They take ready tasks until you stop them, even after the board is closed.',
    '它们会持续领取就绪的任务，关闭看板后也不停，直到你停止它们。',
  ),
  start: phrase('start', '启动'),
  starting: phrase('starting the runner', '正在启动运行器'),
  started: phrase('The runner has started. W stops it.', '运行器已启动，按 W 停止。'),
  ended: phrase('The runner had nothing to do, and has ended.', '运行器无事可做，已经结束。'),
  stopTitle: phrase('Stop the agents?', '停止智能体？'),
  stopEffect: phrase(
    'They finish the tasks in hand, and start no more. If you stop them at once, their work is kept for the next run.',
    '它们会完成手头的任务，不再开始新任务。若立即停止，已做的工作会留给下一次运行。',
  ),
  stop: phrase('stop', '停止'),
  stopNow: phrase('at once', '立即停止'),
};

export const MESSAGE = {
  title: phrase('Send a message', '发送消息'),
  placeholder: phrase('What should its agent know?', '要告诉它的智能体什么？'),
  required: phrase('Write a message first.', '请先写下消息。'),
  sent: (id: number, holder: string | null): Phrase =>
    holder === null
      ? phrase(`Saved for whoever claims #${id} next.`, `已保存，下一位认领 #${id} 的人会读到。`)
      : phrase(`Sent. The card shows when ${holder} has it.`, `已发送。${holder} 收到后卡片上会显示。`),
};

// Landing and reverting.

export const CHECK = {
  title: phrase('Which check must pass?', '需要通过哪项检查？'),
  placeholder: phrase('A shell line, or true for none', '一行 shell 命令；不检查请填 true'),
  required: phrase('Type the check, such as npm test.', '请输入检查命令，例如 npm test。'),
  kept: phrase('The board uses this check from now on.', '看板此后会使用这项检查。'),
  earlier: (line: string): Phrase => phrase(`The work was done under: ${line}`, `这项工作此前的检查：${line}`),
  is: (line: string): Phrase => phrase(`Check: ${line}`, `检查：${line}`),
  none: phrase('No check will run.', '不会运行任何检查。'),
  change: phrase('other check', '更换检查'),
};

function tasksOf(ids: readonly number[]): Phrase {
  return ids.length === 1 ? phrase(`#${ids[0]}`, `#${ids[0]}`) : phrase(`${ids.length} tasks`, `${ids.length} 个任务`);
}

const RETURNED_FOR: Record<ReturnReason, (id: number, detail: string) => Phrase> = {
  check: (id, cause) =>
    phrase(`#${id} went back, as the check fails: ${cause}.`, `#${id} 因检查失败被退回：${cause}。`),
  hook: (id, cause) =>
    phrase(`#${id} went back, as a git hook refused it: ${cause}.`, `#${id} 因 git 钩子拒绝被退回：${cause}。`),
  conflict: (id, files) =>
    phrase(`#${id} went back, as it conflicts in ${files}.`, `#${id} 因 ${files} 有冲突被退回。`),
  ci: (id, checks) => phrase(`#${id} went back, as CI failed: ${checks}.`, `#${id} 因 CI 失败被退回：${checks}。`),
  review: (id, who) => phrase(`#${id} went back, as ${who} asked for changes.`, `#${id} 因 ${who} 要求修改被退回。`),
  closed: (id) => phrase(`The pull request of #${id} was closed unmerged.`, `#${id} 的拉取请求未合并就被关闭了。`),
};

const returnedFor = ({ id, reason, detail }: LandResult['returned'][number]): Phrase =>
  RETURNED_FOR[reason](id, detail);

function heldFor({ id, reason, detail }: LandResult['held'][number]): Phrase {
  const { en, zh } = heldBy(reason, detail);
  return phrase(`#${id} ${en.replace(/\.$/, '')}.`, `#${id} ${zh}。`);
}

function proposedAs(proposed: NonNullable<LandResult['proposed']>): Phrase {
  const ids = idList(proposed.map(({ id }) => id));
  const [only] = proposed.length === 1 ? proposed : [];
  return only
    ? phrase(`Proposed ${ids}: ${only.url}`, `已为 ${ids} 提交拉取请求：${only.url}`)
    : phrase(`Proposed ${ids}.`, `已为 ${ids} 提交拉取请求。`);
}

export const PROPOSE = {
  title: (ids: readonly number[]): Phrase =>
    phrase(`Propose ${tasksOf(ids).en}?`, `为 ${tasksOf(ids).zh} 提交拉取请求？`),
  effect: phrase(
    'The work is pushed to a pull request on GitHub, and lands when that is merged.',
    '改动将推送到 GitHub 上的拉取请求，合并后才算合入。',
  ),
  merges: phrase('The saved settings also turn on auto-merge.', '按已保存的设置，还会开启自动合并。'),
  doing: (ids: readonly number[]): Phrase =>
    phrase(`proposing ${tasksOf(ids).en}`, `正在为 ${tasksOf(ids).zh} 提交拉取请求`),
};

export const PROPOSE_REVERT = phrase(
  'A pull request proposes undoing its work. The task reopens when that is merged.',
  '将提交一个撤销其改动的拉取请求，合并后任务重新打开。',
);

export const LAND = {
  title: (ids: readonly number[]): Phrase => phrase(`Land ${tasksOf(ids).en}?`, `合入 ${tasksOf(ids).zh}？`),
  effect: phrase('The work is merged into its target branch.', '改动将合并到它的目标分支。'),
  pushes: phrase('The saved settings also push the branch.', '按已保存的设置，还会推送该分支。'),
  doing: (ids: readonly number[]): Phrase => phrase(`landing ${tasksOf(ids).en}`, `正在合入 ${tasksOf(ids).zh}`),
  outcome({ into, landed, returned, held, proposed = [] }: LandResult): Phrase {
    const ids = idList(landed.map(({ id }) => id));
    const good = phrase(`Landed ${ids}${into && ` on ${into}`}.`, `已将 ${ids} 合入${into && ` ${into}`}。`);
    const sentences = [
      ...(ids ? [good] : []),
      ...(proposed.length > 0 ? [proposedAs(proposed)] : []),
      ...returned.slice(0, 3).map(returnedFor),
      ...held.slice(0, 3).map(heldFor),
    ];
    return sentences.length ? sentences.reduce(joinHints) : CANNOT.emptyQueue;
  },
};

export const REVERT = {
  title: phrase('Revert this task?', '撤销这个任务的合入？'),
  effect: phrase('A new commit undoes its work, and the task reopens.', '将用一个新提交撤销它的改动，并重新打开任务。'),
  reason: phrase('What is wrong with it? Its next agent reads this.', '哪里有问题？下一个智能体会读到。'),
  required: phrase('Say what is wrong with it.', '请说明哪里有问题。'),
  doing: (id: number): Phrase => phrase(`reverting #${id}`, `正在撤销 #${id}`),
  kept: phrase('That reason will go with the revert.', '撤销时将附上这个原因。'),
  outcome({ id, landing, pr_url, landed_dependents }: Reverted): Phrase {
    if (landing === 'landed')
      return phrase(`Proposed reverting #${id}: ${pr_url}`, `已提交撤销 #${id} 的拉取请求：${pr_url}`);
    const done = phrase(`Reverted and reopened #${id}.`, `已撤销并重新打开 #${id}。`);
    const others = idList(landed_dependents);
    return others
      ? joinHints(done, phrase(`Still landed on top of it: ${others}.`, `建立在它之上且仍已合入：${others}。`))
      : done;
  },
};

export const BACKGROUND_JOB = {
  died: phrase(
    't2a was stopped before it answered. It is safe to try again.',
    't2a 未给出结果就被终止了，可以放心重试。',
  ),
  seeFleet: ({ en, zh }: Phrase): Phrase => phrase(`See F: ${en}`, `按 F 查看：${zh}`),
};
