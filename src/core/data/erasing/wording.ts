import { type Hint, hint, step } from '../../base/text/hint.ts';
import { counted, idList, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { byteSize, fileList } from '../../base/text/plain.ts';
import type { Obstacle } from '../../store/database/compact.ts';

const OBSTACLES: Record<Obstacle, { cause: Phrase; cure: Phrase }> = {
  disk: {
    cause: phrase(
      'the disk is too full to rewrite the database, or refused the write',
      '磁盘空间不足以重写数据库，或写入被拒绝',
    ),
    cure: phrase('Make room for twice the size of the database', '请腾出数据库大小两倍的空间'),
  },
  writer: {
    cause: phrase('another process kept the write lock', '另一个进程一直持有写锁'),
    cure: phrase('Let that process finish', '请等待该进程结束'),
  },
  reader: {
    cause: phrase('another process is in the middle of using the database', '另一个进程正在使用数据库'),
    cure: phrase('Let it finish: it may be an export, a backup or a pager', '请等待它结束（可能是导出、备份或分页器）'),
  },
};

const repeatAfter = (obstacle: Obstacle): Phrase => {
  const { en, zh } = OBSTACLES[obstacle].cure;
  return phrase(`${en}. Then repeat this command.`, `${zh}，然后重复此命令。`);
};

// Pruning.

interface PruneFigures {
  heartbeats: number;
  runs: number;
  freed_bytes: number;
}

const dropped = ({ heartbeats, runs }: PruneFigures): Phrase =>
  phrase(
    `${counted(heartbeats, 'heartbeat')} and the output of ${counted(runs, 'run')}`,
    `${heartbeats} 条心跳事件和 ${runs} 次运行的输出`,
  );

const preview = (days: number): Hint =>
  hint(
    'See what would go: {0}',
    '查看将删除的内容：{0}',
    step('prune', [], { 'older-than': `${days}d`, 'dry-run': true }),
  );

export const needsAnAge = (): Wording =>
  wording('Say how old it must be, with --older-than.', '请用 --older-than 指定要删除多久以前的内容。', preview(30));

export const AGE_NEEDS_A_UNIT = wording(
  '--older-than needs a unit, such as 30d for days or 12h for hours.',
  '--older-than 需要带单位，例如 30d（天）或 12h（小时）。',
  preview(30),
);

export const STOPPED_PART_WAY = phrase(
  'The prune stopped, and what its earlier steps dropped is gone. In its last step',
  '清理已中止，此前各步删除的内容不会恢复。最后一步',
);

function wouldPrune(plan: PruneFigures): Phrase {
  const [what, size] = [dropped(plan), byteSize(plan.freed_bytes)];
  return phrase(`This would drop ${what.en}, and give back about ${size}.`, `将删除 ${what.zh}，约可释放 ${size}。`);
}

export function confirmPrune(plan: PruneFigures): Wording {
  const { en, zh } = wouldPrune(plan);
  return wording(`${en} It needs --yes.`, `${zh}需要加上 --yes。`);
}

export function describePrune(pruned: PruneFigures & { dry_run: boolean; obstacle: Obstacle | null }): Wording {
  if (pruned.dry_run) return { message: wouldPrune(pruned) };
  const [what, size] = [dropped(pruned), byteSize(pruned.freed_bytes)];
  const done = phrase(`Dropped ${what.en}, and gave back ${size}.`, `已删除 ${what.zh}，释放了 ${size}。`);
  if (!pruned.obstacle) return { message: done };
  const { cause } = OBSTACLES[pruned.obstacle];
  return wording(
    `${done.en} The database's file has not shrunk, because ${cause.en}.`,
    `${done.zh}数据库文件尚未缩小，因为${cause.zh}。`,
    repeatAfter(pruned.obstacle),
  );
}

export const worthPruning = (bytes: number, days: number): Wording =>
  wording(
    `pruning heartbeats and run output older than ${days} days would give back about ${byteSize(bytes)}`,
    `清理 ${days} 天前的心跳事件和运行输出，约可释放 ${byteSize(bytes)}`,
    preview(days),
  );

export const OUTPUT_PRUNED = phrase('No output is kept: this run has been pruned.', '该次运行已被清理，未保留输出。');

// Purging.

interface PurgeFigures {
  id: number;
  events: number;
  log_lines: number;
  runs: number;
  not_reached: Record<keyof typeof PLACES, string[]> & { tasks: number[] };
}

const PLACES = {
  backups: phrase('backups', '备份'),
  reports: phrase('reports', '报告'),
  branches: phrase('git branches', 'git 分支'),
  folders: phrase('worktrees', '工作树'),
  outputs: phrase('output files kept elsewhere', '保存在别处的输出文件'),
  conversations: phrase("the agent program's conversations", '智能体程序的对话'),
};

const ALWAYS_UNREACHED = phrase(
  'git history, exports, other backups, and whatever agents were shown',
  'git 历史、导出文件、其他备份，以及智能体看到过的内容',
);

/** The `lead` sentence, followed by a line for each place that a purge leaves alone. */
function withUnreached(lead: Phrase, { not_reached }: PurgeFigures): Phrase {
  const named = (Object.keys(PLACES) as (keyof typeof PLACES)[]).map(
    (key) => [PLACES[key], fileList(not_reached[key])] as const,
  );
  const quoting = [phrase('other tasks that quote it', '引用了它的其他任务'), idList(not_reached.tasks, 20)] as const;
  const places = [...named, quoting].filter(([, list]) => list !== '');
  const lines = [...places.map(([{ en, zh }, list]) => phrase(`${en}: ${list}`, `${zh}：${list}`)), ALWAYS_UNREACHED];
  return phrase(
    [lead.en, 'Out of reach, and may still hold the text:', ...lines.map(({ en }) => `  ${en}`)].join('\n'),
    [lead.zh, '以下位置无法触及，可能仍有这些文字：', ...lines.map(({ zh }) => `  ${zh}`)].join('\n'),
  );
}

const erased = ({ id, events, log_lines, runs }: PurgeFigures): Phrase =>
  phrase(
    `the text of #${id}, with that of ${counted(events, 'event')}, ${counted(log_lines, 'log line')} and ${counted(runs, 'run')}`,
    `#${id} 及其 ${events} 条事件、${log_lines} 条日志和 ${runs} 次运行中的文字`,
  );

export function confirmPurge(plan: PurgeFigures): Wording {
  const { en, zh } = erased(plan);
  const lead = phrase(`This would erase ${en}, for good. It needs --yes.`, `将永久抹除 ${zh}。需要加上 --yes。`);
  return { message: withUnreached(lead, plan) };
}

export function describePurge(purged: PurgeFigures): Wording {
  const { en, zh } = erased(purged);
  return {
    message: withUnreached(phrase(`Erased ${en}.`, `已抹除 ${zh}。`), purged),
    hint: phrase('If it was a password or a key, replace that too.', '如果其中有密码或密钥，请同时更换。'),
  };
}

export function bytesRemain(purged: PurgeFigures, obstacle: Obstacle): Wording {
  const { cause } = OBSTACLES[obstacle];
  const lead = phrase(
    `#${purged.id} is purged from the board, but its text may still be in the bytes of the database's files, because ${cause.en}.`,
    `#${purged.id} 已从看板中抹除，但其文字可能仍留在数据库文件的字节中，因为${cause.zh}。`,
  );
  return { message: withUnreached(lead, purged), hint: repeatAfter(obstacle) };
}

const removeFirst = (id: number): Hint =>
  hint(
    'Check that it is the right task with {0}, and remove it first.',
    '请用 {0} 确认任务无误，并先将其删除。',
    step('task show', [id]),
  );

export const stillOnBoard = (id: number): Wording =>
  wording(
    `#${id} is on the board, and only a removed task can be purged.`,
    `#${id} 仍在看板上，只有已删除的任务才能抹除。`,
    removeFirst(id),
  );
