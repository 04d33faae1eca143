/** The help of the commands under "Work". */
export const WORK = {
  // brief
  'Show what you hold, your new messages and what to do next': '显示你持有的任务、新消息和下一步该做什么',
  'It is at most 2 KB, since hosts cut longer text.': '输出不超过 2 KB，因为宿主会截断更长的文本。',
  'A message that does not fit stays undelivered.': '放不下的消息仍算未送达。',
  'Find your place again': '找回之前的进度',

  // task next
  'Claim the first ready task': '认领第一个就绪的任务',
  'Tasks reserved for you come first, then by priority and position.': '预留给你的任务优先，其次按优先级和顺序。',
  'Exit 2 means there is nothing to claim.': '退出码 2 表示没有可认领的任务。',
  'Take from these statuses (default todo)': '从这些状态中认领（默认 todo）',
  'How long to wait for a task to become ready: 90s, 10m or forever': '最多等多久，直到有任务就绪：90s、10m 或 forever',
  'Take work': '认领任务',
  'Wait for work instead of polling': '等待任务，不必轮询',
  'Review what others have submitted': '验收别人提交的任务',
  'Only front-end work, with a longer lease': '只认领前端任务，租约更长',

  // task claim
  'Claim one particular task': '认领指定的任务',
  'Exit 3 means that someone holds it, even under your own name.': '退出码 3 表示任务已有人持有，即使对方与你同名。',
  'Claim it for an hour': '认领一小时',

  // task ready
  'List what you could claim now, in the order `next` takes it': '按 `next` 的认领顺序，列出你现在能认领的任务',
  'It never writes to the database.': '它从不写入数据库。',
  'Look in these statuses (default todo)': '在这些状态中查找（默认 todo）',
  'The next five': '接下来的五个',

  // task heartbeat
  'Renew your lease': '为你的认领续租',
  'A late heartbeat revives your claim if nobody has taken the task meanwhile.':
    '即使心跳迟到，只要任务还没被别人认领，你的认领就会恢复。',
  'Without --claim, on a task that nobody holds, it claims the task.':
    '如果不带 --claim，且任务无人持有，则会认领该任务。',
  'A new length for the lease: 90s, 2h or none': '新的租约时长：90s、2h 或 none',
  'Renew it by its own length': '按原时长续租',
  'Before a long step': '在耗时的步骤之前',

  // task log
  "Add a line to a task's log": '给任务添加一条日志',
  'Anyone may log on any task.': '任何人都可以给任何任务记日志。',
  "The holder's line also renews the lease.": '持有者记日志时会同时续租。',
  'The text, as one value': '正文，写成一个值',
  'Note progress': '记录进展',

  // task tell
  'Send a message to the agent that holds a task': '给持有任务的智能体发消息',
  "It comes with the holder's next call about the task, or leads the next brief.":
    '消息随持有者下一次针对该任务的调用送达，或出现在下一份任务说明的开头。',
  'The task cannot be finished until it has been delivered.': '消息送达之前，任务不能完成。',
  "Stop a runner's command now, keep its work and run it again": '立即停止运行器的命令，保留已做的工作并重新运行',
  'Steer the work': '调整工作方向',
  'Stop the command and run it again with the message': '停止命令，带上消息重新运行',

  // task logs
  "Show a task's log": '显示任务的日志',
  'Oldest first': '最早的在前',

  // task check
  "Tick an item of a task's checklist": '勾选任务清单中的一项',
  'Tick the first "- [ ]" line of the content': '勾选内容中的第一个 "- [ ]" 行',

  // task uncheck
  "Untick an item of a task's checklist": '取消勾选任务清单中的一项',
  'Untick the first "- [ ]" line of the content': '取消勾选内容中的第一个 "- [ ]" 行',

  // task done
  'Finish a task': '完成任务',
  'Where the project requires review, the task goes to review instead.': '如果项目要求验收，任务会改为进入待验收。',
  'If it is refused, the result is kept in the log.': '即使命令被拒绝，结果也会保存在日志里。',
  'What was done, for whoever builds on it': '做了什么，供后续任务参考',
  'Say what came of it': '写明结果',

  // task submit
  'Hand in a result for someone else to approve': '提交结果，交给别人验收',
  'The subject of the commit that lands, in one line': '合入时所用提交的标题，限一行',
  'What was done, and how to check it': '做了什么，以及如何检查',
  'Ask for a review': '请求验收',

  // task fail
  'Give up this attempt, so that another can try': '放弃本次尝试，让任务可以重试',
  'What went wrong, for the next attempt': '哪里出了错，供下次尝试参考',
  'Block the task at this many failures (default 3)': '失败达到这个次数就阻塞任务（默认 3）',
  'Block it now': '立即阻塞任务',
  'Say what went wrong': '写明哪里出了错',

  // task block
  'Put a question or an obstacle to a person, and let the task go': '向人提问或报告障碍，并释放任务',
  'The question, complete enough to answer without the code': '要问的问题，应完整到不看代码也能回答',
  'Ask, then take other work': '先提问，再去做别的任务',

  // task release
  'Hand a task back without counting an attempt': '释放任务，不计入尝试次数',
  'Hand yours back': '释放你自己的任务',
  "Stop someone else's work on it": '让别人停下这个任务',

  // task wait
  'Wait until a task reaches a status': '等待任务到达某个状态',
  'Any of these statuses ends the wait (default done)': '到达其中任一状态即结束等待（默认 done）',
  'Exit 2 after this long (default forever)': '超过这个时长则以退出码 2 结束（默认 forever）',
  'Go on once it is done': '任务完成后再继续',
  'Until it is done or needs a person': '等到任务完成或需要人处理',
};
