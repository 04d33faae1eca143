/** What `import` and `export` say. */
import { counted, type ExportSummary, type ImportResult, type Phrase, phrase } from '../../core/index.ts';

export const importing = (done: number, total: number): Phrase =>
  phrase(`Importing ${done} of ${total}…`, `正在导入 ${done}/${total}…`);

export const imported = (
  { format, inserted, dependencies, already_present, left_out }: ImportResult,
  dryRun: boolean,
): Phrase =>
  phrase(
    `${dryRun ? 'Would import' : 'Imported'} ${counted(inserted, 'task')} and ${counted(dependencies, 'dependency', 'dependencies')} (${format}).` +
      `${already_present ? ` Already on the board: ${already_present}.` : ''}${left_out ? ` Left out: ${left_out}.` : ''}`,
    `${dryRun ? '将导入' : '已导入'} ${inserted} 个任务和 ${dependencies} 条依赖（${format}）。` +
      `${already_present ? `已在看板上：${already_present} 个。` : ''}${left_out ? `略去：${left_out} 个。` : ''}`,
  );

export const NOTHING_WRITTEN = phrase(
  'Nothing was written. Repeat without --dry-run to import.',
  '未写入任何内容。去掉 --dry-run 再次运行即可导入。',
);
export const SEE_THE_BOARD = phrase(
  'See them with `t2a board --all-projects`.',
  '可用 `t2a board --all-projects` 查看。',
);

export function notExported({
  projects_left_out: projects,
  dependencies_left_out: edges,
}: ExportSummary): Phrase | undefined {
  if (projects === 0) return undefined;
  const also = edges
    ? phrase(` and ${counted(edges, 'dependency', 'dependencies')} between projects`, `和 ${edges} 条跨项目依赖`)
    : phrase('', '');
  return phrase(
    `This leaves out ${counted(projects, 'other project')}${also.en}. \`t2a export --all-projects\` has everything.`,
    `未包含另外 ${projects} 个项目${also.zh}。可用 \`t2a export --all-projects\` 导出全部内容。`,
  );
}
