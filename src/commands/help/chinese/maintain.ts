/** The help of the commands under "Maintain". */
export const MAINTAIN = {
  // doctor
  'Check the installation and the board, and say what is in use': '检查安装和看板，并说明当前使用的配置',
  'In a git repository it also finds where the board and git disagree.':
    '在 git 仓库中，还会找出看板与 git 不一致的地方。',
  'It exits 1 when a check fails.': '有检查未通过时，退出码为 1。',
  'A warning is not a failure.': '警告不算未通过。',
  'Check everything': '全面检查',

  // completion
  'Print the Tab completion script for bash, zsh or fish': '输出 bash、zsh 或 fish 的 Tab 补全脚本',
  'It completes commands, flags, task ids, projects and statuses.': '可以补全命令、选项、任务编号、项目和状态。',
  'Given the words typed so far after --, it prints what could come next, which is how the script asks.':
    '在 -- 之后给出已输入的词，它会输出候选项；补全脚本就是这样查询的。',
  'bash, in ~/.bashrc': 'bash：写入 ~/.bashrc',
  'zsh, in ~/.zshrc after compinit': 'zsh：写入 ~/.zshrc，放在 compinit 之后',
  'fish, in ~/.config/fish/config.fish': 'fish：写入 ~/.config/fish/config.fish',

  // help
  'Explain a command, or list a group of them': '说明一条命令，或列出一组命令',
  'Every task command': '所有任务命令',
  'One command': '单条命令',

  // config
  'Show the names in the config': '显示配置中的名字',
  'Show them': '查看这些名字',

  // config path
  'Print the path of the config file': '输出配置文件的路径',
  'Edit it': '编辑配置文件',

  // config set
  'Set the default agent name, or your own': '设置默认的智能体名字，或你自己的名字',
  'A default agent name applies to every caller that gives none, so that separate windows then share it.':
    '默认的智能体名字适用于所有未给出名字的调用方，因此不同窗口会共用这个名字。',
  'Name the person at the board': '设置看板使用者的名字',
  'Let each agent window name itself again': '恢复由各智能体窗口自行命名',

  // config alias
  'Treat one name as another': '把一个名字视为另一个名字',
  'An empty second name removes the alias.': '第二个名字留空则删除别名。',
  'Correct a spelling': '更正拼写',

  // prune
  'Drop old heartbeats and run output, and give the space back': '删除旧的心跳事件和运行输出，并释放空间',
  'It covers every project, and is safe while agents work.': '涵盖所有项目，智能体工作期间也可以安全执行。',
  'Moves, logs, results, landings and costs stay.': '状态变更、日志、结果、合入记录和费用都会保留。',
  'See what would go': '查看将删除的内容',
  'Keep the last 30 days': '保留最近 30 天',
  'How old it must be, such as 30d': '删除多久以前的内容，例如 30d',
  'Say what would go, and change nothing': '只说明将删除什么，不做任何更改',

  // db path
  'Print the path of the database': '输出数据库的路径',

  // db backup
  'Write a checked copy of the database': '备份数据库，并校验副本',
  'It is safe while agents are writing.': '智能体正在写入时也可以安全备份。',
  'The folder to write into': '写入哪个目录',
  'The name of the file; an existing one is never replaced': '文件名；绝不覆盖已有的文件',
  'Into backups/, beside the database': '备份到数据库旁的 backups/',
  'Under a name of your own': '自己指定文件名',

  // db restore
  'Replace the whole database with a backup, keeping a copy of what was there':
    '用备份替换整个数据库，并为原有数据留一份副本',
  'Boards and agents may stay running.': '无需关闭看板和智能体。',
  'It also works when the database is damaged or missing.': '数据库损坏或丢失时也能使用。',
  'Go back to a backup': '恢复到某个备份',
};
