import { type Phrase, phrase } from '../../core/index.ts';

export const HEADER = {
  allProjects: phrase('all projects', '全部项目'),
  live: phrase('live', '实时'),
  stale: phrase('not live', '未同步'),
  readOnly: phrase('read-only', '只读'),
  working: (count: number): Phrase => phrase(`${count} working`, `${count} 进行中`),
  needYou: (count: number): Phrase => phrase(`${count} ${count === 1 ? 'needs' : 'need'} you`, `${count} 待你处理`),
};

export const TOO_SMALL = {
  title: phrase('Too small', '窗口太小'),
  needs: (width: number, height: number): Phrase => phrase(`Need ${width}x${height}`, `至少${width}x${height}`),
  quit: phrase('q quits', '按 q 退出'),
};
