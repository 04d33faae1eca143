import {
  type Backlog,
  counted,
  deferredCount,
  type Hint,
  hint,
  idList,
  type Phrase,
  phrase,
  plainLine,
  type Retry,
  SECOND_MS,
  type Settled,
  type Step,
  span,
  step,
  timeLeft,
  type Wording,
  wording,
} from '../../core/index.ts';

// What `run` and `task output` say.

export const STARTED = phrase('started', '开始');
export const IDLE = phrase('waiting for work', '等待任务');
export const CHECKING = phrase('running the check', '正在检查');
export const OUTCOMES: Record<Settled['outcome'], Phrase> = {
  done: phrase('done', '已完成'),
  review: phrase('to review', '待验收'),
  failed: phrase('failed', '失败'),
  blocked: phrase('blocked', '阻塞'),
  released: phrase('released', '已释放'),
  lost: phrase('taken away', '已被收回'),
};

export const NO_COMMAND = wording(
  '`t2a run` needs the command that works on a task.',
  '`t2a run` 需要一条用来处理任务的命令。',
  hint(
    'Name an agent, as in {0}, or put a command after --.',
    '请指定智能体，例如 {0}，或把命令写在 -- 之后。',
    step('run', [], { with: 'claude' }),
  ),
);

export const savedIn = (file: string): Phrase => phrase(`Saved in ${file}:`, `已保存到 ${file}：`);

export const AFTER_SAVING = hint('Start with {0}.', '用 {0} 开始运行。', step('run'));

export const cannotStart = (program: string, cause: string): Wording =>
  wording(
    `Could not start ${plainLine(program, 200)} (${cause}). No attempt was charged.`,
    `无法启动 ${plainLine(program, 200)}（${cause}），未计入尝试次数。`,
    phrase(
      'Check its name and your PATH. No shell is used, so give the program and each argument as separate words.',
      '请检查名称和 PATH。命令不经过 shell，程序和各个参数需分开书写。',
    ),
  );

export const promptTooLarge = (id: number, bytes: number): Wording =>
  wording(
    `The brief of #${id} (${bytes} bytes) is too large for an argument. No attempt was charged.`,
    `#${id} 的任务说明（${bytes} 字节）过长，无法作为参数传入，未计入尝试次数。`,
    phrase('Leave out {prompt}, and the brief goes to stdin.', '去掉 {prompt}，任务说明就会从标准输入传入。'),
  );

export const exited = (how: number | string): Phrase =>
  typeof how === 'number'
    ? phrase(`exited with code ${how}`, `以退出码 ${how} 结束`)
    : phrase(`was ended by ${how}`, `被 ${how} 终止`);
export const timedOut = (ms: number): Phrase => phrase(`timed out after ${span(ms).en}`, `在 ${span(ms).zh}后超时`);
const ended = (en: string, zh: string, cause: string): Phrase =>
  cause ? phrase(`${en}: ${cause}`, `${zh}：${cause}`) : phrase(`${en}.`, `${zh}。`);
export const commandFailed = (how: Phrase, cause: string): Phrase =>
  ended(`The command ${how.en}`, `命令${how.zh}`, cause);
export const checkFailed = (how: Phrase, cause: string): Phrase => ended(`The check ${how.en}`, `检查${how.zh}`, cause);
export const checkFailedBefore = (how: Phrase, cause: string): Phrase =>
  ended(
    `The check ${how.en}, and fails without this task's work too`,
    `检查${how.zh}，且不含本任务的改动时同样失败`,
    cause,
  );
export const rateLimited = (cause: string): Phrase =>
  ended('Rate limited, so no attempt was charged', '受到速率限制，未计入尝试次数', cause);
export const RUNNER_STOPPED = phrase('The runner was stopped.', '运行器已停止。');

export const interrupted = (signal: string): Wording =>
  wording(`Stopped by ${signal}; unfinished tasks were released.`, `已被 ${signal} 停止，未完成的任务已释放。`);

const seeOutput = (id: number | undefined): Hint =>
  hint('See why with {0}.', '可用 {0} 查看原因。', step('task output', [id ?? phrase('<id>', '<编号>')]));

export const gaveUp = (ids: number[]): Wording =>
  wording(
    `Stopped, because ${idList(ids)} failed one after another: the fault is probably not in the tasks.`,
    `${idList(ids)} 接连失败，问题可能不在任务本身，已停止运行。`,
    seeOutput(ids.at(-1)),
  );

export const leftBlocked = (ids: number[]): Wording =>
  wording(`Blocked by failures: ${idList(ids)}.`, `因失败而阻塞：${idList(ids)}。`, seeOutput(ids[0]));

export const leftHeld = (ids: number[], flags: Step['flags']): Wording =>
  wording(
    `Done, but not landed: ${idList(ids)}.`,
    `已完成但未合入：${idList(ids)}。`,
    hint(
      '{0} says why. Clear the way, then run {1}.',
      '可用 {0} 查看原因。排除阻碍后，请运行 {1}。',
      step('status'),
      step('land', [], flags),
    ),
  );

