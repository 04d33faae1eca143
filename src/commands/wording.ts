import {
  byteSize,
  counted,
  type ExportSummary,
  type Hint,
  hint,
  type ImportResult,
  idList,
  type PageInfo,
  type Phrase,
  phrase,
  plainLine,
  type Step,
  step,
  type Task,
  YOUR_TEXT,
} from '../core/index.ts';

// What commands say when they succeed.

export const HEADINGS = {
  id: phrase('ID', '编号'),
  status: phrase('STATUS', '状态'),
  title: phrase('TITLE', '标题'),
  project: phrase('PROJECT', '项目'),
  state: phrase('NOW', '现状'),
  updated: phrase('UPDATED', '更新'),
  name: phrase('NAME', '名称'),
  tasks: phrase('TASKS', '任务数'),
  description: phrase('DESCRIPTION', '描述'),
  when: phrase('WHEN', '时间'),
  who: phrase('WHO', '操作者'),
  task: phrase('TASK', '任务'),
  what: phrase('WHAT', '事件'),
};

export const told = (id: number): Phrase => phrase(`Left a message on #${id}.`, `已在 #${id} 留下消息。`);

export const SECTIONS = {
  undelivered: phrase('Messages not yet delivered', '尚未送达的消息'),
  question: phrase('Blocked on', '阻塞原因'),
  sentBack: phrase('Sent back', '退回原因'),
  answers: phrase('Questions and answers', '问答'),
  result: phrase('Result', '结果'),
  earlierResult: phrase('Earlier result', '此前的结果'),
  lastError: phrase('Last error', '最近错误'),
  landing: phrase('Landing', '合入'),
  ancestors: phrase('Part of', '所属任务'),
  children: phrase('Children', '子任务'),
  prerequisites: phrase('Prerequisites', '前置任务'),
  dependents: phrase('Holds up', '后续任务'),
  log: phrase('Log', '日志'),
};

export const DID = {
  added: phrase('Added', '已新建'),
  existing: phrase('Already there:', '已存在：'),
  updated: phrase('Updated', '已更新'),
  recorded: phrase('Recorded the result of', '已记录结果：'),
  moved: phrase('Moved', '已移动'),
  claimed: phrase('Claimed', '已认领'),
  renewed: phrase('Renewed', '已续租'),
  restored: phrase('Restored', '已恢复'),
  waited: phrase('Waited for', '等待结束：'),
  assigned: phrase('Assigned', '已指派'),
};

export const ERROR = phrase('error:', '错误：');
export const HINT = phrase('hint:', '提示：');
export const READY = phrase('ready', '就绪');
export const UNCLAIMED = phrase('no holder', '无人持有');
export const NO_LEASE = phrase('no lease', '无租约');
export const LAPSED = phrase('lease lapsed', '租约已过期');
export const REVIEWING = phrase('reviewing', '验收中');
export const NEEDS_REVIEW = phrase('review required', '需要验收');
export const NOT_SET = phrase('(not set)', '（未设置）');

export const timeLeft = (span: Phrase): Phrase => phrase(`${span.en} left`, `剩余 ${span.zh}`);
export const quietFor = (span: Phrase): Phrase => phrase(`quiet ${span.en}`, `已沉默 ${span.zh}`);
export const waitsOn = (ids: number[]): Phrase => phrase(`waits on ${idList(ids, 3)}`, `等待 ${idList(ids, 3)}`);
/** "epic 7/11", "children 1/2", or nothing. */
export function family({ epic, progress }: Task): Phrase | '' {
  const figure = progress ? ` ${progress.done}/${progress.total}` : '';
  return epic ? phrase(`epic${figure}`, `史诗${figure}`) : figure && phrase(`children${figure}`, `子任务${figure}`);
}
export const foundIn = (id: number): Phrase => phrase(`found in #${id}`, `发现于 #${id}`);
export const partOf = (id: number): Phrase => phrase(`in #${id}`, `属于 #${id}`);
export const reservedFor = (name: string): Phrase => phrase(`for ${name}`, `预留给 ${name}`);
export const failures = (count: number): Phrase => phrase(`failed ${count}×`, `失败 ${count} 次`);
export const lapses = (count: number): Phrase => phrase(`lapsed ${count}×`, `过期 ${count} 次`);
export const priority = (name: Phrase): Phrase => phrase(`${name.en} priority`, `优先级${name.zh}`);
export const revision = (number: number): Phrase => phrase(`revision ${number}`, `版本 ${number}`);
export const claimedAt = (origin: string, claim: string): Phrase =>
  phrase(`claim ${claim}${origin && `, at ${origin}`}`, `认领 ${claim}${origin && `，位于 ${origin}`}`);
