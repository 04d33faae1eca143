/** What `--remote` says when a command cannot be sent, or its link fails. */
import { hint, type Phrase, phrase, shellWord, step, type Wording, wording } from '../../../core/index.ts';

const inBrackets = (said: string): Phrase => (said ? phrase(` (${said})`, `（${said}）`) : phrase('', ''));

export const badHost = (host: string): Wording =>
  wording(
    `"${host}" is not an ssh host.`,
    `“${host}”不是有效的 ssh 主机。`,
    phrase(
      'Give host, user@host or a name from your ssh config. Options for ssh belong in that config.',
      '请填写 host、user@host 或 ssh 配置中的名称；ssh 的选项请写在该配置里。',
    ),
  );

export const refused = (path: string, host: string): Wording =>
  wording(
    `\`t2a ${path}\` changes the machine that it is typed on, so it cannot be sent to ${host}.`,
    `\`t2a ${path}\` 只作用于输入它的机器，不能发往 ${host}。`,
    phrase(
      `Log in to ${host} and run it there, or leave out --remote and T2A_REMOTE to run it here.`,
      `请登录 ${host} 后运行；若要在本机运行，请去掉 --remote 和 T2A_REMOTE。`,
    ),
  );

export const noSsh = (program: string, cause: string): Wording =>
  wording(
    `Could not start ${program} (${cause}). Nothing was run.`,
    `无法启动 ${program}（${cause}）。命令未执行。`,
    phrase('Install OpenSSH, or set T2A_SSH to its path.', '请安装 OpenSSH，或将 T2A_SSH 设为它的路径。'),
  );

export const unreachable = (host: string, said: string): Wording =>
  wording(
    `Could not reach t2a on ${host}${inBrackets(said).en}. Nothing was run.`,
    `无法连接 ${host} 上的 t2a${inBrackets(said).zh}。命令未执行。`,
    phrase(
      `Check that \`ssh ${shellWord(host)} t2a --version\` works without asking anything.`,
      `请确认 \`ssh ${shellWord(host)} t2a --version\` 无需任何输入即可运行。`,
    ),
  );

export const notInstalled = (host: string, said: string): Wording =>
  wording(
    `t2a, or the Node that it needs, was not found on ${host}${inBrackets(said).en}. Nothing was run.`,
    `在 ${host} 上找不到 t2a 或它所需的 Node${inBrackets(said).zh}。命令未执行。`,
    phrase(
      'Install it there, or say how to start it: T2A_REMOTE_COMMAND="/path/to/node /path/to/bin/t2a"',
      '请在该主机上安装，或指明启动方式：T2A_REMOTE_COMMAND="/path/to/node /path/to/bin/t2a"',
    ),
  );

const UPDATE_T2A = phrase(
  'Update t2a, so that both machines have the same version.',
  '请更新 t2a，使两台机器上的版本相同。',
);

export const otherVersion = (host: string): Wording =>
  wording(
    `The t2a on ${host} is of a version that this one cannot talk to. Nothing was run.`,
    `${host} 上的 t2a 与本机版本不兼容。命令未执行。`,
    UPDATE_T2A,
  );

export const otherRelease = (boardVersion: string): Wording =>
  wording(
    `The board's machine has t2a ${boardVersion}, and running or landing tasks needs the same version here.`,
    `看板所在机器上的 t2a 版本为 ${boardVersion}，运行或合入任务需要本机使用相同的版本。`,
    UPDATE_T2A,
  );

export const dropped = (host: string, said: string): Wording =>
  wording(
    `The link to ${host} dropped${inBrackets(said).en}. The command may have run.`,
    `与 ${host} 的连接已中断${inBrackets(said).zh}。命令可能已经执行。`,
    hint(
      'Before repeating it, see what happened with {0}.',
      '重试之前，请先用 {0} 查看结果。',
      step('events', [], { remote: host }),
    ),
  );

export const noSuchFile = (file: string): Wording =>
  wording(
    `There is no file ${file} on this machine.`,
    `本机上没有文件 ${file}。`,
    phrase('With --remote, the file is read here and sent over.', '使用 --remote 时，文件从本机读取后发送。'),
  );

export const notOneFile = (file: string, host: string): Wording =>
  wording(
    `${file} is a folder, and only one file can be sent.`,
    `${file} 是文件夹，而一次只能发送一个文件。`,
    phrase(
      `Name the file inside it, or copy the folder to ${host} and run the command there.`,
      `请指定其中的文件，或把文件夹复制到 ${host} 后在那里运行。`,
    ),
  );
