import { type Hint, hint, type Phrase, phrase, step, type Wording, wording } from '../../index.ts';
import type { Host } from './program.ts';

export const notInstalled = (name: string, { title, npmPackage }: Host): Wording =>
  wording(
    `${title} is not installed: there is no \`${name}\` on your PATH.`,
    `未安装 ${title}：PATH 中没有 \`${name}\`。`,
    phrase(
      `Install it with \`npm install -g ${npmPackage}\`, and sign in to it.`,
      `请用 \`npm install -g ${npmPackage}\` 安装，然后登录。`,
    ),
  );

export const badKey = (name: string, { title }: Host, cause: string): Wording =>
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

export const refused = (id: number, { title, howToAllow }: Host, calls: string[]): Hint =>
  hint(
    'May {0} use {1}? It was refused, and reported nothing. Allow that ({2}), then run {3}.',
    '是否允许 {0} 使用 {1}？它被拒绝了，且没有汇报。请先允许（{2}），然后运行 {3}。',
    title,
    calls.join(', '),
    howToAllow,
    step('task unblock', [id]),
  );

export const STARTING_AFRESH = phrase(
  'The earlier conversation could not be resumed. Starting a new one.',
  '无法继续此前的对话，将开始新的对话。',
);

export const fullCommand = (command: string): Phrase =>
  phrase(
    `If your shell cannot find \`t2a\`, it is \`${command}\`.`,
    `如果 shell 找不到 \`t2a\`，请改用 \`${command}\`。`,
  );
