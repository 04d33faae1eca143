import type { Hint } from '../../base/text/hint.ts';
import { hint, step } from '../../base/text/hint.ts';
import type { Phrase, Wording } from '../../base/text/phrase.ts';
import { phrase, wording } from '../../base/text/phrase.ts';
import { plainLine } from '../../base/text/plain.ts';
import { span } from '../../base/text/time.ts';
import type { HowToRead, RunnableProgram } from './program.ts';

type Named = Pick<RunnableProgram, 'name' | 'title'>;

export const notInstalled = ({ name, title, run: { npmPackage } }: RunnableProgram): Wording =>
  wording(
    `${title} is not installed: there is no \`${name}\` on your PATH.`,
    `未安装 ${title}：PATH 中没有 \`${name}\`。`,
    phrase(
      `Install it with \`npm install -g ${npmPackage}\`, and sign in to it.`,
      `请用 \`npm install -g ${npmPackage}\` 安装，然后登录。`,
    ),
  );

export const unknownAgent = (flag: string, name: string, known: string[]): Wording =>
  wording(
    `${flag} does not know the agent "${plainLine(name, 100)}".`,
    `${flag} 不认识智能体“${plainLine(name, 100)}”。`,
    phrase(
      `Give one of ${known.join(', ')}, or the path of your own program, such as ./agent.sh. A model follows a colon, as in codex:gpt-5, and so does a command that speaks ACP, as in "acp:goose acp".`,
      `请使用 ${known.join('、')} 之一，或你自己的程序的路径，例如 ./agent.sh。模型写在冒号之后，如 codex:gpt-5；支持 ACP 的命令也是如此，如 "acp:goose acp"。`,
    ),
  );

export const modelTwice = (name: string): Wording =>
  wording(
    `"${plainLine(name, 100)}" names a model, and so do the arguments after --.`,
    `“${plainLine(name, 100)}”已指定模型，-- 之后的参数又指定了一次。`,
    phrase('Give the model in one place only.', '请只在一处指定模型。'),
  );

export const argumentsForSeveral = (flag: string): Wording =>
  wording(
    `${flag} lists different programs, and the arguments after -- cannot suit them all.`,
    `${flag} 列出了不同的程序，-- 之后的参数无法同时适用于它们。`,
    phrase(
      "Give a model after a colon, as in codex:gpt-5, and put other options in that program's own settings.",
      '请把模型写在冒号之后，如 codex:gpt-5，其他选项请写入该程序自己的设置。',
    ),
  );

export const notAProgram = (file: string): Wording =>
  wording(
    `There is no program at ${plainLine(file, 300)}.`,
    `${plainLine(file, 300)} 不是可执行的程序。`,
    phrase(
      'Check the path, which takes no arguments, and that the file is executable.',
      '请检查路径（不能带参数），并确认文件可执行。',
    ),
  );

export const badKey = ({ name, title }: Named, cause: string): Wording =>
  wording(
    `${title} could not sign in, so no attempt was charged: ${cause}`,
    `${title} 无法登录，未计入尝试次数：${cause}`,
    phrase(`Mend its API key, or start \`${name}\` and sign in.`, `请更正它的 API 密钥，或启动 \`${name}\` 并登录。`),
  );

export const GEMINI_NEEDS_TRUST = wording(
  'Gemini CLI does not trust this folder. No attempt was charged.',
  'Gemini CLI 不信任此目录，未计入尝试次数。',
  phrase(
    'Start `gemini` here once, and choose to trust the folder.',
    '请在此目录启动一次 `gemini`，并选择信任该目录。',
  ),
);

export const CODEX_NEEDS_GIT = wording(
  'Codex does not trust a folder outside a git repository. No attempt was charged.',
  'Codex 不信任 git 仓库之外的目录，未计入尝试次数。',
  phrase(
    'Run `git init` here, or add `-- --skip-git-repo-check`.',
    '请在此运行 `git init`，或加上 `-- --skip-git-repo-check`。',
  ),
);

export const OPENCODE_SETTINGS_UNREADABLE = wording(
  "OPENCODE_CONFIG_CONTENT is not plain JSON, so t2a's server cannot be added to it. No attempt was charged.",
  'OPENCODE_CONFIG_CONTENT 不是纯 JSON，无法加入 t2a 的服务器，未计入尝试次数。',
  phrase('Mend it, or move its settings to opencode.json.', '请更正它，或把其中的设置移到 opencode.json。'),
);

