/** The help that several commands have in common. */
export const SHARED = {
  'auto, columns or groups': 'auto（自动）、columns（分栏）或 groups（分组）',
  'en or zh': 'en（英文）或 zh（中文）',
  'auto, light or dark': 'auto（自动）、light（浅色）或 dark（深色）',
  'Cover every project': '涵盖所有项目',
  'This project': '当前项目',
  'Every project': '所有项目',
  'Show at most this many': '最多显示多少条',
  'Skip this many first': '先跳过多少条',
  'Write to this file or folder, replacing only an earlier export or report':
    '写入这个文件或目录，只会覆盖以前的导出文件或报告',
  'Print it': '直接输出',
  'What to do, in Markdown; "- [ ]" lines are its checklist': '要做什么，支持 Markdown；"- [ ]" 行即任务的清单',
  'high, normal or low': 'high（高）、normal（普通）或 low（低）',
  'The id of the task that it is part of, or none': '父任务的编号，或 none',
  'It only groups its children, and is done when they are': '设为史诗：只用来归拢子任务，随子任务全部完成而完成',
  'Not ready until: 3d, 2027-03-04, monday or none': '推迟到何时就绪：3d、2027-03-04、下周一或 none',
  'Due by: 3d, 2027-03-04, friday or none': '截止时间：3d、2027-03-04、周五或 none',
  'Only tasks with any of these labels': '只限带有其中任一标签的任务',
  'List what would change, and change nothing': '只列出将要做的更改，不实际执行',
  'Go ahead with --where': '确认执行带 --where 的更改',
  'In place of <id>, which may be a list (3,5,8-12): all that pass this filter':
    '代替 <id>（可以是列表，如 3,5,8-12），选中所有符合筛选条件的任务',
  'The claim_id you were given; without it, your name decides': '认领时得到的 claim_id；不填则按你的名字判断',
  'Override a hold, a reservation or a rule; the audit log says so': '无视认领、预留或规则强制执行；会记入审计日志',
  'Go ahead; without this, nothing is changed': '确认执行；不加则不做任何更改',
  'How long the claim lasts without a heartbeat: 90s, 2h or none (default 30m)':
    '没有心跳时认领保持多久：90s、2h 或 none（默认 30m）',
  'What it is for': '项目的用途',
  'Land on this branch, creating it if need be': '合入这个分支，不存在时自动创建',
  'A shell line that the work must pass': '改动必须通过的 shell 检查命令',
  "A shell line that makes a new clone ready (default: from the project's lock files)":
    '准备新克隆的 shell 命令（默认根据项目的锁文件推断）',
  'Run no setup': '不运行准备命令',
  'A shell line that runs before a clone is removed': '删除克隆之前运行的 shell 命令',
  'Land each task as one commit (the default); --no-squash adds a merge commit':
    '每个任务合入为一个提交（默认）；--no-squash 会另加一个合并提交',
  'Check at most this many tasks together (default 16)': '一次最多合在一起检查多少个任务（默认 16）',
  'Push what lands to where `git push` would': '把合入的内容推送到 `git push` 会推送的位置',
  'Open a GitHub pull request for each task, and follow it until it is merged':
    '为每个任务创建 GitHub 拉取请求，并跟进到合并为止',
  "With --pr, ask GitHub to merge once the repository's rules are met": '配合 --pr，请 GitHub 在满足仓库规则后自动合并',
  "Keep a task's folder, and its branch after it has landed": '保留任务的目录，合入后也保留它的分支',
  'Fail a command or check that takes longer (default 1h)': '命令或检查超过这个时长即算失败（默认 1h）',
  'Accept the settings that are saved in .t2a.json': '接受 .t2a.json 中保存的设置',
};
