/** Each MCP tool, and the JSON in the first text item of its reply. */
import { startMcp } from '../../support/mcp.ts';
import type { Walker } from './walker.ts';

const DATES = { defer: '2999-01-01', due: '2999-02-01' };

const CALLS: [caller: 'lead' | 'ann', tool: string, args?: object][] = [
  ['lead', 'project_add', { name: 'shop' }],
  ['lead', 'project_list'],
  ['lead', 'task_add', { title: 'Launch', epic: true, key: 'launch' }],
  ['lead', 'task_add', { title: 'Cart', parent: 1, content: '- [ ] Tested', labels: ['web'] }],
  ['lead', 'task_add', { title: 'Pay', depends_on: [2], ...DATES }],
  [
    'lead',
    'task_plan',
    {
      tasks: [
        { title: 'Mail', ref: 'mail', ...DATES },
        { title: 'Same', key: 'launch' },
      ],
    },
  ],
  ['lead', 'task_dep_add', { id: 4, depends_on: 2 }],
  ['lead', 'task_deps', { id: 4 }],
  ['lead', 'task_dep_rm', { id: 4, depends_on: 2 }],
  ['lead', 'task_why', { id: 3 }],
  ['lead', 'task_ready'],
  ['lead', 'task_assign', { id: 2, agent: 'ann' }],
  ['lead', 'task_add', { title: 'Ship', depends_on: [2] }],
  ['ann', 'task_next'],
  ['lead', 'task_claim', { id: 2 }],
  ['lead', 'task_tell', { id: 2, content: 'Hello' }],
  ['ann', 'task_done', { id: 2 }],
  ['ann', 'task_heartbeat', { id: 2 }],
  ['ann', 'task_log', { id: 2, content: 'Long '.repeat(4000) }],
  ['ann', 'task_check', { id: 2, item: 1 }],
  ['ann', 'task_release', { id: 2 }],
  ['ann', 'task_claim', { id: 2 }],
  ['ann', 'task_fail', { id: 2, error: 'Flaky' }],
  ['ann', 'task_claim', { id: 2 }],
  ['ann', 'task_block', { id: 2, reason: 'Which?' }],
  ['lead', 'task_unblock', { id: 2, answer: 'This' }],
  ['ann', 'task_claim', { id: 2 }],
  ['ann', 'task_submit', { id: 2, result: 'Made' }],
  ['lead', 'task_review', { id: 2, approve: true }],
  ['lead', 'task_update', { id: 4, content: 'Long '.repeat(4000), clear: ['defer'] }],
  ['lead', 'task_show', { id: 4, field: 'content' }],
  ['lead', 'task_show', { id: 1 }],
  ['lead', 'task_show', { id: 3 }],
  ['lead', 'task_dep_add', { id: 5, depends_on: 4 }],
  ['ann', 'task_claim', { id: 4 }],
  ['ann', 'task_done', { id: 4, result: 'Sent' }],
  ['ann', 'task_next'],
  ['lead', 'task_list'],
  ['lead', 'task_search', { q: 'cart' }],
  ['lead', 'task_logs', { id: 2 }],
  ['lead', 'task_report'],
  ['lead', 'task_bulk', { action: 'update', ids: [3, 4], priority: 'high', dry_run: true }],
  ['lead', 'task_bulk', { action: 'update', ids: [3, 4], priority: 'high' }],
  ['lead', 'task_bulk', { action: 'remove', ids: [1, 3], yes: true }],
  ['lead', 'events'],
];

export async function tools({ cli, answers }: Walker) {
  const serve = (agent: string) => startMcp(cli.home, { env: { T2A_AGENT: agent } });
  const servers = { lead: await serve('lead'), ann: await serve('ann') };
  for (const [caller, tool, args] of CALLS) {
    const { ok, data, error } = await servers[caller].call(tool, args);
    answers.push(
      ok ? { about: `reply ${tool}`, document: { data } } : { about: `reply ${error.code}`, document: { ok, error } },
    );
  }
}