export const OPENCODE_SETTINGS_UNKNOWN = wording(
  'opencode would not show its settings, so t2a cannot tell which commands you allow it. No attempt was charged.',
  'opencode 未能显示其设置，t2a 无法得知你允许它运行哪些命令，未计入尝试次数。',
  phrase('Run `opencode debug config` to see why.', '请运行 `opencode debug config` 查看原因。'),
);

export const GEMINI_SANDBOX = phrase(
  'Unless its settings turn a sandbox on already, install Docker or Podman and add `-- --sandbox`.',
  '如果它的设置尚未启用沙箱，请安装 Docker 或 Podman，并加上 `-- --sandbox`。',
);

export const HOW_TO_ALLOW = {
  claude: phrase(
    '-- --allowedTools "Bash(make:*)", or for its sandbox -- --add-dir <folder> or -- --settings <JSON>',
    '-- --allowedTools "Bash(make:*)"；若是沙箱所致，用 -- --add-dir <目录> 或 -- --settings <JSON>',
  ),
  codex: phrase(
    '-- --add-dir <folder>, -- -c <setting> or -- --approve-for-me',
    '-- --add-dir <目录>、-- -c <设置> 或 -- --approve-for-me',
  ),
};

export const refused = (
  id: number | null,
  { title, run: { howToAllow } }: Named & { run: HowToRead },
  calls: string[],
): Hint =>
  hint(
    'May {0} use {1}? It was refused, and reported nothing. Allow that ({2}), then run {3}.',
    '是否允许 {0} 使用 {1}？它被拒绝了，且没有汇报。请先允许（{2}），然后运行 {3}。',
    title,
    calls.join(', '),
    howToAllow,
    id === null ? step('plan') : step('task unblock', [id]),
  );

/** `remedy` says how to get a sandbox, if the program has one. */
export const noSandbox = (title: string, remedy?: Phrase): Phrase =>
  phrase(
    `${title} has no sandbox here, so it may only read, edit its own folder, use git and run the project's own scripts. Those scripts run with your rights. ${remedy?.en ?? 'To confine them, run t2a in a container.'}`,
    `${title} 在这里没有沙箱，因此只能读取、修改自己的目录、使用 git 和运行项目自己的脚本。这些脚本以你的权限运行。${remedy?.zh ?? '如需隔离，请在容器中运行 t2a。'}`,
  );

export const STARTING_AFRESH = phrase(
  'The earlier conversation could not be resumed. Starting a new one.',
  '无法继续此前的对话，将开始新的对话。',
);

export const NEVER_REPORTED = phrase('The agent never reported that it had finished.', '智能体始终没有汇报已完成。');

export const leftUnticked = (count: number): Phrase =>
  phrase(`The agent left ${count} of the task's criteria unticked.`, `智能体有 ${count} 项验收标准未勾选。`);

export const GAVE_UP = phrase(
  'The agent was refused a permission, and says that it could not finish.',
  '智能体的权限请求被拒绝，且它表示未能完成。',
);

export const editedCheckout = (files: string[]): Phrase => {
  const names = plainLine(files.join(', '), 200);
  return phrase(
    `The agent edited your checkout, outside its own folder: ${names}. That is not in its patch.`,
    `智能体修改了你的检出目录（在它自己的目录之外）：${names}。这些改动不在它的补丁中。`,
  );
};

export const REMINDING = phrase('Reminding the agent to finish its report.', '正在提醒智能体完成汇报。');

export const reminder = (id: number, hasReported: boolean, unticked: number[]): Phrase => {
  const open = unticked.length > 0 ? unticked.join(', ') : '';
  return phrase(
    [
      `# Reminder about task #${id}\n`,
      !hasReported && 'You ended without a report.',
      open &&
        `These checklist items are not ticked: ${open}. Finish each one that you can, and tick only those that are met.`,
      'This is your last turn.\n',
    ]
      .filter(Boolean)
      .join('\n'),
    [
      `# 关于任务 #${id} 的提醒\n`,
      !hasReported && '你结束时没有汇报。',
      open && `以下清单项尚未勾选：${open}。请完成其中能完成的，并且只勾选确已达成的。`,
      '这是你的最后一轮。\n',
    ]
      .filter(Boolean)
      .join('\n'),
  );
};

export const cannotStart = (program: string, cause: string): Wording =>
  wording(
    `Could not start ${plainLine(program, 200)} (${cause}). No attempt was charged.`,
    `无法启动 ${plainLine(program, 200)}（${cause}），未计入尝试次数。`,
    phrase(
      'Check its name and your PATH. No shell is used, so give the program and each argument as separate words.',
      '请检查名称和 PATH。命令不经过 shell，程序和各个参数需分开书写。',
    ),
  );

