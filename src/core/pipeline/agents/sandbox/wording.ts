import { type Phrase, phrase } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';

export const INSTALL_BUBBLEWRAP = phrase(
  'To give it a sandbox, install bubblewrap and socat.',
  '如需沙箱，请安装 bubblewrap 和 socat。',
);

export const ALLOW_BUBBLEWRAP = phrase(
  'Bubblewrap is installed, but cannot start here. To give it a sandbox, let bubblewrap make user namespaces.',
  'bubblewrap 已安装，但在这里无法启动。如需沙箱，请允许 bubblewrap 创建用户命名空间。',
);

export const USE_WSL = phrase('To give it a sandbox, run t2a in WSL 2.', '如需沙箱，请在 WSL 2 中运行 t2a。');

export const ENABLE_IN_SETTINGS = phrase(
  'To give it a sandbox, set sandbox.enabled to true in your settings for it.',
  '如需沙箱，请在它的设置中把 sandbox.enabled 设为 true。',
);

export const keepsLimit = (title: string, limit: string, flags: string): Phrase =>
  phrase(
    `Your settings limit ${title} to "${plainLine(limit, 100)}", and t2a keeps to that. If it cannot work so, add \`-- ${flags}\`.`,
    `你的设置把 ${title} 限制为“${plainLine(limit, 100)}”，t2a 会遵守。如果它因此无法工作，请加上 \`-- ${flags}\`。`,
  );

export const IN_SANDBOX = phrase(
  "Your shell is in a sandbox, where the `t2a` command cannot reach the board. Use t2a's tools instead, such as `task_done` for `t2a task done`. A server that you start may be reachable only within the same command.",
  '你的 shell 位于沙箱中，`t2a` 命令在其中无法访问看板。请改用 t2a 的工具，例如用 `task_done` 代替 `t2a task done`。你启动的服务器可能只能在同一条命令中访问。',
);
