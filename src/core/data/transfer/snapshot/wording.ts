/** The wording of t2a's own export format. */

import { didYouMean, quoted, STATUS_NAMES } from '../../../base/input/wording.ts';
import type { Status } from '../../../base/model.ts';
import { counted, idList, type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';

export const EXPECTED = {
  id: phrase('a whole number of at most 14 digits', '不超过 14 位的整数'),
  amount: phrase('a number, 0 or more', '不小于 0 的数'),
  whole: phrase('a whole number', '整数'),
  time: phrase('a time in milliseconds since 1970', '自 1970 年起的毫秒数'),
  lease: phrase('from 1 ms to 365 days, in milliseconds', '1 毫秒到 365 天之间的毫秒数'),
  text: phrase('valid Unicode text', '有效的 Unicode 文本'),
  words: phrase('text that is not blank', '非空文本'),
  gitName: phrase('text that does not start with a dash', '不以连字符开头的文本'),
  object: phrase('an object', '对象'),
  labels: phrase('a list of names', '名称列表'),
};
export const oneOf = (choices: readonly string[]): Phrase =>
  phrase(`one of ${choices.join(', ')}`, `${choices.join('、')} 之一`);

const MEND = phrase('Correct that line, or export the board again.', '请修正该行，或重新导出看板。');
const broken = (en: string, zh: string): Wording => wording(en, zh, MEND);

export const NO_HEADER = broken(
  'A t2a export starts with a line like {"t2a":1}.',
  't2a 导出文件的首行应形如 {"t2a":1}。',
);
export const RESHAPED = wording(
  'This looks like a t2a export that has lost its start, or no longer has one record on each line.',
  '这像是 t2a 导出文件，但缺少开头，或已不是每行一条记录。',
  phrase('Import the file as t2a wrote it, or export the board again.', '请导入 t2a 写出的原始文件，或重新导出看板。'),
);
export const newerVersion = (found: number, known: number): Wording =>
  wording(
    `This export is in format ${found}, and this t2a reads up to format ${known}.`,
    `该导出文件的格式版本为 ${found}，当前 t2a 最高支持版本 ${known}。`,
    phrase('Upgrade t2a, then import it again.', '请升级 t2a 后重新导入。'),
  );
export const TRUNCATED = wording(
  'The file is cut short: its last line should be {"type":"end"}.',
  '文件不完整：最后一行应为 {"type":"end"}。',
  phrase('Copy the whole file, or export the board again.', '请复制完整的文件，或重新导出看板。'),
);
export const AFTER_THE_END = wording(
  'A file holds one export, from its header to {"type":"end"}.',
  '一个文件只能包含一份导出，从首行到 {"type":"end"} 为止。',
  phrase('Import each export by itself.', '请逐份导入。'),
);
export const MERGE_CONFLICT = wording(
  'This is a marker of an unresolved merge conflict.',
  '这是尚未解决的合并冲突标记。',
  phrase("Import each side's file in turn, and export the result.", '可依次导入双方的文件，再重新导出。'),
);
export const lineTooLong = (bytes: number): Wording =>
  broken(`This line is longer than ${bytes / 2 ** 20} MiB.`, `该行超过了 ${bytes / 2 ** 20} MiB。`);
export const NOT_A_RECORD = broken('Each line must be one JSON object.', '每行必须是一个 JSON 对象。');
export const unknownType = (found: string, types: readonly string[]): Wording =>
  broken(
    `The type is ${plainLine(found, 60)}, but must be ${oneOf(types).en}.`,
    `type 为 ${plainLine(found, 60)}，应为 ${oneOf(types).zh}。`,
  );
export const unknownField = (type: string, name: string, guess: string | undefined): Wording =>
  wording(
    `No ${type} has a field ${quoted(name)}.`,
    `${type} 记录没有 ${quoted(name)} 字段。`,
    guess ? didYouMean(guess) : MEND,
  );
export const missingField = (type: string, name: string): Wording =>
  broken(`This ${type} has no ${name}.`, `该 ${type} 记录缺少 ${name}。`);
export const badField = (type: string, name: string, found: string, expected: Phrase): Wording =>
  broken(
    `This ${type} has ${plainLine(found, 60)} for ${name}, which must be ${expected.en}.`,
    `该 ${type} 记录的 ${name} 为 ${plainLine(found, 60)}，应为${expected.zh}。`,
  );
export const repeated = (type: string, names: readonly string[], value: string, otherLine: number): Wording =>
  wording(
    `The ${type} on line ${otherLine} has the same ${names.join(' and ')}, ${quoted(value)}.`,
    `第 ${otherLine} 行的 ${type} 记录有相同的 ${names.join(' 和 ')}：${quoted(value)}。`,
    phrase(
      "Keep one of them. To combine two boards, import each one's export in turn.",
      '请只保留一条。如需合并两个看板，请依次导入各自的导出文件。',
    ),
  );
export const dangling = (name: string, id: number, type: string): Wording =>
  broken(
    `Its ${name} is ${id}, but the file has no such ${type}.`,
    `其 ${name} 为 ${id}，但文件中没有对应的 ${type} 记录。`,
  );
export const ASSIGNED_WORK_NEEDS_A_CLAIM = broken(
  'A task has a claim_id exactly when it is doing and has an assignee.',
  '当且仅当任务为 doing 且有 assignee 时，才应有 claim_id。',
);
export const LEASE_NEEDS_A_CLAIM = broken(
  'Only a task with a claim_id has a lease_until.',
  '只有带 claim_id 的任务才能有 lease_until。',
);
export const DONE_NEEDS_ITS_TIME = broken(
  'A done task needs a done_at, and an open task must not have one.',
  '已完成的任务必须有 done_at，未完成的任务不能有。',
);
export const ENDING_NEEDS_ITS_TIME = broken(
  'A claim has both ending and ended_at, or neither.',
  '认领记录的 ending 和 ended_at 必须同时存在或同时省略。',
);
export const taskWithoutClaim = (id: number): Wording =>
  broken(
    `Task #${id} is held, but its last claim is not a running one with that id and agent.`,
    `任务 #${id} 被持有，但它的最后一条认领记录已结束或与之不符。`,
  );
export const claimWithoutTask = (id: number): Wording =>
  broken(`This claim has no ending, but it does not hold task #${id}.`, `该认领尚未结束，却并未持有任务 #${id}。`);
export const cycle = (ids: readonly number[]): Wording =>
  broken(`This dependency closes a cycle: ${idList(ids)}.`, `该依赖构成循环：${idList(ids)}。`);
export const parentCycle = (ids: readonly number[]): Wording =>
  broken(`Its parent_id closes a cycle: ${idList(ids)}.`, `其 parent_id 构成循环：${idList(ids)}。`);
export const BAD_EVENT_DATA = broken("This event's data does not fit its kind.", '该事件的 data 与其类型不符。');

export const recoded = (old: string, code: string): Phrase =>
  phrase(
    `Another task here has the code ${plainLine(old)}, so this one is now ${code}.`,
    `代码 ${plainLine(old)} 已被其他任务使用，该任务改用 ${code}。`,
  );
export const claimDropped = (code: string, agent: string, status: Status): Phrase =>
  phrase(
    `The claim of ${quoted(agent)} on ${plainLine(code)} was dropped, and the task is back in ${status}.`,
    `已解除 ${quoted(agent)} 对 ${plainLine(code)} 的认领，任务回到${STATUS_NAMES[status].zh}。`,
  );
export const keyDropped = (code: string, key: string, keeper: number): Phrase =>
  phrase(
    `#${keeper} already has the key ${quoted(key)}, so ${plainLine(code)} comes without it.`,
    `键 ${quoted(key)} 已被 #${keeper} 使用，${plainLine(code)} 导入后不带该键。`,
  );
export const edgeToRemoved = (id: number, on: number): Phrase =>
  phrase(
    `Left out the wait of #${id} on #${on}: one of them has been removed here.`,
    `未导入 #${id} 对 #${on} 的依赖：其中一个任务已在本看板删除。`,
  );
export const edgeClosesCycle = (id: number, on: number): Phrase =>
  phrase(
    `Left out the wait of #${id} on #${on}: it would close a cycle.`,
    `未导入 #${id} 对 #${on} 的依赖：它会构成循环。`,
  );
export const parentLeftOut = (id: number, parent: number): Phrase =>
  phrase(
    `#${id} is not a child of #${parent} here: one was removed or is in another project, or it would close a cycle.`,
    `#${id} 未成为 #${parent} 的子任务：其中一个已被删除或在另一个项目中，或者这会构成循环。`,
  );
export const removedLeftOut = (count: number): Phrase =>
  phrase(`Left out ${counted(count, 'removed task')}.`, `未导入 ${count} 个已删除的任务。`);
export const renumbered = (events: number): Phrase =>
  phrase(
    `The tasks have new ids, so the file's audit log (${counted(events, 'event')}) was left out. An empty database keeps both.`,
    `任务已重新编号，因此未导入文件中的 ${events} 条审计事件。导入到空数据库则两者都会保留。`,
  );

export const landingDisagrees = (field: string, right: string | null): Wording =>
  wording(
    `This task's status and commits need "${field}" to be ${JSON.stringify(right)}.`,
    `按此任务的状态和提交，"${field}" 应为 ${JSON.stringify(right)}。`,
  );

export const listWhereEachIs = (item: Phrase): Phrase =>
  phrase(`a list, of which each is ${item.en}`, `列表，其中每项是${item.zh}`);

export const objectWith = (names: string[]): Phrase =>
  phrase(`an object with a valid ${names.join(', ')}`, `含有效 ${names.join('、')} 的对象`);