export const andMore = (count: number): Phrase => phrase(`… ${count} more`, `… 另有 ${count} 个`);

export const NO_TASKS = phrase('No tasks.', '没有任务。');
export const NOTHING_READY = phrase('Nothing is ready.', '没有就绪的任务。');
export const NO_MATCHES = phrase('Nothing matches.', '没有匹配的任务。');
export const NO_LOG = phrase('Nothing is logged yet.', '还没有日志。');
export const NO_EVENTS = phrase('No events.', '没有事件。');
export const NO_PREREQUISITES = phrase('It has no prerequisites.', '它没有前置任务。');
export const NO_PROJECTS = phrase('No projects yet.', '还没有项目。');

const A_TITLE = phrase('<title>', '<标题>');
export const ADD_A_TASK = hint('Add one with {0}.', '可用 {0} 添加任务。', step('task add', [A_TITLE]));
export const TAKE_NEXT = hint('Take more work with {0}.', '可用 {0} 领取下一个任务。', step('task next'));

export const morePages = ({ offset, limit, total }: PageInfo): Phrase => {
  const range = `${offset + 1}–${offset + limit}`;
  return phrase(
    `Showing ${range}${total === undefined ? '' : ` of ${total}`}. For more, add --offset ${offset + limit}.`,
    `当前显示第 ${range} 项${total === undefined ? '' : `，共 ${total} 项`}。加上 --offset ${offset + limit} 可查看更多。`,
  );
};

/** The exact commands that go on from a claim. */
export const afterClaim = ({ id, claim_id, claimed_from, lease_until }: Task): Hint => {
  const verb = (name: string, flags: Step['flags'] = {}): Step =>
    step(`task ${name}`, [id], { claim: claim_id ?? '', ...flags });
  const end =
    claimed_from === 'review'
      ? hint(
          'Accept it with {0}\nSend it back with {1}',
          '通过：{0}\n退回：{1}',
          verb('approve'),
          verb('reject', { reason: YOUR_TEXT }),
        )
      : hint('Finish with {0}', '完成：{0}', verb('done', { result: YOUR_TEXT }));
  return lease_until === null ? end : hint('Keep it with {0}\n{1}', '续租：{0}\n{1}', verb('heartbeat'), end);
};

export const unblocked = (ids: number[]): Phrase =>
  phrase(`Unblocked ${idList(ids, 20)}.`, `已解锁 ${idList(ids, 20)}。`);

export const batchAdded = (inserted: number, ids: number[], project: string, skipped: number): Phrase =>
  phrase(
    `Added ${counted(inserted, 'task')} to ${project}${inserted ? `: ${idList(ids, 12)}` : ''}.${skipped ? ` Skipped ${skipped} whose key exists.` : ''}`,
    `已向 ${project} 添加 ${inserted} 个任务${inserted ? `：${idList(ids, 12)}` : ''}。${skipped ? `跳过 ${skipped} 个 key 已存在的任务。` : ''}`,
  );

export const removed = (id: number): Phrase => phrase(`Removed #${id}.`, `已删除 #${id}。`);
export const howToRestoreEach = (id: number): Hint =>
  hint('Each can be brought back, as with {0}.', '每个任务都可以恢复，例如 {0}。', step('task restore', [id]));

export const howToRestore = (id: number): Hint =>
  hint('{0} brings it back.', '可用 {0} 恢复。', step('task restore', [id]));
export const logged = (id: number): Phrase => phrase(`Logged on #${id}.`, `已记录到 #${id}。`);
export const linked = (id: number, on: number): Phrase =>
  phrase(`#${id} now depends on #${on}.`, `#${id} 现在依赖 #${on}。`);
export const unlinked = (id: number, on: number): Phrase =>
  phrase(`#${id} no longer depends on #${on}.`, `#${id} 不再依赖 #${on}。`);
export const reassigned = (count: number, from: string, to: string): Phrase =>
  phrase(`Gave ${counted(count, 'task')} from ${from} to ${to}.`, `已将 ${from} 的 ${count} 个任务转给 ${to}。`);

export const projectAdded = (name: string): Phrase => phrase(`Created the project ${name}.`, `已创建项目 ${name}。`);
export const addToProject = (name: string): Hint =>
  hint('Add to it with {0}.', '可用 {0} 添加任务。', step('task add', [A_TITLE], { project: name }));
export const projectRenamed = (name: string): Phrase =>
  phrase(`The project is now called ${name}.`, `项目已更名为 ${name}。`);
