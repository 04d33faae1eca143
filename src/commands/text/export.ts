import { counted, type ExportSummary, type Phrase, phrase } from '../../core/index.ts';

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
