/** What `init` and `setup` say. */
import { type FileChange, hint, type Phrase, phrase, step, type Wording, wording } from '../../core/index.ts';
import type { Keys } from './host.ts';

const DONE = {
  created: phrase('Created', '已创建'),
  updated: phrase('Updated', '已更新'),
  unchanged: phrase('Unchanged:', '无需更改'),
};
const PLANNED = { ...DONE, created: phrase('Would create', '将创建'), updated: phrase('Would update', '将更新') };

export function fileChanged({ path, change }: FileChange, dryRun: boolean): Phrase {
  const { en, zh } = (dryRun ? PLANNED : DONE)[change];
  return phrase(`${en} ${path}`, `${zh} ${path}`);
}

export const database = (path: string): Phrase => phrase(`Database: ${path}`, `数据库：${path}`);
export const project = (name: string | null): Phrase =>
  phrase(`Project: ${name ?? 'none yet'}`, `项目：${name ?? '暂无'}`);

export const tasksStay = (path: string): Phrase =>
  phrase(`Any tasks in ${path} stay there; --db reaches them.`, `${path} 中已有的任务仍留在原处，可通过 --db 访问。`);

export const overriddenBy = (source: string): Phrase =>
  phrase(
    `Warning: ${source} names another board, and wins where it applies. Change or remove it.`,
    `警告：${source} 指向另一个看板，且在其生效之处优先。请修改或移除它。`,
  );

export const AFTER_INIT = hint(
  'Connect an agent with {0} (or codex, cursor, gemini, opencode, vscode). Repeat it for hosts already set up.\nFor unattended work, run {1} in a terminal, or add --yes.',
  '可用 {0}（或 codex、cursor、gemini、opencode、vscode）接入智能体；已接入的宿主也请重新运行一次。\n要让智能体无人值守地工作，请在终端中运行 {1}，或加上 --yes。',
  step('setup', ['claude']),
  step('init'),
);

export const answered = (tools: number): Phrase =>
  phrase(`Handshake: the server answered, with ${tools} tools`, `握手：服务器已响应，提供 ${tools} 个工具`);

export const NOT_TIED = phrase(
  'The host will follow the default project. To give this repository its own, run `t2a init`, then this again.',
  '宿主将跟随默认项目。若要让此仓库使用自己的项目，请先运行 `t2a init`，再重新运行本命令。',
);

export const AFTER_DRY_RUN = phrase(
  'Nothing was written. Repeat without --dry-run.',
  '未写入任何内容。去掉 --dry-run 后重新运行即可。',
);

export const afterSetup = (host: string, config: string): Phrase =>
  phrase(
    `Restart ${host}, and approve the t2a server if it asks. The paths in ${config} suit this machine only.`,
    `请重启 ${host}，如有提示请允许 t2a 服务器。${config} 中的路径仅适用于本机。`,
  );

export const NOT_OUR_PLUGIN = phrase(
  't2a did not write it. Rename it, or pass --no-hooks.',
  '它不是 t2a 写入的。请将其重命名，或加上 --no-hooks。',
);

export const notAList = (keys: Keys): Phrase =>
  phrase(`"${keys.join('.')}" must be a list.`, `"${keys.join('.')}" 必须是列表。`);

export const wouldExpand = (host: string, value: string): Wording =>
  wording(
    `${host} would take part of "${value}" for a variable. Nothing was written.`,
    `${host} 会把“${value}”的一部分当作变量，未写入任何内容。`,
    phrase('Use a path or name without "$".', '请改用不含“$”的路径或名称。'),
  );

export const noHandshake = (cause: string): Wording =>
  wording(
    `The server did not work as the host would start it, so nothing was written: ${cause}`,
    `按宿主的方式启动时服务器无法工作，因此未写入任何内容：${cause}`,
    hint(
      "Run {0}, and check any flags that you added to the host's t2a entry.",
      '请运行 {0}，并检查你在宿主的 t2a 条目中添加的参数。',
      step('doctor'),
    ),
  );

export const unparsable = (where: string): Phrase =>
  phrase(`there is a syntax error at ${where}`, `存在语法错误，位置 ${where}`);

export const notATable = (keys: Keys): Phrase =>
  keys.length
    ? phrase(`"${keys.join('.')}" must hold keys and values.`, `"${keys.join('.')}" 必须由键和值组成。`)
    : phrase('it must hold one JSON object.', '文件内容必须是一个 JSON 对象。');

export const cannotEdit = (keys: Keys): Phrase =>
  phrase(
    `"${keys.join('.')}" cannot be set without changing something else. Remove any repeated key, or the t2a entry.`,
    `无法在不影响其他内容的情况下设置 "${keys.join('.')}"。请删除重复的键，或删除 t2a 条目。`,
  );

export const ENTRY_IS_REMOTE = phrase(
  'its t2a entry leads to another machine. Remove or rename that entry to use this board.',
  '其中的 t2a 条目指向另一台机器。若要使用本看板，请删除或重命名该条目。',
);

export const brokenMarkers = (begin: string, end: string): Phrase =>
  phrase(
    `it must have one ${begin} line and then one ${end} line, or neither.`,
    `必须先有一行 ${begin}、再有一行 ${end}，或两者都没有。`,
  );