export const afterRename = (name: string): Hint =>
  hint(
    'A repository tied to the old name needs {0}, and then {1} again.',
    '绑定了旧名称的仓库需要运行 {0}，再重新运行 {1}。',
    step('init', [name]),
    step('setup', [phrase('<host>', '<host>')]),
  );
export const projectInUse = (name: string): Phrase =>
  phrase(`${name} is now the default project.`, `${name} 现在是默认项目。`);
export const defaultOverridden = (source: string): Phrase =>
  phrase(`Here, ${source} still chooses another project.`, `但在此处，${source} 仍指定了另一个项目。`);
export const projectRemoved = (tasks: number, backup: string): Phrase =>
  phrase(
    `Removed the project and its ${counted(tasks, 'task')}. A backup from just before is at ${backup}`,
    `已删除该项目及其 ${tasks} 个任务。删除前的备份位于 ${backup}`,
  );

export const wrote = (path: string, bytes: number): Phrase => {
  const size = byteSize(bytes);
  return phrase(`Wrote ${path} (${size})`, `已写入 ${path}（${size}）`);
};

export const projectSet = (name: string, review: boolean): Phrase =>
  phrase(
    `Updated ${name}. ${review ? 'Its tasks need approval by someone else.' : 'Its tasks need no review.'}`,
    `已更新 ${name}。${review ? '其任务须经他人验收。' : '其任务无需验收。'}`,
  );

export const databaseRestored = (path: string, backup: string | null): Phrase =>
  phrase(
    `Restored ${path}${backup ? `. What was there before is at ${backup}` : ''}`,
    `已恢复 ${path}${backup ? `。恢复前的内容保存在 ${backup}` : ''}`,
  );

// What `import` and `export` say.

export const importing = (done: number, total: number): Phrase =>
  phrase(`Importing ${done} of ${total}…`, `正在导入 ${done}/${total}…`);

export const importedAs = (encoding: string): Phrase =>
  phrase(
    `Read as ${encoding}. If the text looks wrong, name its encoding with --encoding.`,
    `已按 ${encoding} 读取。若文字有误，请用 --encoding 指定编码。`,
  );

export const imported = (
  { format, inserted, dependencies, already_present, left_out, changes }: ImportResult,
  dryRun: boolean,
): Phrase =>
  phrase(
    `${dryRun ? 'Would import' : 'Imported'} ${counted(inserted, 'task')} and ${counted(dependencies, 'dependency', 'dependencies')} (${format}).` +
      `${already_present ? ` Already on the board: ${already_present}.` : ''}${changes ? ` ${dryRun ? 'Would change' : 'Changed'}: ${changes.length}.` : ''}${left_out ? ` Left out: ${left_out}.` : ''}`,
    `${dryRun ? '将导入' : '已导入'} ${inserted} 个任务和 ${dependencies} 条依赖（${format}）。` +
      `${already_present ? `已在看板上：${already_present} 个。` : ''}${changes ? `${dryRun ? '将' : '已'}更改：${changes.length} 个。` : ''}${left_out ? `略去：${left_out} 个。` : ''}`,
  );

export const NOTHING_WRITTEN = phrase(
  'Nothing was written. Repeat without --dry-run to import.',
  '未写入任何内容。去掉 --dry-run 再次运行即可导入。',
);
export const SEE_THE_BOARD = hint('See them with {0}.', '可用 {0} 查看。', step('board', [], { 'all-projects': true }));

export function notExported(summary: ExportSummary): Hint | undefined {
  const { projects_left_out: projects, dependencies_left_out: edges } = summary;
  if (projects === 0) return undefined;
  const also = edges
    ? phrase(` and ${counted(edges, 'dependency', 'dependencies')} between projects`, `和 ${edges} 条跨项目依赖`)
    : phrase('', '');
  return hint(
    `This leaves out ${counted(projects, 'other project')}${also.en}. {0} has everything.`,
    `未包含另外 ${projects} 个项目${also.zh}。可用 {0} 导出全部内容。`,
    step('export', [], { 'all-projects': true }),
  );
}

export const takenOver = (id: number, folder: string): Phrase =>
  phrase(`#${id} is yours. Its folder is ${plainLine(folder)}`, `#${id} 已由你接手，其目录是 ${plainLine(folder)}`);

export const afterTaking = (id: number): Hint =>
  hint(
    'When you have finished, {0} hands in what is there. {1} gives it back to the agents, with your edits.',
    '完成后用 {0} 提交目录中的内容；用 {1} 则连同你的改动一起交还给智能体。',
    step('task done', [id]),
    step('task release', [id]),
  );
