/** The help of the commands under "Watch". */
export const WATCH = {
  // board
  'Open the live board': '打开实时看板',
  'Press ? on the board for its keys.': '在看板上按 ? 查看快捷键。',
  'With --json it prints the same data as `t2a status`.': '加 --json 时，输出的数据与 `t2a status` 相同。',
  'Act under this name': '以这个名字操作',
  'Disable every key that changes something': '禁用所有会做出更改的按键',
  'Print one plain frame, and exit': '以纯文本输出一帧画面，然后退出',
  'Watch this project': '查看当前项目',
  'Watch everything, changing nothing': '查看所有项目，只看不改',

  // demo
  'Watch scripted agents work on a throw-away repository': '看脚本智能体在临时仓库里干活',
  'The runner, git and the tests are real, and no model is called.': '运行器、git 和测试都是真的，但不会调用任何模型。',
  'Your own board is not touched, and nothing is left behind.': '不会改动你自己的看板，也不会留下任何文件。',
  'Watch them work, and step in': '看它们干活，随时插手',

  // status
  'Show the counts, the runners, who holds what, what needs a person, and what waits to land':
    '显示任务数、运行器、谁在做什么，以及待处理和待合入的任务',

  // digest
  'Show on one screen what happened, what it cost, and what waits for you':
    '用一屏显示发生了什么、花了多少、有什么需要你处理',
  'How far back to look (default 12h)': '回看多长时间（默认 12h）',
  'Last night': '昨晚',
  'The weekend, everywhere': '整个周末，所有项目',

  // graph
  'Draw the dependencies, with the critical path': '画出依赖关系和关键路径',
  'The critical path is the longest chain of unfinished tasks.': '关键路径是未完成任务中最长的一条依赖链。',
  'A big graph is folded; --json always has all of it.': '图太大时会折叠；--json 总是给出全图。',
  'tree (the default) or mermaid': 'tree（默认）或 mermaid',
  'The whole project': '整个项目',
  'Around one task, for a Markdown page': '只画一个任务的周边，用于 Markdown 页面',

  // stats
  'Show throughput, cycle time, where the time went, and the record of each agent and program':
    '显示完成量、周期时间、时间花在哪里，以及各智能体和程序的表现',
  'How far back to look (default 14d)': '回看多长时间（默认 14d）',
  'The last two weeks': '最近两周',
  'Since yesterday, everywhere': '最近一天，所有项目',

  // events
  'Show the audit log, newest first': '显示审计日志，最新的在前',
  'By default it shows 50 events, from every project; --limit and --project change that.':
    '默认显示所有项目的 50 条事件，可用 --limit 和 --project 调整。',
  'Only these kinds, such as task.claim': '只看这些类型，如 task.claim',
  "Only this task's events": '只看这个任务的事件',
  'Only what this name did': '只看这个名字的操作',
  'Only this far back, such as 8h': '只看最近这段时间，如 8h',
  'Only events after this event id, oldest first': '只看此事件编号之后的事件，最早的在前',
  'Keep printing new events, one a line; --limit then ends it': '持续输出新事件，每行一条；达到 --limit 时结束',
  "One task's history": '一个任务的历史',
  'Everything after event 120, as it happens': '实时输出 120 号之后的所有事件',
  'Recent failures and lapses': '最近的失败和租约过期',

  // report
  'Write the project, or one task, as Markdown': '把项目或单个任务写成 Markdown',
  'Only this task': '只写这个任务',
  'Only finished and submitted work, with its results': '只写已完成和已提交的任务及其结果',
  'Only tasks that changed in this long, such as 8h': '只写最近这段时间有变动的任务，如 8h',
  'Leave out the logs': '不含日志',
  'Save the results only': '只保存结果',
};
