import { phrase } from '../../../core/index.ts';

export const TREE = {
  title: phrase('Tree', '任务树'),
  help: phrase('Epics and their children, as a tree', '以树形查看史诗及其子任务'),
  hint: phrase('tree', '任务树'),
  inOrOut: phrase('Unfold and go in, or fold and go out', '展开并进入，或收起并退出'),
  enter: phrase('Fold or unfold it, or open the task', '收起或展开，或打开任务'),
  foldHint: phrase('fold', '收起'),
  unfoldHint: phrase('unfold', '展开'),
  markBranch: phrase('Mark it and all below it', '标记它及其下的全部任务'),
  add: phrase('New task under it or beside it', '在其下或同级新建任务'),
  more: phrase('more', '更多'),
  empty: phrase('No epics yet', '还没有史诗'),
  emptyWhy: phrase(
    'An epic groups tasks, and is done when they are. Press n to add one.',
    '史诗用来归拢任务，子任务都完成时它也随之完成。按 n 新建一个。',
  ),
};
