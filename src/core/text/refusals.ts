/** Why the rules said no, and what to try instead. */
import type { Claim, Status, Task } from '../model.ts';
import { didYouMean, quoted } from './input.ts';
import { statusWord } from './names.ts';
import { counted, type Phrase, phrase, type Wording, wording } from './phrase.ts';
import { shellWord } from './plain.ts';
import * as why from './why.ts';

const VERBS_ZH: Record<string, string> = {
  claim: '认领',
  heartbeat: '续租',
  release: '释放',
  done: '完成',
  submit: '提交',
  fail: '报告失败',
  block: '阻塞',
  unblock: '解除阻塞',
  approve: '通过',
  reject: '退回',
  assign: '指派',
  move: '移动',
  remove: '删除',
};
const VERBS_PAST: Record<string, string> = {
  claim: 'claimed',
  heartbeat: 'claimed',
  done: 'finished',
  assign: 'assigned',
  remove: 'removed',
};
const verbZh = (verb: string | null): string => VERBS_ZH[verb ?? ''] ?? '更改';

const TAKE_OTHER_WORK = phrase('Take other work with `t2a task next`.', '可用 `t2a task next` 领取其他任务。');
const STOP_WORKING = phrase(
  'Stop working on it, and take other work with `t2a task next`.',
  '请停止处理该任务，并用 `t2a task next` 领取其他任务。',
);
const lookAt = (id: number): Phrase =>
  phrase(`See where it stands with \`t2a task show ${id}\`.`, `可用 \`t2a task show ${id}\` 查看其现状。`);

export const noSuchTask = (key: number | string): Wording => {
  const name = typeof key === 'number' ? `#${key}` : key;
  return wording(
    phrase(`There is no task ${name}.`, `没有任务 ${name}。`),
    phrase('List the tasks with `t2a task list`.', '可用 `t2a task list` 列出任务。'),
  );
};

export const taskRemoved = (id: number): Wording =>
  wording(
    phrase(`Task #${id} was removed.`, `任务 #${id} 已被删除。`),
    phrase(`Bring it back with \`t2a task restore ${id}\`.`, `可用 \`t2a task restore ${id}\` 恢复。`),
  );

export const notRemoved = (id: number): Wording =>
  wording(phrase(`#${id} is on the board: there is nothing to restore.`, `#${id} 仍在看板上，无需恢复。`), lookAt(id));

export const noSuchProject = (name: string, guess?: string): Wording =>
  wording(
    phrase(`There is no project ${quoted(name)}.`, `没有项目 ${quoted(name)}。`),
    guess
      ? didYouMean(guess)
      : phrase('List the projects with `t2a project list`.', '可用 `t2a project list` 列出项目。'),
  );

export const WHICH_PROJECT = wording(
  phrase('There are several projects, and none is the default.', '存在多个项目，但没有默认项目。'),
  phrase(
    'Give --project <name>, or choose a default with `t2a project use <name>`.',
    '请提供 --project <名称>，或用 `t2a project use <名称>` 设置默认项目。',
  ),
);

export const projectExists = (name: string): Wording =>
  wording(
    phrase(`There is already a project ${quoted(name)}.`, `项目 ${quoted(name)} 已存在。`),
    phrase(
      `Work in it with \`t2a project use ${shellWord(name)}\`, or choose another name.`,
      `可用 \`t2a project use ${shellWord(name)}\` 切换过去，或换一个名称。`,
    ),
  );

export const confirmTask = (task: Task): Wording =>
  wording(
    phrase(
      `Removing #${task.id} ${quoted(task.title)} needs --yes.`,
      `删除 #${task.id} ${quoted(task.title)} 需要加上 --yes。`,
    ),
    phrase(
      `To put it out of sight instead: \`t2a task move ${task.id} archive\`.`,
      `如果只是不想再看到它：\`t2a task move ${task.id} archive\`。`,
    ),
  );

export const confirmProject = (name: string, tasks: number): Wording =>
  wording(
    phrase(
      `Removing the project ${quoted(name)} and its ${counted(tasks, 'task')} needs --yes.`,
      `删除项目 ${quoted(name)} 及其 ${tasks} 个任务需要加上 --yes。`,
    ),
    phrase(
      `See what it holds with \`t2a task list --project ${shellWord(name)}\`.`,
      `可用 \`t2a task list --project ${shellWord(name)}\` 查看其中的任务。`,
    ),
  );

