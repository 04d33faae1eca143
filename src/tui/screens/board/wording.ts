/** What letting go of a dragged card would do. */
import { type Phrase, phrase } from '../../../core/index.ts';

export const DRAG = {
  to: (id: number, status: Phrase): Phrase => phrase(`Move #${id} to ${status.en}`, `把 #${id} 移到${status.zh}`),
  before: (id: number, status: Phrase, other: number): Phrase =>
    phrase(`Move #${id} to ${status.en}, above #${other}`, `把 #${id} 移到${status.zh}，排在 #${other} 之前`),
  after: (id: number, status: Phrase, other: number): Phrase =>
    phrase(`Move #${id} to ${status.en}, below #${other}`, `把 #${id} 移到${status.zh}，排在 #${other} 之后`),
  nowhere: (id: number): Phrase => phrase(`Drag #${id} to a status or a task`, `把 #${id} 拖到某个状态或任务上`),
};
