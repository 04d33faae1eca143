import {
  hint,
  type Phrase,
  phrase,
  plainLine,
  runnablePrograms,
  step,
  type TrialFailure,
  type Wording,
  wording,
  YOUR_TEXT,
} from '../../core/index.ts';

type LineName = TrialFailure['step'];

const LINE_NAMES: Record<LineName, Phrase> = { setup: phrase('setup', '准备命令'), check: phrase('check', '检查命令') };

export const askAgents = (offered: string | undefined): Phrase =>
  offered === undefined
    ? phrase(
        'No agent that t2a knows is on your PATH. Which is to do the work?\nType the path of a program, or acp:<command> · Enter for none',
        'PATH 中没有 t2a 认识的智能体。由哪个来干活？\n请输入程序的路径或 acp:<命令> · 回车表示不使用',
      )
    : phrase(
        `Which agents are to do the work? The first works, and any others are spares.\nEnter for ${plainLine(offered)} · or type names, with commas`,
        `由哪些智能体来干活？第一个负责工作，其余的作为后备。\n回车选择 ${plainLine(offered)} · 或输入名称，用逗号分隔`,
      );

const LINE_QUESTIONS: Record<LineName, Phrase> = {
  check: phrase('Which check must all work pass?', '所有成果必须通过哪条检查命令？'),
  setup: phrase('Which setup makes a new clone ready?', '用哪条准备命令让新的克隆就绪？'),
};

export function askLine(name: LineName, offered: string | undefined): Phrase {
  const { en, zh } = LINE_QUESTIONS[name];
  return offered
    ? phrase(
        `${en}\nEnter for ${plainLine(offered)} · n for none · or type a shell line`,
        `${zh}\n回车选择 ${plainLine(offered)} · n 不使用 · 或输入一条 shell 命令`,
      )
    : phrase(
        `${en}\nThe last commit shows none. Type a shell line · Enter for none`,
        `${zh}\n最近的提交中没有找到。请输入一条 shell 命令 · 回车表示不使用`,
      );
}

export const askLanding = (pr: boolean): Phrase =>
  phrase(
    `Should finished work land on your branch, or become pull requests?\nl lands it · p opens pull requests on GitHub · Enter for ${pr ? 'p' : 'l'}`,
    `完成的成果是合入你的分支，还是成为拉取请求？\nl 合入 · p 在 GitHub 上创建拉取请求 · 回车选择 ${pr ? 'p' : 'l'}`,
  );

export const PUSH_OR_LAND = phrase(
  'Push your branch to GitHub with `git push -u`, and answer again. Or type l to land the work on this machine.',
  '请先用 `git push -u` 把你的分支推送到 GitHub，再重新回答；也可以输入 l，在本机合入成果。',
);

export const ASK_TO_TRUST = phrase(
  'Start from these settings?\ny trusts them · n replaces them with your own answers',
  '以这些设置为起点吗？\ny 信任它们 · n 用你自己的回答替换',
);

export const ASK_TO_KEEP_REVIEWING = phrase(
  'Should every result still wait for your review?\nEnter for yes · n lets the check decide',
  '每个结果是否仍需等待你验收？\n回车表示是 · n 交由检查命令决定',
);

export const TRYING = phrase('Trying a clean clone of the last commit:', '正在最近提交的全新克隆中试运行：');
export const PASSED = phrase('It passed.', '已通过。');

export const failed = ({ step: name, line, cause }: TrialFailure): Phrase =>
  phrase(
    `The ${name} \`${plainLine(line)}\` failed: ${cause}`,
    `${LINE_NAMES[name].zh} \`${plainLine(line)}\` 失败：${cause}`,
  );

export const askCorrection = (name: LineName): Phrase =>
  phrase(
    `Type a corrected ${name}.\nEnter tries again · n for none · k keeps it as it is${name === 'check' ? ' · s changes the setup' : ''}`,
    `请输入修正后的${LINE_NAMES[name].zh}。\n回车重试 · n 不使用 · k 保持原样${name === 'check' ? ' · s 修改准备命令' : ''}`,
  );

export const notSaved = (failure: TrialFailure): Wording => ({
  message: failed(failure),
  hint: hint(
    'No settings were saved. Commit a fix, or run {0} in a terminal to correct the line.',
    '未保存任何设置。请提交修复，或在终端中运行 {0} 来修正这条命令。',
    step('init'),
  ),
});

export const STOPPED = wording(
  'Stopped. No settings were saved.',
  '已停止，未保存任何设置。',
  hint('Start again with {0}.', '可用 {0} 重新开始。', step('init')),
);

export const ACCEPT_IN_TERMINAL = hint(
  'To accept or replace them, run {0} in a terminal. {1} also accepts them.',
  '要接受或替换它们，请在终端中运行 {0}；{1} 也会接受它们。',
  step('init'),
  step('run', [], { yes: true }),
);

export const needsRepository = (message: Phrase): Wording => ({
  message,
  hint: hint(
    'The board is ready. Agents need a git repository with a commit: once there is one, run {0} again.',
    '看板已就绪。智能体需要一个已有提交的 git 仓库：准备好之后请再次运行 {0}。',
    step('init'),
  ),
});

const knownAgents = runnablePrograms().map(({ name }) => name);

export const NO_AGENT = wording(
  'The board is ready, but there is no agent to run.',
  '看板已就绪，但没有可运行的智能体。',
  hint(
    `Install one of ${knownAgents.join(', ')}, and run {0} again.`,
    `请安装 ${knownAgents.join('、')} 之一，然后再次运行 {0}。`,
    step('init'),
  ),
);

export const NO_CHECK = phrase(
  'With no check, every result waits for your review before it lands.',
  '没有检查命令，因此每个结果都要等你验收后才会合入。',
);

export const WAITS_FOR_REVIEW = phrase('Every result waits for your review.', '每个结果都要等你验收。');

export const PLAN_NEXT = hint(
  'Say what you want with {0}, and then start the agents with {1}.',
  '用 {0} 说出你的目标，再用 {1} 让智能体开始工作。',
  step('plan', [YOUR_TEXT]),
  step('run'),
);