export const wrongStatus = (verb: string, id: number, status: Status, allowed: readonly Status[]): Wording =>
  wording(
    phrase(
      `#${id} has the status ${status}, and \`${verb}\` applies to a task in ${allowed.join(', ').replace(/, (\w+)$/, ' or $1')}.`,
      `#${id} 当前为“${statusWord(status).zh}”，而只有${allowed.map((one) => `“${statusWord(one).zh}”`).join('')}的任务可以${verbZh(verb)}。`,
    ),
    status === 'done' || status === 'archive'
      ? phrase(`Reopen it with \`t2a task move ${id} todo\`.`, `可用 \`t2a task move ${id} todo\` 重新打开。`)
      : lookAt(id),
  );

export const nothingToRelease = (id: number): Wording =>
  wording(phrase(`Nobody holds #${id}, so there is nothing to release.`, `没有人持有 #${id}，无需释放。`), lookAt(id));

export const held = (task: Task, caller: string, now: number): Wording => {
  const ownName = phrase(
    `Another window may share your name. If the claim is yours, carry on: \`t2a task show ${task.id}\`.`,
    `可能有另一个窗口与你同名。如果这是你的认领，请继续处理：\`t2a task show ${task.id}\`。`,
  );
  return wording(why.held(task, now), task.assignee === caller ? ownName : TAKE_OTHER_WORK);
};

export const reserved = (task: Task): Wording => wording(why.reserved(task), TAKE_OTHER_WORK);

export const waiting = (task: Task): Wording =>
  wording(
    why.waits(task),
    phrase(
      `See what can move now with \`t2a task why ${task.id}\`.`,
      `可用 \`t2a task why ${task.id}\` 查看现在能推进什么。`,
    ),
  );

export const unknownClaim = (id: number, claim: string): Wording =>
  wording(
    phrase(`#${id} has never had the claim ${quoted(claim)}.`, `#${id} 从未有过认领 ${quoted(claim)}。`),
    lookAt(id),
  );

export const claimOver = ({ task_id: id, ending, ended_by: by, ended_verb: verb }: Claim): Wording => {
  if (ending === 'finished') {
    return wording(
      phrase(`Your claim on #${id} already ended with \`${verb}\`.`, `你对 #${id} 的认领已因“${verbZh(verb)}”而结束。`),
      TAKE_OTHER_WORK,
    );
  }
  const message =
    ending === 'revoked'
      ? phrase(
          `${by} stopped your claim on #${id} with a forced \`${verb}\`.`,
          `${by} 通过强制${verbZh(verb)}终止了你对 #${id} 的认领。`,
        )
      : phrase(
          `Your lease on #${id} lapsed, and ${by} has since ${VERBS_PAST[verb ?? ''] ?? 'moved'} it.`,
          `你对 #${id} 的租约已过期，此后 ${by} 对它执行了“${verbZh(verb)}”。`,
        );
  return wording(message, STOP_WORKING);
};

export const finishedByAnother = (task: Task): Wording =>
  wording(
    phrase(
      `#${task.id} was already finished by ${task.finished_by ?? 'someone else'}.`,
      `#${task.id} 已由${task.finished_by ? ` ${task.finished_by} ` : '他人'}完成。`,
    ),
    TAKE_OTHER_WORK,
  );

export const othersSubmission = ({ id, submitted_by }: Task): Wording =>
  wording(
    phrase(
      `#${id} is ${submitted_by ? `${submitted_by}'s work, ` : ''}in review: it can only be approved or sent back.`,
      `#${id} ${submitted_by ? `是 ${submitted_by} 提交的成果，` : ''}正待验收，只能通过或退回。`,
    ),
    phrase(
      `Use \`t2a task approve ${id}\`, or \`t2a task reject ${id} --reason "…"\`.`,
      `请使用 \`t2a task approve ${id}\` 或 \`t2a task reject ${id} --reason "…"\`。`,
    ),
  );

export const ownSubmission = (id: number): Wording =>
  wording(
    phrase(`#${id} is your own work: someone else must approve it.`, `#${id} 是你自己提交的，必须由他人验收。`),
    TAKE_OTHER_WORK,
  );

