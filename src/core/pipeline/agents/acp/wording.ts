import type { Phrase, Wording } from '../../../base/text/phrase.ts';
import { phrase, wording } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';

export const speaksNoAcp = (command: string[], cause: string): Wording => {
  const line = plainLine(command.join(' '), 200);
  return wording(
    `\`${line}\` did not answer in version 1 of the Agent Client Protocol. No attempt was charged. ${cause}`.trim(),
    `\`${line}\` 没有以 Agent Client Protocol 第 1 版应答，未计入尝试次数。${cause}`,
    phrase(
      'Give the arguments that make it speak the protocol, as in "acp:goose acp" or "acp:gemini --acp".',
      '请给出让它使用该协议的参数，例如 "acp:goose acp" 或 "acp:gemini --acp"。',
    ),
  );
};

export const READS_NO_ANSWERS = phrase(
  'The agent kept sending requests without reading the answers.',
  '智能体不断发送请求，却不读取应答。',
);

export const CUT_OFF = phrase('The agent exited in the middle of its turn.', '智能体在这一轮中途退出了。');

export const CANNOT_RESUME = phrase('The agent cannot resume a conversation.', '该智能体无法继续此前的对话。');

export const stoppedEarly = (reason: string): Phrase =>
  phrase(`The agent stopped early (${reason}).`, `智能体提前停止了（${reason}）。`);

export const heldByAsking = (title: string): Phrase =>
  phrase(
    `t2a gives ${title} no sandbox, and judges only the calls for which it asks permission. In its own settings, have it ask, or turn on its sandbox.`,
    `t2a 不为 ${title} 提供沙箱，只判断它请求授权的调用。请在它自己的设置中让它先询问，或开启它的沙箱。`,
  );

export const IN_OWN_SETTINGS = phrase('in its own settings', '在它自己的设置中');
