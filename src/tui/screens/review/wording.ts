import { type FileDiff, idList, type Phrase, phrase, plainLine } from '../../../core/index.ts';

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const REVIEW = {
  title: phrase('Review', '验收'),
  place: (place: number, count: number): Phrase => phrase(`Review ${place} of ${count}`, `验收 ${place}/${count}`),
  deleted: phrase('Deleted', '已删除'),
  summary: phrase('Summary', '概要'),
  since: phrase('since last time', '自上次以来'),
  branchMoved: phrase('branch moved', '分支有变动'),
  checklist: ({ done, total }: { done: number; total: number }): Phrase =>
    phrase(`checklist ${done}/${total}`, `清单 ${done}/${total}`),
  totals(files: readonly FileDiff[]): Phrase {
    const sum = (side: 'added' | 'removed'): number => files.reduce((lines, file) => lines + file[side], 0);
    const lines = `+${sum('added')} -${sum('removed')}`;
    return phrase(`${counted(files.length, 'file')} ${lines}`, `${files.length} 个文件 ${lines}`);
  },
  searching: phrase('Searching a review', '验收时搜索'),
  comments: (count: number): Phrase => phrase(counted(count, 'comment'), `${count} 条批注`),
  noMatch: phrase('no match', '无匹配'),
  searchFor: phrase('Text to find', '要查找的文字'),
};

export const CHECK = {
  passed: phrase('check passed', '检查通过'),
  failed: phrase('check failed', '检查失败'),
  pending: phrase('check to come', '尚未检查'),
  none: phrase('no check', '没有检查'),
};

export const MERGE = {
  clean: phrase('merges cleanly', '可以合入'),
  unknown: phrase('may not merge', '未必能合入'),
  trying: phrase('trying the merge…', '正在试合并…'),
  conflict: (ids: number[]): Phrase =>
    ids.length ? phrase(`conflicts with ${idList(ids)}`, `与 ${idList(ids)} 冲突`) : phrase('has conflicts', '有冲突'),
};

export const SECTIONS = {
  result: phrase('Result', '结果'),
  noResult: phrase('None was given.', '没有填写结果。'),
  checklist: phrase('Checklist', '清单'),
  check: phrase('Check', '检查'),
  merge: phrase('Merge', '合入'),
  conflictsIn: (files: string): Phrase => phrase(`It conflicts in ${files}.`, `在 ${files} 有冲突。`),
  cannotTell: (why: Phrase): Phrase => phrase(`The merge could not be tried: ${why.en}`, `无法试合并：${why.zh}`),
  otherComments: phrase('Comments on other files', '其他文件的批注'),
  changes: phrase('Changes', '改动'),
};

export const ABOUT_DIFF = {
  reading: phrase('Reading the changes…', '正在读取改动…'),
  noBranch: phrase('It has no branch, so the result is all there is.', '该任务没有分支，只有结果可看。'),
  none: phrase('Its branch has no changes of its own.', '该分支没有自己的改动。'),
  earlierGone: phrase(
    'The earlier attempt is not in git here, so all changes are shown.',
    '本机的 git 中没有上一次尝试，因此显示全部改动。',
  ),
  noneSince: phrase('Nothing has changed since it was sent back.', '退回之后没有任何改动。'),
  uncommitted: phrase(
    'These are the files as they are now, committed or not.',
    '以下是文件的当前状态，包括尚未提交的改动。',
  ),
  stored: phrase(
    'Git does not have this work here, so this is the copy that the run stored.',
    '本机的 git 中没有这些改动，以下是运行时保存的副本。',
  ),
  branchMoved: phrase(
    'The branch has moved since this was handed in. Approving accepts only what is shown here.',
    '提交验收后分支又有变动。通过时只接受这里显示的内容。',
  ),
  cut: (command: string): Phrase =>
    phrase(
      `The diff is too long, and is cut short. For all of it: ${command}`,
      `改动过长，已被截断。查看全部：${command}`,
    ),
};

