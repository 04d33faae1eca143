import type { HeldReason } from '../model.ts';
import { fileList } from '../text/plain.ts';

/** Why work cannot land now, through no fault of its own. */
export interface Hold {
  reason: HeldReason;
  /** What the reason is about, in no one language: ids, files, a folder, or what a program printed. */
  detail: string;
  files?: string[];
  /** The check that the work was put under, when the lander has none. */
  check?: string;
}

export const inTheWay = (files: string[]): Hold => ({ reason: 'in_the_way', detail: fileList(files), files });
