/** The help of the commands under "Plan". */
export const PLAN = {
  // plan
  'Have your agent turn a goal or any document into tasks': '让你的智能体把目标或任意文档拆成任务',
  'The agent reads your code in a throw-away clone, and t2a checks, saves and draws its plan.':
    '智能体在临时克隆中阅读你的代码，t2a 检查、保存并画出它的计划。',
  'Nothing is on the board until you agree: in a terminal you accept the plan, edit it, or type what to change.':
    '在你同意之前，看板不会有任何改动：在终端中，你可以接受计划、编辑它，或输入要修改的内容。',
  'Elsewhere it exits 5, unless --yes is given.': '不在终端中时，除非给出 --yes，否则以退出码 5 结束。',
  'What follows -- is more arguments for the agent.': '-- 之后的内容是给智能体的额外参数。',
  'From a goal': '从目标开始',
  'From any document, with the saved agent': '从任意文档开始，使用已保存的智能体',
  'From a part of a document': '只规划文档的一部分',
  'A goal that looks like a path, or what you want from the document': '看起来像路径的目标，或你对文档的要求',
  'Save the plan in this new file (default: one in ~/.t2a/plans)': '把计划保存到这个新文件（默认保存在 ~/.t2a/plans）',
  "The document's encoding, such as shift_jis": '文档的编码，如 shift_jis',
  'Add the tasks without asking': '不经询问，直接添加任务',
  // task add
  'Add a task, or a whole plan from stdin': '添加任务，或从标准输入添加整份计划',
  'With --batch, each item may have title, content, labels, priority, parent, epic, defer, due, status, key, ref, depends_on.':
    '使用 --batch 时，每一项可以有 title、content、labels、priority、parent、epic、defer、due、status、key、ref、depends_on。',
  'depends_on and parent name other items by their ref or key, in any order, and existing tasks as 12 or "#12".':
    'depends_on 和 parent 用 ref 或 key 指代其他项，先后不限；已有任务写作 12 或 "#12"。',
  'Where it starts (default todo)': '初始状态（默认 todo）',
  'Adding again with the same key returns the first task': '用同一个 key 再次添加时，返回原来的任务',
  'Its labels': '任务的标签',
  'The tasks that must be finished first, such as 1,2': '必须先完成的前置任务，如 1,2',
  'Read the tasks from stdin, as a JSON array or JSON Lines': '从标准输入读取任务，格式为 JSON 数组或 JSON Lines',
  'Add a task': '添加一个任务',
  'Add one that waits on others, safely repeatable': '添加有前置任务的任务，重复执行也无妨',
  'Add a part of task 1': '给任务 1 添加子任务',
  'Add a plan, all or nothing': '添加一份计划，要么全部成功，要么都不添加',

  // task list
  'List tasks in board order': '按看板顺序列出任务',
  'Text leads with the open tasks.': '文本输出把未完成的任务排在前面。',
  'JSON is in board order throughout.': 'JSON 则完全按看板顺序。',
  'Only these statuses': '只看这些状态',
  'Only tasks assigned to this name': '只看指派给这个名字的任务',
  'Only tasks assigned to you': '只看指派给你的任务',
  'Only tasks that pass this filter, such as "is:ready -label:ui"': '只看符合筛选条件的任务，如 "is:ready -label:ui"',
  'What is open': '还没做完的任务',
  'Urgent, and free to start': '紧急且可以开始的任务',
  'Your tasks, everywhere': '你在所有项目中的任务',

  // task show
  'Show a task with its log, and the tasks that it is linked to': '显示任务、它的日志和关联任务',
  'A task is named by its id (12 or "#12") or by its code (T-7K2M9Q).':
    '任务可以用编号（12 或 "#12"）或代码（T-7K2M9Q）指定。',
  'By id': '按编号查看',

  // task search
  'Find tasks by words, in every project': '在所有项目中按关键词查找任务',
  'Every word must be the whole code, or part of the title, content, result, labels or project name.':
    '每个词都必须是完整的任务代码，或出现在标题、内容、结果、标签或项目名中。',
  'Case is ignored.': '不区分大小写。',
  'The words, as one value': '关键词，写成一个值',
  'Tasks with both words': '同时含有这两个词的任务',

  // task update
  "Change a task's fields": '修改任务的字段',
  'On this command, --project moves the task to that project, with every task below it.':
    '在这条命令中，--project 会把任务连同各级子任务移到该项目。',
  'A new title': '新标题',
  'A new result': '新结果',
  'Move it, as `task move` does': '移动任务，与 `task move` 相同',
  'Assign it; an empty value clears the assignee': '指派负责人；留空则清除',
  'Add these labels': '添加这些标签',
  'Remove these labels': '移除这些标签',
  'Change nothing unless the task is still at this revision': '仅当任务仍是这个版本时才修改',
  'Reword it': '改写标题',
  'Replace its content from a file': '用文件替换任务内容',

  // task move
  'Move a task to another status, or another place in the order': '更改任务的状态，或调整它的顺序',
  'The statuses are idea, todo, doing, blocked, review, done and archive.':
    '状态有 idea、todo、doing、blocked、review、done 和 archive。',
  'A move has the checks of the command that it stands for: `claim` for doing, `done` or `approve` for done, and so on.':
    '移动时的检查与对应的命令相同：移到 doing 相当于 `claim`，移到 done 相当于 `done` 或 `approve`，依此类推。',
  'Why, for the log': '原因，记入日志',
  'Put it first': '排到最前',
  'Put it just before this task': '紧排在这个任务之前',
  'Put it just after this task': '紧排在这个任务之后',
  'Park it': '暂时搁置',
  'Have it taken first': '让它最先被认领',
  'Put away old work': '归档旧任务',

  // task assign
  'Reserve a task for someone, or hand over all of theirs': '把任务预留给某人，或转交某人的全部任务',
  'The new assignee (default: you); an empty value clears it': '新的负责人（默认是你）；留空则清除',
  'With no id: every task assigned to this name': '不给编号时，选中指派给这个名字的所有任务',
  'Reserve it for one agent': '预留给一个智能体',
  'Correct a name everywhere': '统一更正一个名字',

  // task remove
  'Remove a task': '删除任务',
  'Tasks that waited on it no longer do, and its children move up to its parent.':
    '依赖它的任务不再等待它，它的子任务改归它的父任务。',
  '`t2a task restore` brings it back.': '可用 `t2a task restore` 恢复。',
  'Remove it': '删除它',

  // task restore
  'Bring back a removed task, with its log and dependencies': '恢复已删除的任务，连同它的日志和依赖',
  'It comes back without its key if another task has taken that, and without any dependency that would now close a cycle.':
    '如果它的 key 已被其他任务占用，恢复后就不带 key；会形成循环的依赖也不恢复。',
  'Undo a removal': '撤销删除',

  // task purge
  "Erase a removed task's text for good": '永久抹除已删除任务的文字',
  "The text goes from its events, log and run output, and from the bytes of the database's files.":
    '文字会从其事件、日志、运行输出以及数据库文件的字节中清除。',
  'The task can no longer be restored.': '任务无法再恢复。',
  'The answer names what is out of reach, such as backups and git history.':
    '回复中会列出无法触及的位置，例如备份和 git 历史。',
  'Erase a pasted secret': '抹除误贴的机密',

  // task dep add
  'Make a task wait on another': '让一个任务等待另一个任务',
  'The tasks that must be finished first, such as 3,5,8-12': '必须先完成的前置任务，如 3,5,8-12',
  'Task 2 waits on task 1': '任务 2 等待任务 1',

  // task dep rm
  "End one task's wait on another": '解除两个任务之间的依赖',
  'The task that it waits on': '它等待的前置任务',
  'Task 2 no longer waits on task 1': '任务 2 不再等待任务 1',

  // task dep list
  "List a task's prerequisites": '列出任务的前置任务',
  'What task 2 waits on': '任务 2 在等什么',
};
