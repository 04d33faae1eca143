import { dependencyGraph, parseChoice } from '../core/index.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { graphTree } from './shell/output/graph.ts';
import { mermaid } from './shell/output/mermaid.ts';

export default class GraphCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Draw the dependencies, with the critical path',
    details:
      'The critical path is the longest chain of unfinished tasks. A big graph is folded; --json always has all of it.',
    examples: [
      ['The whole project', 't2a graph'],
      ['Around one task, for a Markdown page', 't2a graph 2 --format mermaid'],
    ],
  };

  id = Option.String({ name: 'id', required: false });
  format = Option.String('--format', { description: 'tree (the default) or mermaid' });

  protected respond(): Reply {
    const format = parseChoice(this.format ?? 'tree', ['tree', 'mermaid'], 'format');
    const graph = dependencyGraph(this.session, { id: this.id });
    if (format === 'tree') return { data: graph, text: (screen) => graphTree(screen, graph) };
    const drawing = mermaid(graph, this.context.output.language);
    return { data: { ...graph, mermaid: drawing }, text: () => drawing };
  }
}
