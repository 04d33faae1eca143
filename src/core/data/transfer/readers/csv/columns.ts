/** What each column of a header means. */

/**
 * Names as people, Jira, Trello, Notion, Asana and Linear write them. Of several in one header, the earliest here wins.
 */
const NAMES = {
  title: `title summary taskname tasktitle cardname task name subject item workitem todo issue
    标题 標題 任务标题 任务名称 任务名 任务 任務 名称 名稱 主题 事项 待办事项 概要 摘要`,
  content: `content description carddescription taskdescription taskcontent desc body details notes note
    内容 內容 描述 任务描述 任务内容 详情 说明 备注`,
  status: 'status state taskstatus 状态 狀態 任务状态',
  list: 'listname list sectioncolumn section column stage 列表 阶段',
  category: 'statuscategory 状态类别',
  resolution: 'resolution 解决结果',
  finished: 'done completed complete finished checked isdone 完成 已完成 是否完成',
  archived: 'archived 已归档',
  priority: 'priority prio 优先级 優先級',
  assignee: 'assignee assignees assignedto assigned assign owner members 负责人 負責人 经办人 执行人 处理人 指派给',
  project: 'project projectname projects boardname board 项目 項目 项目名称 所属项目',
  result: 'result 结果',
  id: 'issuekey workitemkey id taskid cardid key ref issueid workitemid number no # 问题关键字 编号 編號 任务编号 任务id 序号 键',
  parent: 'parentkey parentid parent parenttask parentitem parentissue 父任务 上级任务',
  epicLink: 'epiclink customfieldepiclink 史诗链接',
  epicName: 'epicname customfieldepicname 史诗名称',
  url: 'htmlurl issueurl url',
  createdAt: 'createdat created createdtime createddate createdon datecreated creationdate 创建时间 创建日期',
  updatedAt: `updatedat updated updateddate dateupdated lastupdated modified lastmodified lasteditedtime lastactivitydate
    更新时间 更新日期 修改时间`,
  doneAt: 'doneat completedat completeddate completedon datecompleted resolved closedat closeddate 完成时间 完成日期',
  dueAt: 'dueat due duedate dueon deadline 截止 截止日期 截止时间 到期日 到期时间',
  deferAt: 'deferuntil defer deferdate deferreduntil notbefore waituntil 推迟到 推迟至',
  epic: 'epic',
  foundIn: 'foundin',
  labels: 'labels label tags tag 标签 標籤',
  comments: 'comment comments 评论',
  dependsOn: `dependson depends dependencies dependency deps blockedby blockedbydependencies prerequisites predecessors
    inwardissuelinkblocks inwardworkitemlinkblocks 依赖 依賴 依赖于 前置任务`,
  blocks: 'blocks blocking blockingdependencies outwardissuelinkblocks outwardworkitemlinkblocks 后置任务',
};
export type ColumnName = keyof typeof NAMES;

/** Jira gives each value of these a column of its own. */
const REPEATABLE: readonly ColumnName[] = ['labels', 'comments', 'dependsOn', 'blocks'];

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(/\s+/).map((name, rank) => [name, { field: field as ColumnName, rank }] as const),
  ),
);

/** Letter case, width, spaces and punctuation carry no meaning: "Depends-On *" is "dependson". */
export function bareName(name: string): string {
  const plain = name.slice(0, 200).normalize('NFKC').toLowerCase().trim();
  return plain === '#' ? plain : plain.replace(/[^\p{L}\p{N}]/gu, '');
}

/** The columns that the caller has chosen for fields, by their bare names. */
export type Chosen = ReadonlyMap<string, ColumnName>;

/** A chosen column outranks any that merely has the field's name. */
function meaningOf(name: string, chosen?: Chosen): { field: ColumnName; rank: number } | undefined {
  const field = chosen?.get(bareName(name));
  return field ? { field, rank: -1 } : MEANINGS.get(bareName(name));
}

export const fieldNamed = (name: string, chosen?: Chosen): ColumnName | undefined => meaningOf(name, chosen)?.field;

export interface Columns {
  names: readonly string[];
  /** The places of the columns that a field is read from. */
  of: Partial<Record<ColumnName, number[]>>;
  /** Further columns of ids, by which rows may also name each other, as Jira names a parent by its "Issue id". */
  otherIds: number[];
  /** The names of columns that appear twice, although their field takes only one value. */
  repeated: string[];
}

export function columnsOf(header: readonly string[], chosen?: Chosen): Columns {
  const names = header.map((name, index) => name.trim() || `column ${index + 1}`);
  const columns: Columns = { names, of: {}, otherIds: [], repeated: [] };
  const known = header.flatMap((name, index) => {
    const meaning = meaningOf(name, chosen);
    return meaning ? [{ ...meaning, index, name: name.trim() }] : [];
  });
  const ranks = new Map<ColumnName, number>();
  for (const { field, rank, index, name } of known.sort((a, b) => a.rank - b.rank)) {
    const places = columns.of[field];
    if (!places) {
      columns.of[field] = [index];
      ranks.set(field, rank);
    } else if (REPEATABLE.includes(field)) places.push(index);
    else if (ranks.get(field) === rank) columns.repeated.push(name);
    else if (field === 'id') columns.otherIds.push(index);
  }
  return columns;
}
