import { phrase } from './phrase.ts';

export const REPORT = {
  title: phrase('task report', '任务报告'),
  deliverables: phrase('deliverables', '交付成果'),
  noProject: phrase('No project', '没有项目'),
  written: phrase('Written', '生成时间'),
  status: phrase('Status', '状态'),
  tasks: phrase('Tasks', '任务数'),
  code: phrase('Code', '代码'),
  priority: phrase('Priority', '优先级'),
  assignee: phrase('Assignee', '负责人'),
  labels: phrase('Labels', '标签'),
  dependsOn: phrase('Depends on', '前置任务'),
  attempts: phrase('Failed attempts', '失败次数'),
  finished: phrase('Finished', '完成时间'),
  content: phrase('Content', '内容'),
  result: phrase('Result', '结果'),
  lastError: phrase('Last error', '最近错误'),
  question: phrase('Blocked on', '阻塞原因'),
  log: phrase('Log', '日志'),
  nothing: phrase('Nothing yet.', '暂无内容。'),
};