export const promptTooLarge = (id: number | null, bytes: number): Wording =>
  wording(
    id === null
      ? `The brief (${bytes} bytes) is too large for an argument.`
      : `The brief of #${id} (${bytes} bytes) is too large for an argument. No attempt was charged.`,
    id === null
      ? `说明（${bytes} 字节）过长，无法作为参数传入。`
      : `#${id} 的任务说明（${bytes} 字节）过长，无法作为参数传入，未计入尝试次数。`,
    phrase('Leave out {prompt}, and the brief goes to stdin.', '去掉 {prompt}，任务说明就会从标准输入传入。'),
  );

export const PROMPT = {
  opening: (id: number): Phrase =>
    phrase(
      `# Task #${id}\n\nDo this one task. Nobody is watching, so do not wait for an answer. Fenced blocks hold text from the task board.`,
      `# 任务 #${id}\n\n请完成这一个任务。当前无人值守，不要等待回复。围栏代码块中是来自任务看板的文本。`,
    ),
  messages: phrase('Messages for you, oldest first: follow them', '给你的消息（从早到晚），请照办'),
  title: phrase('Title', '标题'),
  content: phrase('Description', '描述'),
  project: phrase('Project and labels', '项目与标签'),
  ancestor: (id: number): Phrase =>
    phrase(
      `This task is part of #${id}: follow its rules, and leave its other parts alone`,
      `本任务是 #${id} 的一部分：请遵守其中的规则，不要处理它的其他部分`,
    ),
  children: phrase('The parts of this task, for you to put together', '本任务的各个部分，由你整合'),
  prerequisite: (id: number): Phrase => phrase(`Prerequisite #${id}, and its result`, `前置任务 #${id} 及其结果`),
  dependents: phrase('Tasks that will build on this one', '依赖本任务的后续任务'),
  result: phrase('Result of an earlier attempt', '此前尝试的结果'),
  log: phrase('Log, oldest first, with any earlier errors and answers', '日志（从早到晚，含此前的错误和答复）'),
  olderLog: (id: number): Phrase =>
    phrase(`Older lines: \`t2a task logs ${id}\`.`, `更早的日志：\`t2a task logs ${id}\`。`),
  warnings: phrase('About this worktree', '关于这个工作树'),
  conflict: (source: string): Phrase =>
    phrase(
      `## Resolve a merge conflict first\n\nYour folder is in the middle of a merge of ${source}. Edit the files below so that both sides' work survives and no conflict marker is left. Do not abort the merge. You need not commit it.`,
      `## 请先解决合并冲突\n\n当前目录正在合并 ${source}。请修改下列文件，保留双方的改动，并删除所有冲突标记。不要中止合并，也不必提交。`,
    ),
  prerequisitesConflict: phrase(
    "## Resolve a conflict first\n\nThe work that this task builds on conflicts with itself or with the target. Edit the files below so that all sides' work survives and no conflict marker is left.",
    '## 请先解决冲突\n\n本任务所依赖的改动彼此冲突，或与目标分支冲突。请修改下列文件，保留各方的改动，并删除所有冲突标记。',
  ),
  folder: (isSetUp: boolean): Phrase =>
    phrase(
      `## Your folder\n\nThis folder is a clone that is yours alone${isSetUp ? ', and its dependencies are installed' : ''}. You need not commit, and cannot push: all that you change here lands as one commit. Your result becomes its message, so describe the whole task, earlier attempts included. Give that commit's subject, in the style of \`git log\`, with \`--subject\` when you report. A server that you start should listen on \`$PORT\`.`,
      `## 你的目录\n\n当前目录是只属于你的克隆${isSetUp ? '，依赖已安装' : ''}。你不必提交，也无法推送：这里的全部改动会作为一个提交合入。你汇报的结果会成为提交说明，所以请描述整个任务，包括此前的尝试。汇报时请用 \`--subject\` 给出该提交的标题，风格与 \`git log\` 一致。如需启动服务器，请监听 \`$PORT\`。`,
    ),
  conflictFiles: phrase('Files in conflict', '有冲突的文件'),
  otherSide: (id: number): Phrase =>
    phrase(`Task #${id}, on the other side, and its result`, `冲突另一方的任务 #${id} 及其结果`),
  tests: phrase(
    '## Tests\n\nWork that skips, removes or weakens a test, or changes the check, is noticed and held for review. If a test is wrong and the task does not ask you to change it, you may block the task and say why.',
    '## 测试\n\n跳过、删除或削弱测试，以及修改检查本身，都会被发现并送交审核。如果某个测试本身有误，而任务没有要求你修改它，你可以阻塞任务并说明原因。',
  ),
  check: phrase('This check must pass after you exit', '你退出后必须通过的检查'),
  report: (id: number): Phrase =>
    phrase(
      `## How to report

The task is claimed for you, and its lease is kept. Run one of these, or the t2a tool of the same name, then exit. Take no other task.

- Finished: \`t2a task done ${id} --result "what you did, and where"\`
- You need a person's answer or permission: \`t2a task block ${id} --reason "your question"\`
- You tried and could not: \`t2a task fail ${id} --error "why"\`

Note progress with \`t2a task log ${id} "…"\`. If the description has a checklist, tick each item as you finish it: \`t2a task check ${id} <n>\`. Add follow-up work as a task instead of doing it now: \`t2a task add "title" --on ${id}\`. It waits as an idea until a person takes it up.

If you cannot run t2a, end your output with a summary.`,
      `## 如何汇报

任务已为你领取，租约会自动续期。请运行以下命令之一（或同名的 t2a 工具），然后退出。不要领取其他任务。

- 已完成：\`t2a task done ${id} --result "做了什么，在哪里"\`
- 需要人来答复或授权：\`t2a task block ${id} --reason "你的问题"\`
- 尝试后未能完成：\`t2a task fail ${id} --error "原因"\`

可用 \`t2a task log ${id} "…"\` 记录进展。如果描述中有清单，每完成一项就勾选：\`t2a task check ${id} <n>\`。后续工作请添加为任务，不要现在做：\`t2a task add "标题" --on ${id}\`。它会作为想法等待，直到有人采纳。

如果无法运行 t2a，请在输出末尾给出总结。`,
    ),
};

