/** Rebuilds tasks, edges and projects from the events alone, checking that each `before` is what came before. */
import assert from 'node:assert/strict';

/** What `task.add` leaves unsaid. */
const NEW_TASK = {
  ...{ assignee: null, claimed_at: null, lease_until: null, active_at: null, done_at: null },
  ...{ claim_id: null, claimed_from: null, claim_origin: null, submitted_by: null, finished_by: null },
  ...{ branch: null, pending_commit: null, landed_commit: null, landing: null },
  ...{ held_reason: null, held_detail: '', returned: null, returns: 0, check_line: null, unchanged_at: null },
  ...{ doubts: [], agent_review: null, destination: null, pr_url: null, pull_request: null },
  ...{ parent_id: null, epic: false, found_in: null, defer_until: null, due_at: null },
  ...{ attempts: 0, lapses: 0, revision: 1, last_error: '', result: '', blocked_reason: '' },
};

export const emptyReplay = () => ({ projects: new Map(), tasks: new Map(), edges: [] });

function change(record, { kind, data: { before, after } }) {
  for (const [field, value] of Object.entries(before ?? {})) {
    if (!['waiting_on', 'wakes_at', 'progress'].includes(field))
      assert.deepEqual(value, record[field], `replay: ${kind} misstates the old ${field}`);
  }
  Object.assign(record, after);
}

function drop(state, id) {
  state.tasks.delete(id);
  state.edges = state.edges.filter((edge) => !edge.includes(id));
}

/** Making room for one task moves all those from a given place onwards. */
function shift(state, { task_id, project_id, data: { shifted } }) {
  for (const task of state.tasks.values()) {
    const later = (task.position - shifted.position || task.id - shifted.id) >= 0;
    if (later && task.project_id === project_id && task.id !== task_id) task.position += shifted.by;
  }
}

function replayProject(state, event) {
  const { kind, project_id, data } = event;
  if (kind === 'project.add') return state.projects.set(project_id, { ...data.after });
  change(state.projects.get(project_id), event);
  state.projects.get(project_id).updated_at = event.ts;
  if (kind !== 'project.remove') return;
  state.projects.delete(project_id);
  for (const task of state.tasks.values()) if (task.project_id === project_id) drop(state, task.id);
}

export function replay(state, event) {
  const { kind, task_id: id, data } = event;
  if (kind.startsWith('project.')) return replayProject(state, event);
  if (kind === 'task.add' || kind === 'task.restore') state.tasks.set(id, { ...NEW_TASK, id });
  change(state.tasks.get(id) ?? {}, event);
  if (data.shifted) shift(state, event);
  if (kind === 'task.restore') state.edges.push(...data.edges.map((edge) => [edge.task_id, edge.depends_on_id]));
  if (kind === 'task.dep.add') state.edges.push([id, data.depends_on_id]);
  if (kind === 'task.dep.rm')
    state.edges = state.edges.filter(([from, on]) => from !== id || on !== data.depends_on_id);
  if (kind === 'task.remove') drop(state, id);
}
