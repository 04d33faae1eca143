import { hint, step } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

export const STOPPING = phrase('Stopping the agent…', '正在停止智能体…');

export const hadDoubt = (line: string): Phrase =>
  phrase(`Settle this doubt before you finish: ${line}`, `完成之前请查清这个疑点：${line}`);

export const settingUp = (line: string): Phrase =>
  phrase(`Setting the folder up: ${plainLine(line)}`, `正在准备目录：${plainLine(line)}`);

export const SETUP_FAILED = phrase(
  'The setup failed, so dependencies may be missing.',
  '准备命令失败，依赖可能不完整。',
);

export const hasConflicts = (files: string[]): Phrase =>
  phrase(
    `Its work conflicts with newer changes. Resolve the conflicts in ${fileList(files)}.`,
    `它的改动与较新的改动冲突，请解决 ${fileList(files)} 中的冲突。`,
  );

export const stillRunning = (id: number): Wording =>
  wording(
    `The runner has not stopped its agent on #${id} yet.`,
    `运行器尚未停止 #${id} 上的智能体。`,
    phrase('Look at that runner, and then try again.', '请查看该运行器，然后重试。'),
  );

export const onAnotherMachine = (id: number, host: string): Wording =>
  wording(
    `The work on #${id} is on ${plainLine(host)}.`,
    `#${id} 的改动在 ${plainLine(host)} 上。`,
    hint(
      'Work on it there, or use {0} to do it afresh.',
      '请在那台机器上处理，或用 {0} 重新做。',
      step('task claim', [id]),
    ),
  );

export const changedMeanwhile = (id: number): Wording =>
  wording(
    `Somebody else started on #${id} while its folder was being saved. Your edits are on its branch.`,
    `保存 #${id} 的目录时，其他人开始处理该任务。你的改动已在它的分支上。`,
    hint('See {0}.', '请查看 {0}。', step('task show', [id])),
  );

export const newDoubt = (id: number, doubt: string): Wording =>
  wording(
    `The edits in the folder of #${id} raise a doubt. ${doubt}`,
    `#${id} 目录中的改动引出了疑点。${doubt}`,
    phrase('Approve it again to accept the work as it is.', '如仍要接受，请再次通过验收。'),
  );

export const couldNotStart = (program: string, cause: string, isShell: boolean): Wording =>
  wording(
    `Could not start ${program}: ${cause}.`,
    `无法启动 ${program}：${cause}。`,
    isShell
      ? phrase('Check SHELL.', '请检查 SHELL。')
      : phrase('Put it on your PATH, or add --shell.', '请将它加入 PATH，或加上 --shell。'),
  );

export const boardIsElsewhere = (top: string, checkout: string, host: string): Wording =>
  wording(
    `The edits in ${plainLine(top, 500)} are not saved, and the board on ${plainLine(host)} cannot reach them. Nothing was changed.`,
    `${plainLine(top, 500)} 中的改动尚未保存，而 ${plainLine(host)} 上的看板无法读取它们。未做任何更改。`,
    phrase(
      `Release, unblock or reject the task, and run it again with --worktree from ${plainLine(checkout, 500)}, which hands the edits in. To go on without them, type this command outside the folder.`,
      `请先释放、解除阻塞或驳回该任务，再在 ${plainLine(checkout, 500)} 中加 --worktree 重新运行，改动会随之提交。若不需要这些改动，请在该目录之外输入此命令。`,
    ),
  );