export const staleRevision = (task: Task, expected: number): Wording =>
  wording(
    phrase(
      `#${task.id} was edited meanwhile: it is at revision ${task.revision}, not ${expected}. Nothing was changed.`,
      `#${task.id} 在此期间已被修改：当前版本是 ${task.revision}，而不是 ${expected}。未做任何更改。`,
    ),
    phrase(`Read it again with \`t2a task show ${task.id}\`.`, `请用 \`t2a task show ${task.id}\` 重新读取。`),
  );

export const cycle = (names: readonly (number | string)[]): Wording => {
  const shown = names.length > 9 ? [...names.slice(0, 5), '…', ...names.slice(-3)] : names;
  const chain = shown.map((name) => (typeof name === 'number' ? `#${name}` : name)).join(' → ');
  return wording(
    phrase(`That would make a task wait on itself: ${chain}.`, `这会让任务等待它自己：${chain}。`),
    phrase(
      'Check the direction: a task depends on what must be finished first.',
      '请检查方向：任务依赖的是必须先完成的任务。',
    ),
  );
};

const listDeps = (id: number): Phrase =>
  phrase(
    `See its prerequisites with \`t2a task dep list ${id}\`.`,
    `可用 \`t2a task dep list ${id}\` 查看其前置任务。`,
  );

export const edgeExists = (id: number, on: number): Wording =>
  wording(phrase(`#${id} already depends on #${on}.`, `#${id} 已经依赖 #${on}。`), listDeps(id));

export const noSuchEdge = (id: number, on: number): Wording =>
  wording(phrase(`#${id} does not depend on #${on}.`, `#${id} 并不依赖 #${on}。`), listDeps(id));

export const noSuchItem = (id: number, item: number, total: number): Wording =>
  wording(
    total
      ? phrase(
          `#${id} has no checklist item ${item}: it has ${total}.`,
          `#${id} 没有第 ${item} 个清单项：共 ${total} 项。`,
        )
      : phrase(
          `#${id} has no checklist: no line of its content starts with "- [ ]".`,
          `#${id} 没有清单：内容中没有以 "- [ ]" 开头的行。`,
        ),
    lookAt(id),
  );

export const ALL_FINISHED = wording(
  phrase('Nothing to claim: no work is left.', '没有可认领的任务：已无剩余工作。'),
  phrase('Add more with `t2a task add <title>`.', '可用 `t2a task add <标题>` 添加任务。'),
);

type Remaining = Record<'ready' | 'waiting' | 'reserved' | 'doing' | 'blocked' | 'review', number>;

export const remainingWork = (counts: Remaining): Phrase => {
  const parts: [number, string, string][] = [
    [counts.ready, 'ready but outside your filters', '个就绪但不符合筛选条件'],
    [counts.waiting, 'waiting on other tasks', '个在等待其他任务'],
    [counts.reserved, 'reserved for others', '个已预留给他人'],
    [counts.doing, 'in progress', '个进行中'],
    [counts.blocked, 'blocked', '个阻塞'],
    [counts.review, 'in review', '个待验收'],
  ];
  const present = parts.filter(([count]) => count > 0);
  return phrase(present.map(([n, en]) => `${n} ${en}`).join(', '), present.map(([n, , zh]) => `${n} ${zh}`).join('，'));
};

export const nothingForNow = (counts: Remaining): Wording => {
  const { en, zh } = remainingWork(counts);
  return wording(
    phrase(`Nothing to claim for now: ${en}.`, `暂时没有可认领的任务：${zh}。`),
    counts.ready > 0
      ? phrase('See the others with `t2a task ready`.', '可用 `t2a task ready` 查看其他就绪任务。')
      : phrase(
          'Wait for work with `t2a task next --wait 10m`; `t2a status` shows who has what.',
          '可用 `t2a task next --wait 10m` 等待新任务；`t2a status` 可查看各任务由谁处理。',
        ),
  );
};

export const WAIT_CANCELLED = wording(
  phrase('The wait was cancelled, and nothing was claimed.', '等待已取消，未认领任何任务。'),
);

export const waitTimedOut = ({ id, status }: Task): Wording =>
  wording(
    phrase(
      `The wait timed out: #${id} has the status ${status}.`,
      `等待超时：#${id} 当前为“${statusWord(status).zh}”。`,
    ),
    lookAt(id),
  );
