/** Everything but the state machine: text, order, edges, and the trash. */
import { checkClaim, checkHolder, endClaim, isHolder, renew } from './authority.ts';
import { find, findProject, handBack, isHeld, NO_HOLD, reaches, refuse } from './state.ts';

export function add({ board, caller, project, title, content, status, priority, key = null, dependsOn, note }) {
  const project_id = findProject(board, project).id;
  if (key && board.tasks.some((task) => task.external_key === key)) return note('known key');
  const id = ++board.lastTask;
  for (const on of dependsOn) board.edges.push([id, find(board, on).id]);
  board.tasks.push({
    ...{ id, project_id, title, content, status, priority, external_key: key, labels: [], revision: 1 },
    ...{ ...NO_HOLD, assignee: null, claimed_at: null, claims: [], log: [], attempts: 0, lapses: 0 },
    ...{ result: '', last_error: '', blocked_reason: '', submitted_by: null },
    finished_by: status === 'done' ? caller : null,
    ...{ branch: null, pending_commit: null, landed_commit: null, landing: null },
    ...{ held_reason: null, held_detail: '', returned: null, returns: 0, check_line: null, unchanged_at: null },
    done_at: status === 'done' ? board.now : null,
  });
}

function revise(call, fields) {
  const { task } = call;
  if (Object.entries(fields).every(([name, value]) => String(task[name]) === String(value))) return;
  const rewritten = ['title', 'content'].some((name) => name in fields && fields[name] !== task[name]);
  if (rewritten && isHeld(task) && !isHolder(call)) task.log.push('edit');
  Object.assign(task, fields, { revision: task.revision + 1 });
  renew(call);
}

export function edit(call) {
  const { task, title = task.title, priority = task.priority, addLabels, removeLabels, ifRevision } = call;
  if (ifRevision !== undefined && ifRevision !== task.revision) {
    call.note('stale revision');
    refuse('CONFLICT');
  }
  const labels = [...new Set([...task.labels, ...addLabels])].filter((label) => !removeLabels.includes(label));
  revise(call, { title, priority, labels });
}

export function check(call) {
  const lines = call.task.content.split('\n');
  const [at = refuse('NOT_FOUND')] = [...lines.keys()].filter((n) => lines[n].startsWith('- [')).slice(call.item - 1);
  lines[at] = `- [${call.checked ? 'x' : ' '}${lines[at].slice(4)}`;
  revise(call, { content: lines.join('\n') });
}

export function log(call) {
  call.task.log.push('note');
  renew(call);
}

const without = (tasks, task) => tasks.filter((other) => other !== task);

export function reorder(call) {
  const { board, task, place } = call;
  const anchor = place === 'top' ? undefined : find(board, call.on);
  if (anchor && (anchor === task || anchor.project_id !== task.project_id)) refuse('USAGE');
  board.tasks = without(board.tasks, task);
  board.tasks.splice(anchor ? board.tasks.indexOf(anchor) + Number(place === 'after') : 0, 0, task);
  if (call.seen.renumbered) renew(call);
}

export function transfer(call) {
  const { board, task } = call;
  const { id } = findProject(board, call.project);
  if (id === task.project_id) return;
  task.project_id = id;
  board.tasks = [...without(board.tasks, task), task];
  renew(call);
}

const edgeAt = ({ board, id, on }) => board.edges.findIndex((edge) => edge[0] === id && edge[1] === on);

export function link(call) {
  const { board, id, on } = call;
  find(board, on);
  if (edgeAt(call) >= 0) refuse('EXISTS');
  if (reaches(board.edges, on, id)) refuse('INVALID_DEP');
  board.edges.push([id, on]);
  renew(call);
}

export function unlink(call) {
  if (edgeAt(call) < 0) refuse('NOT_FOUND');
  call.board.edges.splice(edgeAt(call), 1);
  renew(call);
}

export function remove(call) {
  const { board, task } = call;
  if (!call.confirmed) refuse('CONFIRM_REQUIRED');
  checkClaim(call, 'remove');
  checkHolder(call);
  endClaim(call, 'remove');
  if (isHeld(task)) handBack(task);
  board.trash.push(task);
  board.trashedEdges.push(...board.edges.filter((edge) => edge.includes(task.id)));
  board.edges = board.edges.filter((edge) => !edge.includes(task.id));
  board.tasks = without(board.tasks, task);
}

export function restore({ board, id, seen, note }) {
  if (board.tasks.some((task) => task.id === id)) refuse('INVALID_STATUS');
  const task = board.trash.find((removed) => removed.id === id) ?? refuse('NOT_FOUND');
  board.trash = without(board.trash, task);
  if (task.external_key && board.tasks.some((other) => other.external_key === task.external_key)) {
    note('restored without its key');
    task.external_key = null;
  }
  board.tasks.splice(board.tasks.findIndex((other) => other.id === seen.above) + 1, 0, task);
  const whole = board.trashedEdges.filter((edge) => edge.every((end) => board.tasks.some((other) => other.id === end)));
  board.trashedEdges = board.trashedEdges.filter((edge) => !whole.includes(edge));
  const keptFirst = (a, b) => seen.edges.includes(String(b)) - seen.edges.includes(String(a));
  for (const [from, on] of whole.sort(keptFirst)) {
    const closesCycle = reaches(board.edges, on, from);
    note(closesCycle ? 'restored without an edge' : 'restored an edge');
    if (!closesCycle) board.edges.push([from, on]);
  }
}
