/** The help of the commands under "Run and land". */
export const RUN = {
  // run
  'Hand ready tasks to an agent program, unattended': '在无人值守时，把就绪的任务分派给智能体程序',
  '--with starts a known agent, and what follows -- is more arguments for it.':
    '--with 启动已知的智能体，-- 之后的内容是给它的额外参数。',
  'Any other command follows --, and gets each task as Markdown on stdin, or in place of an argument {prompt}.':
    '其他命令写在 -- 之后，任务以 Markdown 形式从标准输入传入，或替换参数中的 {prompt}。',
  'Exit 0 alone sends the task to review: it is done once --check passes or, with no check, once the command has reported done.':
    '仅凭退出码 0，任务只会进入待验收；通过 --check 才算完成，没有检查时则要由命令自己报告完成。',
  'Saved settings fill in what you leave out, and --no-land, --no-check and the like turn any of them off for one run.':
    '未给出的选项沿用已保存的设置；--no-land、--no-check 这类写法可以在本次运行中关闭其中任何一项。',
  'The agent to start, such as claude or codex:gpt-5, or several in order of preference, with commas':
    '要启动的智能体，如 claude 或 codex:gpt-5；也可按优先顺序列出多个，用逗号分隔',
  'Take only the tasks that pass this filter, such as "#5"': '只领取符合此筛选条件的任务，如 "#5"',
  'A spare for when the first is at its limit, or fails a task': '第一个智能体被限流或任务失败时，改用备用智能体',
  'How many commands run at once (default 1)': '同时运行多少个命令（默认 1）',
  'Run in the background, and outlive this terminal': '在后台运行，关闭终端后仍继续',
  "End this project's runners once they have finished the tasks in hand": '让此项目的运行器完成手头的任务后结束',
  'With --stop: stop the agents too, keep their work and release their tasks':
    '与 --stop 同用：同时停止智能体，保留其工作并释放任务',
  'Work all night, with the terminal closed': '关闭终端，整夜工作',
  'Count exit 0 as done': '退出码为 0 即算完成',
  'An agent, or the path of a program, that reads finished work before it is accepted':
    '在接受成果之前评审它的智能体，或程序的路径',
  'Send every result to review': '所有结果都提交验收',
  'Give each task its own clone and branch (the default for several workers)':
    '每个任务使用自己的克隆和分支（同时运行多个命令时默认如此）',
  'Land finished work as the run goes on; implies --worktree': '边运行边合入已完成的任务；隐含 --worktree',
  'Start no agent; only say what would start, and which finished work would land or conflict':
    '不启动智能体，只说明哪些任务会开始，以及已完成的任务哪些能合入、哪些有冲突',
  'Keep waiting when nothing is ready': '没有就绪的任务时继续等待',
  'Do one task, then end': '做完一个任务就结束',
  'Start the command at most this many times': '最多启动命令多少次',
  'Start nothing more after this long, such as 8h': '经过这个时长后不再启动新的运行，如 8h',
  'Stop once runs have cost this many dollars': '花费达到这么多美元后停止',
  'Stop an agent that is silent this long, and resume it once (default 20m)':
    '智能体这么久没有动静就停止它，并恢复一次（默认 20m）',
  'Block a task at this many failures (default 3)': '失败达到这个次数就阻塞任务（默认 3）',
  'The wait before a retry, doubling (default 30s)': '重试前的等待时间，逐次翻倍（默认 30s）',
  "How long a dead runner's tasks stay held (default 5m)": '运行器意外终止后，它的认领保持多久（默认 5m）',
  'Store these flags and the command in .t2a.json, and start nothing': '把这些选项和命令保存到 .t2a.json，不启动运行',
  'Three agents, whose checked work lands on your branch': '三个智能体干活，通过检查的改动合入你的分支',
  'Keep waiting for new tasks': '持续等待新任务',
  'Save settings for a bare t2a run': '保存设置，以后只需输入 t2a run',
  'Try a script on one task': '用一个任务试试脚本',

  // land
  'Put finished tasks on their target branch, one commit each, once they pass the check':
    '通过检查后，把已完成的任务合入目标分支，每个任务一个提交',
  'With no ids it takes every task of the project that waits to land.': '不给编号时，处理项目中所有等待合入的任务。',
  'A task that conflicts or fails the check goes back to an agent.': '有冲突或未通过检查的任务会退回给智能体。',
  'Your own edits are never stashed or overwritten.': '你自己的改动绝不会被 stash 或覆盖。',
  'What `t2a run --save` stored applies here too, and without --check it uses the check that you last gave in this repository.':
    '`t2a run --save` 保存的设置在这里同样生效；不给 --check 时，沿用你上次在本仓库给出的检查。',
  'Say what would land or conflict, tasks in review included; run no check':
    '只说明哪些能合入、哪些有冲突（含待验收的任务），不运行检查',
  'Land all that is done': '合入所有已完成的任务',
  'See what would conflict': '看看哪些会冲突',

  // task revert
  'Land a commit that undoes a landed task, and reopen the task': '用一个新提交撤销已合入的任务，并重新打开该任务',
  'Its next attempt starts with all of the reverted work, and with your reason.':
    '下次尝试开始时，会带上被撤销的全部改动和你给出的原因。',
  'What is wrong with it, for its next agent': '哪里有问题，供下一个智能体参考',
  'Take it off the target': '从目标分支上撤下',
};