export const paused = (ids: number[], ms: number): Phrase =>
  phrase(
    `${idList(ids)} failed one after another. Pausing for ${span(ms).en}.`,
    `${idList(ids)} 接连失败，暂停 ${span(ms).zh}。`,
  );

export const badBudget = (value: string): Wording =>
  wording(
    `--budget must be an amount of US dollars above 0, not "${plainLine(value, 40)}".`,
    `--budget 必须是大于 0 的美元金额，而不是“${plainLine(value, 40)}”。`,
    phrase('Write it like 25 or 2.50.', '请写成 25 或 2.50 这样的形式。'),
  );

export const CANNOT_COUNT = phrase(
  '--budget cannot count runs that report no cost, as this command does. Use --max-runs or --for to be sure of an end.',
  '这条命令没有报告费用，--budget 无法计入这样的运行。如需确保结束，请使用 --max-runs 或 --for。',
);

export const CAPS = {
  max_runs: phrase('Reached --max-runs: starting nothing more.', '已达到 --max-runs，不再开始新任务。'),
  for: phrase('The time given by --for is up: starting nothing more.', '--for 指定的时间已到，不再开始新任务。'),
  budget: phrase('Reached --budget: starting nothing more.', '已达到 --budget，不再开始新任务。'),
};

export function waitingOut(waitMs: number, until: string): Phrase {
  const { en, zh } = timeLeft(waitMs);
  return phrase(
    `Rate limited. Trying one task in ${en}, at ${until}.`,
    `遇到限流，将在 ${zh}后（${until}）先尝试一个任务。`,
  );
}

export const RESUMED = phrase('The pause is over.', '暂停已结束。');
export const PAUSED = phrase('paused', '已暂停');
export const WAITS_OUT_LIMIT = phrase('waiting out a rate limit', '等待限流结束');

export function retrying({ id, in_ms }: Retry): Phrase {
  const wait = span(Math.ceil(in_ms / SECOND_MS) * SECOND_MS);
  return phrase(
    `#${id} will be tried again in ${wait.en} (see --backoff).`,
    `#${id} 将在 ${wait.zh}后重试（见 --backoff）。`,
  );
}

const REMAINS = [
  ['ready', 'ready but not taken', '已就绪但未领取'],
  ['waiting', 'waiting on prerequisites', '在等待前置任务'],
  ['reserved', 'reserved for others', '已预留给他人'],
  ['doing', 'in progress elsewhere', '正在别处进行'],
  ['blocked', 'blocked', '被阻塞'],
  ['review', 'awaiting review', '待验收'],
  ['unlanded', 'waiting to land', '等待合入'],
] as const;

export function summary(runs: number, done: number, landed: number | undefined, backlog: Backlog): Phrase {
  const left = REMAINS.filter(([key]) => backlog[key] > 0).map(([key, en, zh]) =>
    phrase(`${backlog[key]} ${en}`, `${backlog[key]} 个${zh}`),
  );
  if (backlog.wakes_at) left.push(deferredCount(backlog.deferred, backlog.wakes_at));
  const en = left.map((part) => part.en).join(', ');
  const zh = left.map((part) => part.zh).join('，');
  return phrase(
    `${counted(runs, 'run')}, ${done} done${landed === undefined ? '' : `, ${landed} landed`}. ${en ? `Left: ${en}.` : 'Nothing is left.'}`,
    `共运行 ${runs} 次，完成 ${done} 个${landed === undefined ? '' : `，合入 ${landed} 个`}。${zh ? `剩余：${zh}。` : '没有剩余任务。'}`,
  );
}

export const SEE_STATUS = hint('See what needs you with {0}.', '可用 {0} 查看需要你处理的事项。', step('status'));

export const neverRun = (id: number): Phrase =>
  phrase(`\`t2a run\` has not worked on #${id}.`, `\`t2a run\` 尚未处理过 #${id}。`);
export const NO_OUTPUT = phrase('The command has printed nothing.', '命令没有任何输出。');
export const onlyTheEnd = (place: string): Phrase =>
  phrase(
    `This is the end of the output. More of it was written to ${place}.`,
    `这只是输出的末尾，更多内容写在 ${place}。`,
  );