export const ABOUT_FILE = {
  binary: phrase('A binary file', '二进制文件'),
  binaryInShort: phrase('binary', '二进制'),
  empty: phrase('An empty file', '空文件'),
  unterminated: phrase('No line break at the end', '末尾没有换行'),
  renamed: (from: string): Phrase => phrase(`Renamed from ${from}`, `原名 ${from}`),
  modeChanged: (from: string, to: string): Phrase => phrase(`Mode ${from} → ${to}`, `权限 ${from} → ${to}`),
  modes: {
    100755: phrase('Executable', '可执行'),
    120000: phrase('A symbolic link', '符号链接'),
    160000: phrase('A submodule', '子模块'),
  } as Record<string, Phrase>,
};

export const COMMENT = {
  title: phrase('Comment', '批注'),
  placeholder: phrase('What should change here?', '这里需要改什么？'),
  emptyRemoves: phrase('Saving it empty removes it', '留空保存即删除'),
  required: phrase('Type the comment.', '请输入批注。'),
  kept: phrase('Kept. It goes with your verdict.', '已保存，将随验收意见一起发出。'),
  removed: phrase('Removed the comment.', '已删除批注。'),
  removeTitle: phrase('Remove this comment?', '删除这条批注？'),
  remove: phrase('remove', '删除'),
  quoted: (text: string): Phrase => phrase(plainLine(text, 200), plainLine(text, 200)),
};

export const SHELL = {
  entered: (id: number): Phrase =>
    phrase(`This is the worktree of #${id}. Type exit to go back.`, `这里是 #${id} 的工作树，输入 exit 返回。`),
  gone: phrase('Its worktree is gone, or is on another machine.', '它的工作树已不存在，或在另一台机器上。'),
};

export const HELP = {
  open: phrase('Review its result and changes', '验收它的结果与改动'),
  line: phrase('Next or previous line', '下一行或上一行'),
  file: phrase('Next or previous file', '下一个或上一个文件'),
  hunk: phrase('Next or previous hunk', '下一处或上一处改动'),
  search: phrase('Search', '搜索'),
  match: phrase('Next or previous match', '下一个或上一个匹配'),
  clearSearch: phrase('Clear the search, or go back', '清除搜索，或返回'),
  comment: phrase('Comment on this line, or edit its comment', '批注这一行，或修改其批注'),
  enter: phrase('Go to this file, or comment', '跳到该文件，或批注'),
  removeComment: phrase('Remove this comment', '删除这条批注'),
  since: phrase('Only what changed since it was sent back', '只看退回之后的改动'),
  skip: phrase('Next or previous task in review', '下一个或上一个待验收任务'),
  shell: phrase('Open a shell in its worktree', '在它的工作树中打开 shell'),
  keepSearch: phrase('Stay at this match', '停在这个匹配处'),
  dropSearch: phrase('Go back to where the search began', '回到搜索前的位置'),
};

export const HINTS = {
  review: phrase('review', '验收'),
  diff: phrase('diff', '改动'),
  comment: phrase('comment', '批注'),
  edit: phrase('edit comment', '修改批注'),
  file: phrase('file', '文件'),
  hunk: phrase('hunk', '改动处'),
  search: phrase('search', '搜索'),
  match: phrase('match', '匹配'),
  whole: phrase('all changes', '全部改动'),
  shell: phrase('shell', '终端'),
  find: phrase('find', '查找'),
};

export const NOT_HERE = {
  nothing: phrase(
    'Nothing to review: it has no result, and `t2a run --worktree` has not run it.',
    '没有可验收的内容：它没有结果，`t2a run --worktree` 也未运行过它。',
  ),
  reading: phrase('Its changes are still being read.', '仍在读取它的改动。'),
  noFiles: phrase('No file has changed.', '没有文件改动。'),
  lastFile: phrase('There is no file after this.', '后面没有文件了。'),
  lastHunk: phrase('There is no hunk after this.', '后面没有改动了。'),
  noSearch: phrase('Search with / first.', '请先按 / 搜索。'),
  noMatch: phrase('Nothing matches.', '没有匹配的内容。'),
  noLine: phrase('Move to a line of the diff first.', '请先移到改动中的某一行。'),
  noComment: phrase('There is no comment here.', '这里没有批注。'),
  firstAttempt: phrase('No earlier attempt was sent back.', '此前没有被退回的尝试。'),
  noOther: phrase('No other task is in review.', '没有其他待验收的任务。'),
  noWorktree: phrase('It has no worktree.', '它没有工作树。'),
};