export const codexMustWrite = (folder: string): Phrase =>
  phrase(
    `For t2a commands in Codex's sandbox, make ${folder} writable: add it to writable_roots under [sandbox_workspace_write].`,
    `要在 Codex 沙箱中运行 t2a 命令，${folder} 必须可写：请将它加入 [sandbox_workspace_write] 下的 writable_roots。`,
  );

export const codexCanWrite = (folder: string): Phrase =>
  phrase(
    `Codex's sandbox must be able to write ${folder}. It is in this workspace; from another worktree, add it to writable_roots under [sandbox_workspace_write].`,
    `Codex 沙箱必须能写入 ${folder}。它位于当前工作区内；在其他工作树中，请将它加入 [sandbox_workspace_write] 下的 writable_roots。`,
  );

export const CODEX_TRUST = phrase(
  'Codex reads .codex/config.toml only once you trust the project, and in a worktree only if it is committed.',
  '只有在你信任该项目后，Codex 才会读取 .codex/config.toml；在工作树中，该文件还必须已提交。',
);

export const CODEX_HOOKS_TRUST = phrase(
  'Codex skips the hooks, without a word, until you trust them: open /hooks in Codex.',
  '在你信任这些钩子之前，Codex 会静默跳过它们：请在 Codex 中打开 /hooks。',
);

export const CLAUDE_TRUST = phrase(
  'Claude Code will ask you to trust this folder and the t2a server. Until you have, or in a worktree that lacks .claude/settings.json, a headless run needs --allowedTools mcp__t2a.',
  'Claude Code 会请你信任此文件夹和 t2a 服务器。在此之前，或在没有 .claude/settings.json 的工作树中，无界面运行需要加上 --allowedTools mcp__t2a。',
);

export const GEMINI_TRUST = phrase(
  'Gemini CLI loads the server and hooks only in a folder that you trust, and headless it exits 55 elsewhere. Start gemini here once, and trust the folder.',
  'Gemini CLI 只在你信任的文件夹中加载服务器和钩子，在其他位置无界面运行会以 55 退出。请先在此处启动一次 gemini 并信任该文件夹。',
);

export const wasSilent = (ms: number): Phrase =>
  phrase(
    `You showed no sign of life for ${span(ms).en}, so you were stopped and started again. Your work is kept. Carry on, and do not wait on a command that never ends.`,
    `你已有 ${span(ms).zh}没有任何动静，因此被停止并重新启动。已有的改动都还在。请继续，不要等待永不结束的命令。`,
  );

export const keyIsBilled = (title: string, variable: string): Phrase =>
  phrase(
    `${variable} is set, so ${title} can bill that API key for each run. To use a subscription instead, unset it.`,
    `已设置 ${variable}，因此 ${title} 的每次运行都可能计入该 API 密钥的账单。如需改用订阅，请取消该变量。`,
  );