export const PROMPT = {
  opening: (id: number): Phrase =>
    phrase(
      `# Task #${id}\n\nDo this one task. Nobody is watching, so do not wait for an answer. Fenced blocks hold text from the task board.`,
      `# 任务 #${id}\n\n请完成这一个任务。当前无人值守，不要等待回复。围栏代码块中是来自任务看板的文本。`,
    ),
  messages: phrase('Messages for you, oldest first: follow them', '给你的消息（从早到晚），请照办'),
  title: phrase('Title', '标题'),
  content: phrase('Description', '描述'),
  project: phrase('Project and labels', '项目与标签'),
  ancestor: (id: number): Phrase =>
    phrase(
      `This task is part of #${id}: follow its rules, and leave its other parts alone`,
      `本任务是 #${id} 的一部分：请遵守其中的规则，不要处理它的其他部分`,
    ),
  children: phrase('The parts of this task, for you to put together', '本任务的各个部分，由你整合'),
  prerequisite: (id: number): Phrase => phrase(`Prerequisite #${id}, and its result`, `前置任务 #${id} 及其结果`),
  dependents: phrase('Tasks that will build on this one', '依赖本任务的后续任务'),
  result: phrase('Result of an earlier attempt', '此前尝试的结果'),
  log: phrase('Log, oldest first, with any earlier errors and answers', '日志（从早到晚，含此前的错误和答复）'),
  olderLog: (id: number): Phrase =>
    phrase(`Older lines: \`t2a task logs ${id}\`.`, `更早的日志：\`t2a task logs ${id}\`。`),
  warnings: phrase('About this worktree', '关于这个工作树'),
  conflict: (source: string): Phrase =>
    phrase(
      `## Resolve a merge conflict first\n\nYour folder is in the middle of a merge of ${source}. Edit the files below so that both sides' work survives and no conflict marker is left. Do not abort the merge. You need not commit it.`,
      `## 请先解决合并冲突\n\n当前目录正在合并 ${source}。请修改下列文件，保留双方的改动，并删除所有冲突标记。不要中止合并，也不必提交。`,
    ),
  conflictFiles: phrase('Files in conflict', '有冲突的文件'),
  otherSide: (id: number): Phrase =>
    phrase(`Task #${id}, on the other side, and its result`, `冲突另一方的任务 #${id} 及其结果`),
  check: phrase('This check must pass after you exit', '你退出后必须通过的检查'),
  report: (id: number): Phrase =>
    phrase(
      `## How to report

The task is claimed for you, and its lease is kept. Run one of these, or the t2a tool of the same name, then exit. Take no other task.

- Finished: \`t2a task done ${id} --result "what you did, and where"\`
- You need a person's answer or permission: \`t2a task block ${id} --reason "your question"\`
- You tried and could not: \`t2a task fail ${id} --error "why"\`

Note progress with \`t2a task log ${id} "…"\`. If the description has a checklist, tick each item as you finish it: \`t2a task check ${id} <n>\`. Add follow-up work as a task instead of doing it now: \`t2a task add "title" --on ${id}\`.

If you cannot run t2a, end your output with a summary.`,
      `## 如何汇报

任务已为你领取，租约会自动续期。请运行以下命令之一（或同名的 t2a 工具），然后退出。不要领取其他任务。

- 已完成：\`t2a task done ${id} --result "做了什么，在哪里"\`
- 需要人来答复或授权：\`t2a task block ${id} --reason "你的问题"\`
- 尝试后未能完成：\`t2a task fail ${id} --error "原因"\`

可用 \`t2a task log ${id} "…"\` 记录进展。如果描述中有清单，每完成一项就勾选：\`t2a task check ${id} <n>\`。后续工作请添加为任务，不要现在做：\`t2a task add "标题" --on ${id}\`。

如果无法运行 t2a，请在输出末尾给出总结。`,
    ),
};

export const needsWorktree = (flag: string): Wording =>
  wording(
    `--${flag} applies only to work in worktrees.`,
    `--${flag} 仅适用于在工作树中进行的任务。`,
    phrase('Add --worktree or --land.', '请加上 --worktree 或 --land。'),
  );

export const setupFailed = (cause: string): Wording =>
  wording(
    `--setup failed: ${cause}`,
    `--setup 失败：${cause}`,
    phrase(
      'It must succeed in a fresh checkout. No attempt was charged.',
      '它必须能在全新检出的目录中成功运行。未计入尝试次数。',
    ),
  );

export const worktreeFault = (id: number, { message, hint: advice }: Wording): Hint =>
  hint(
    'Its worktree cannot be used. {0} {1} Can you mend that? Then run {2}.',
    '它的工作树无法使用。{0}{1}能否先修复？然后运行 {2}。',
    message,
    advice ?? '',
    step('task unblock', [id]),
  );

export const ANOTHER_MERGE = phrase(
  'One conflict is resolved, and another merge is due.',
  '一处冲突已解决，还有另一次合并要处理。',
);

export function noBranch(id: number): Wording {
  return wording(
    `#${id} has no branch, so it has no diff.`,
    `#${id} 没有分支，因此没有改动可看。`,
    hint(
      'A task gets a branch when {0} takes it.',
      '任务由 {0} 领取后才会有分支。',
      step('run', [], { worktree: true }),
    ),
  );
}

export function noChanges(branch: string): Phrase {
  const name = plainLine(branch);
  return phrase(`${name} has no committed changes of its own.`, `${name} 还没有提交自己的改动。`);
}

export const WITH_MESSAGE = phrase('to run again with a new message', '将带着新消息重新运行');

export function firstRunHere(project: string, root: string): Phrase {
  const [name, folder] = [plainLine(project), plainLine(root)];
  return phrase(
    `Tasks of the project "${name}" go to the repository ${folder}. Once one starts, the project belongs there.`,
    `项目“${name}”的任务将提交到仓库 ${folder}。任务一旦开始，该项目即属于此仓库。`,
  );
}

export const CHANGED_NOTHING = phrase('the agent changed no file', '智能体没有改动任何文件');
