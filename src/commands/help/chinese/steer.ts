/** The help of the commands under "Steer". */
export const STEER = {
  // pause
  'Stop agents and runners from claiming tasks': '暂停智能体和运行器认领任务',
  'Whoever holds a task carries on.': '已持有任务的会继续工作。',
  'Runners and waits sleep until the pause ends.': '运行器和正在等任务的命令会休眠到暂停结束。',
  'End the pause after this long, such as 2h': '经过这个时长后自动恢复，如 2h',
  'Why; everyone who is refused sees it': '原因；被拒绝的调用方都会看到',
  "Also stop the runners' commands, keep their work and release their tasks":
    '同时停止运行器的命令，保留已做的工作并释放任务',
  'For an hour': '暂停一小时',
  'Stop every runner at once': '立即停下所有运行器',

  // resume
  'End a pause': '结束暂停',

  // task take
  "Stop a task's agent, and carry on by hand in its folder": '停止任务的智能体，在其目录中亲自接着做',
  "It opens the agent's conversation, or a shell if there is none.": '它会打开智能体的对话；没有对话时打开 shell。',
  'With --json, or with no terminal, it opens nothing.': '使用 --json 或没有终端时，不打开任何程序。',
  'Open a shell, and not the conversation': '打开 shell，而不是对话',
  'Talk to its agent': '与它的智能体对话',
  'Edit the files yourself': '亲自修改文件',

  // task approve
  "Accept someone else's submitted work": '通过别人提交的任务',
  'A remark, for the log': '备注，记入日志',
  'Accept it': '通过验收',

  // task reject
  'Send submitted work back to todo': '把已提交的任务退回待办',
  'What must change; the next claimer reads it': '需要改什么；下一个认领者会看到',
  'Say what is missing': '写明还缺什么',

  // task unblock
  'Answer a blocked task, and return it to todo': '答复阻塞的任务，让它回到待办',
  'Its counts of attempts and lapses start again from 0.': '它的尝试次数和过期次数会清零。',
  'The answer; the next claimer reads it': '你的答复；下一个认领者会看到',
  'Answer it': '给出答复',

  // task why
  'Explain why a task is not ready or has not landed, down to what can move now':
    '解释任务为何未就绪或未合入，一直追溯到现在能推进的任务',
  'Why is it stuck?': '它为什么卡住了？',

  // task output
  'Show what the latest run of a task printed': '显示任务最近一次运行的输出',
  'It shows the last 1 MiB.': '只显示最后 1 MiB。',
  'With --follow it shows everything, and goes on until the run ends.': '加 --follow 则显示全部，并持续到运行结束。',
  'Keep printing until the run ends': '持续输出，直到运行结束',
  'Watch an agent at work': '看智能体干活',

  // task diff
  "Show the changes on a task's branch, leaving out its prerequisites' work":
    '显示任务分支上的改动，不含前置任务的改动',
  'Review what `run --worktree` committed': '查看 `run --worktree` 提交的改动',
};
