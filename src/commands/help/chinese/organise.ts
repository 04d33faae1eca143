/** The help of the commands under "Organise". */
export const ORGANISE = {
  // project list
  'List the projects': '列出项目',
  'The default one has a star': '带星号的是默认项目',

  // project add
  'Create a project; the first becomes the default': '创建项目；第一个项目会成为默认项目',
  'Create one': '创建一个项目',

  // project use
  'Make a project the default': '设置默认项目',
  'The default is stored in the database, so it applies to every agent that names no project.':
    '默认项目保存在数据库里，因此对所有未指定项目的智能体都生效。',
  'Chosen in a repository, it does not apply in other repositories.': '若在某个仓库中选定，则不适用于其他仓库。',
  'Work in it from now on': '以后都在这个项目里工作',

  // project set
  "Change a project's description or its review rule": '修改项目的描述或验收规则',
  'When on, a finished task waits for someone else to approve it': '设为 on 时，完成的任务要等别人验收',
  'Have every result approved by someone else': '让每个结果都经别人验收',

  // project rename
  'Rename a project': '重命名项目',
  'Rename it': '改个名字',

  // project remove
  'Delete a project and its tasks, after a backup': '先备份，再删除项目及其任务',
  'Delete it': '删除这个项目',

  // import
  'Bring in tasks from a plan, another tool, a spreadsheet, a checklist or an export':
    '从计划、其他工具、表格、清单或导出文件中导入任务',
  "The path is a file, a repository's folder, or - for stdin.": '路径可以是文件、仓库目录，或表示标准输入的 -。',
  'The format is detected.': '格式会自动识别。',
  'It is all or nothing, and importing twice adds nothing.': '要么全部导入，要么都不导入；重复导入不会多出任务。',
  'With --project everything goes into that project, which is created if need be.':
    '加 --project 则全部导入该项目，项目不存在时会自动创建。',
  'beads, taskmaster, backlog, taskwarrior, github, csv, plan, kanban, ralph, markdown, json or t2a':
    'beads、taskmaster、backlog、taskwarrior、github、csv、plan、kanban、ralph、markdown、json 或 t2a',
  'Such as shift_jis or windows-1252; detected if not given': '文件编码，如 gb18030 或 big5；不填则自动识别',
  'Read a field from this column of a table, as in title=Summary': '指定字段取自表格的哪一列，如 title=Summary',
  'What the tasks of a Markdown file are: checkboxes, headings, table, list or bullets':
    'Markdown 文件中的任务是什么：checkboxes（复选框）、headings（标题）、table（表格）、list（编号列表）或 bullets（无序列表）',
  'Draw the tasks and their order, and write nothing': '画出任务及其顺序，不写入',
  "See what this repository's Beads, Task Master or Backlog.md store would give":
    '预览本仓库的 Beads、Task Master 或 Backlog.md 数据',
  'See the tasks of a Markdown plan, and their order': '预览 Markdown 计划中的任务及其顺序',
  'A spreadsheet': '导入表格',
  'GitHub issues': '导入 GitHub issue',

  // export
  'Write the project, or the whole board, as JSON Lines or CSV': '把项目或整个看板导出为 JSON Lines 或 CSV',
  'JSON Lines loses nothing, diffs well in git, and is read back by `t2a import`.':
    'JSON Lines 不丢失任何信息，便于在 git 中比较，并可用 `t2a import` 导回。',
  'CSV is for spreadsheets.': 'CSV 供表格软件使用。',
  'jsonl or csv (default: jsonl, unless --out ends in .csv)': 'jsonl 或 csv（默认 jsonl，除非 --out 以 .csv 结尾）',
  'Save everything': '保存全部内容',
  'This project, for a spreadsheet': '把当前项目导出为表格',
};
