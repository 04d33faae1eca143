import type { Wording } from '../base/text/phrase.ts';
import { phrase, wording } from '../base/text/phrase.ts';
import { plainLine, shellWord } from '../base/text/plain.ts';

export function gitMissing(cause: string): Wording {
  return wording(
    `Could not start git: ${cause}`,
    `无法启动 git：${cause}`,
    phrase('Install git, and check that it is on PATH.', '请安装 git，并确认它在 PATH 中。'),
  );
}

export function gitFailed(folder: string, said: string): Wording {
  const status = `git -C ${shellWord(folder)} status`;
  return wording(
    `git failed in ${folder}: ${plainLine(said)}`,
    `git 在 ${folder} 中出错：${plainLine(said)}`,
    phrase(`No files were removed. Look with \`${status}\`.`, `没有删除任何文件。可用 \`${status}\` 查看。`),
  );
}

export const diskFull = (folder: string, said: string): Wording =>
  wording(
    `git could not write in ${folder}: ${plainLine(said, 300)}`,
    `git 无法写入 ${folder}：${plainLine(said, 300)}`,
    phrase(
      'Free some disk space, and run the command again. No work is lost.',
      '请释放磁盘空间后重新运行。改动不会丢失。',
    ),
  );
