/** The help of the commands under "Connect agents". */
export const CONNECT = {
  // init
  'Make this repository ready for plan and run': '为 plan 和 run 准备好这个仓库',
  'It finds your agents, the check and the setup, tries them in a clean clone, and saves your answers in .t2a.json.':
    '它会找出你的智能体、检查命令和准备命令，在全新的克隆中试运行，并把你的回答保存到 .t2a.json。',
  'Ask nothing, and land work on your branch': '不提问，把成果合入你的分支',
  'Take the agents, the check and the setup that are found': '采用找到的智能体、检查命令和准备命令',
  'With no terminal and no --yes, it only ties the repository and its worktrees to a project.':
    '没有终端且未加 --yes 时，它只把仓库及其工作树关联到一个项目。',
  'It is safe to repeat.': '可以放心重复执行。',
  'Keep the database in the repository, ignored by git': '把数据库放在仓库里，并让 git 忽略它',
  'Name the project after the folder': '用目录名作为项目名',
  'Keep the board where a sandboxed agent can write': '把看板放在沙箱中的智能体也能写入的位置',

  // setup
  'Connect an agent host to this board: claude, codex, cursor, gemini, opencode or vscode':
    '把智能体宿主接入看板：claude、codex、cursor、gemini、opencode 或 vscode',
  "It adds t2a to the host's MCP config in this repository, a short block to its instructions file, and hooks.":
    '它把 t2a 加入宿主在本仓库的 MCP 配置，在宿主的指令文件中添加一小段说明，并安装钩子。',
  'Everything else in those files is kept.': '这些文件的其他内容保持不变。',
  'Install the hooks (the default); --no-hooks leaves them out': '安装钩子（默认）；--no-hooks 表示不安装',
  'Check everything, and write nothing': '只做检查，不写入',
  'Connect Claude Code': '接入 Claude Code',
  'See what would change for Codex': '预览接入 Codex 会改动什么',

  // agent
  'Print the working guide for an agent': '输出给智能体的工作指南（英文）',
  "Add it to an agent's instructions": '加入智能体的指令文件',

  // mcp
  'Serve the board to an MCP host, over stdio': '通过 stdio 向 MCP 宿主提供看板',
  'all (the default), or loop for the nine that a worker needs': 'all（默认），或 loop：只提供做任务所需的九个工具',
  'Print {"mcpServers": …} for this board, and exit': '输出这个看板的 {"mcpServers": …}，然后退出',
  "Print the entry for a host's config": '输出宿主配置所需的条目',
  'Serve only what a worker needs': '只提供做任务所需的工具',

  // hook
  "Answer an agent host's hook: claude, codex, gemini or opencode":
    '响应智能体宿主的钩子：claude、codex、gemini 或 opencode',
  '`t2a setup` installs it.': '由 `t2a setup` 安装。',
  "It reads the hook's JSON on stdin, prints nothing when there is nothing to say, and exits 0 whatever state the board is in.":
    '它从标准输入读取钩子的 JSON，无事可报时不输出；无论看板状态如何，退出码都是 0。',
  'What Claude Code runs': 'Claude Code 运行的命令',
};
