import { type Phrase, phrase } from '../../base/text/phrase.ts';
export const claimedOnTheSide = (id: number): string => `the command for #${id} claimed this too, and has ended`;

export const outputDropped = (bytes: number): Phrase =>
  phrase(`${bytes} bytes of output were dropped here`, `此处丢弃了 ${bytes} 字节的输出`);
