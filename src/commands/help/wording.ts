/** The words around a command's own help, whose Chinese is in chinese/. */
import { type Phrase, phrase } from '../../core/index.ts';
import type { HelpGroup } from '../registry.ts';

export const GROUP_HEADINGS: Record<HelpGroup, Phrase> = {
  watch: phrase('Watch', '查看'),
  plan: phrase('Plan', '规划'),
  run: phrase('Run and land', '运行与合入'),
  work: phrase('Work', '做任务'),
  steer: phrase('Steer', '掌控进度'),
  organise: phrase('Organise', '整理'),
  connect: phrase('Connect agents', '接入智能体'),
  maintain: phrase('Maintain', '维护'),
};

export const USAGE = phrase('Usage', '用法');
export const FLAGS = phrase('Flags', '选项');
export const EXAMPLES = phrase('Examples', '示例');
export const ANY_FLAGS = phrase('[flags]', '[选项]');
export const READS_STDIN = phrase('For long text, - alone reads stdin.', '长文本可以只写 -，从标准输入读取。');

const GLOBAL_FLAGS = '--json --project <name> --agent <name> --db <file> --remote <host>';
export const EVERYWHERE = phrase(`Everywhere: ${GLOBAL_FLAGS}`, `通用选项：${GLOBAL_FLAGS}`);

export const alsoCalled = (aliases: readonly string[]): Phrase =>
  phrase(`also: ${aliases.join(', ')}`, `别名：${aliases.join('、')}`);

export const tagline = (name: string): Phrase =>
  phrase(`${name}: one task board for people and AI agents`, `${name}：人和 AI 智能体共用的任务看板`);

export const THREE_COMMANDS: [command: string, purpose: Phrase][] = [
  [
    't2a init',
    phrase('Choose your agents, and the check that their work must pass', '选择智能体，以及其成果必须通过的检查'),
  ],
  ['t2a plan "…"', phrase('Turn what you want into tasks', '把你的目标变成任务')],
  ['t2a run', phrase('Have the agents do them, and land what passes', '让智能体完成任务，并合入通过检查的成果')],
];

export const FIRST_STEPS = phrase(
  'Try `t2a demo`. `t2a help <command>` explains a command, with examples.',
  '试试 `t2a demo`。用 `t2a help <命令>` 查看命令的说明和示例。',
);

export const nameOne = (path: string): Phrase =>
  phrase(`For flags and examples, name one: \`t2a help ${path}\``, `要看选项和示例，请指定命令：\`t2a help ${path}\``);
