import {
  type Chosen,
  hint,
  type Phrase,
  phrase,
  step,
  type Violation,
  type Wording,
  wording,
} from '../../core/index.ts';

export const LEVELS = { ok: phrase('ok', '正常'), warn: phrase('warn', '警告'), fail: phrase('FAIL', '失败') };

/** The checks' names for people, keyed by their names in the JSON answer. */
export const CHECK_NAMES = {
  node: phrase('node', 'Node'),
  sqlite: phrase('sqlite', 'SQLite'),
  bundles: phrase('bundles', '程序文件'),
  config: phrase('config', '配置'),
  database: phrase('database', '数据库'),
  folder: phrase('folder', '文件夹'),
  permissions: phrase('permissions', '权限'),
  invariants: phrase('invariants', '完整性'),
  size: phrase('size', '大小'),
  project: phrase('project', '项目'),
  git: phrase('git', 'git'),
  caller: phrase('caller', '调用方'),
  terminal: phrase('terminal', '终端'),
};
export type CheckName = keyof typeof CHECK_NAMES;

const SOURCES: Record<string, Phrase> = {
  default: phrase('the default', '默认值'),
  original: phrase(
    "TaskToAgent's database, since ~/.t2a has none",
    '沿用 TaskToAgent 的数据库，因为 ~/.t2a 中没有数据库',
  ),
  host: phrase('from the agent host around this shell', '来自运行此 shell 的智能体宿主'),
  terminal: phrase('the person at this terminal', '此终端前的用户'),
};

export const because = ({ value, source }: Chosen): Phrase => {
  const why = Object.hasOwn(SOURCES, source) ? SOURCES[source] : undefined;
  return phrase(`${value} (${why?.en ?? `from ${source}`})`, `${value}（${why?.zh ?? `来自 ${source}`}）`);
};

export const same = (text: string): Phrase => phrase(text, text);

export const notCreated = (what: Phrase): Phrase => phrase(`${what.en}, not created yet`, `${what.zh}，尚未创建`);

export const SOUND = phrase('the file is intact, and every invariant holds', '文件完好，所有不变量均成立');
export const LITTLE_TO_PRUNE = phrase('little or nothing to prune', '没有多少可清理的内容');
export const GIT_AGREES = phrase('the board and this repository agree', '看板与本仓库一致');
export const NOT_CHECKED = phrase('not checked, because the database did not open', '数据库未能打开，因此未检查');
export const NO_PROJECT = phrase(
  'none yet: the first `t2a task add` creates one',
  '暂无：首次执行 `t2a task add` 时会自动创建',
);
export const NOT_A_TERMINAL = phrase(
  'stdout is not a terminal, so `t2a board` prints one frame',
  '标准输出不是终端，`t2a board` 只会打印一帧',
);
export const ALL_BUNDLES = phrase('the board and the MCP server are built', '看板和 MCP 服务器均已构建');

export const violated = (violations: Violation[]): Wording =>
  wording(
    violations.map(({ fault, examples }) => `${fault.en} (${examples.join(', ')})`).join('; '),
    violations.map(({ fault, examples }) => `${fault.zh}（${examples.join('、')}）`).join('；'),
    hint(
      'Save a copy with {0} before changing anything.',
      '在做任何更改之前，请先用 {0} 保存一份副本。',
      step('db backup'),
    ),
  );

export const missingBundles = (names: string[], folder: string): Wording =>
  wording(
    `missing from ${folder}: ${names.join(', ')}`,
    `${folder} 中缺少：${names.join('、')}`,
    phrase(
      'Run `npm run build` in a checkout, or install t2a again.',
      '请在源码目录中运行 `npm run build`，或重新安装 t2a。',
    ),
  );

export const SHARED_NAME = phrase(
  'Agents that run at once need different names: set T2A_AGENT for each, or always pass --claim.',
  '同时运行的智能体需要不同的名字：请分别设置 T2A_AGENT，或始终传入 --claim。',
);

export const POOR_TERMINAL = phrase(
  'The board needs at least 30×10, and a TERM other than dumb.',
  '看板至少需要 30×10 的窗口，且 TERM 不能是 dumb。',
);

export const unhealthy = (failed: { name: CheckName; hint?: string }[]): Wording => {
  const names = failed.map(({ name }) => name).join(', ');
  const namesZh = failed.map(({ name }) => CHECK_NAMES[name].zh).join('、');
  const hint = failed.find((check) => check.hint)?.hint;
  return wording(`Failed checks: ${names}.`, `未通过的检查：${namesZh}。`, hint ? same(hint) : undefined);
};

export const LOCAL_FOLDER = phrase('no sign of a network or synced folder', '未发现网络文件夹或同步文件夹的迹象');
export const PRIVATE = phrase('other users cannot read or replace the database', '其他用户无法读取或替换数据库');
export const checkedInCopy = (what: Phrase): Phrase =>
  phrase(
    `${what.en}, a backup or an older format: checked in a copy, and left as it is`,
    `${what.zh}，是备份或旧格式：已在副本中检查，原文件未改动`,
  );
