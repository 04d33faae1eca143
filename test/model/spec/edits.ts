/** Everything but the state machine: text, order, edges, parents, dates, and the trash. */
import { checkClaim, checkHolder, endClaim, isHolder, renew } from './authority.ts';
import { suitsEpic } from './epics.ts';
import { childrenOf, descendantsOf, hasDeadlock, taskOf } from './family.ts';
import { find, findProject, handBack, isHeld, NO_HOLD, refuse } from './state.ts';

function refuseDeadlock({ board, verb, note }) {
  if (!hasDeadlock(board)) return;
  const flat = { ...board, tasks: board.tasks.map((task) => ({ ...task, parent_id: null })) };
  if (!hasDeadlock(flat)) note(`deadlock refused on ${verb}`);
  refuse('INVALID_DEP');
}

const timeOf = ({ now }, wait) => (wait === undefined || wait === 'none' ? null : now + wait);

function foundIn({ board, caller, seen }) {
  const held = board.tasks.filter((task) => isHeld(task) && task.assignee === caller).map(({ id }) => id);
  return held.includes(seen.foundIn) ? seen.foundIn : (held[0] ?? null);
}

export function add(call) {
  const { board, caller, project, title, content, status, key = null, dependsOn, epic = false, note } = call;
  const project_id = findProject(board, project).id;
  if (key && board.tasks.some((task) => task.external_key === key)) return note('known key');
  for (const on of dependsOn) find(board, on);
  const parent = call.parent && find(board, call.parent);
  if (parent && parent.project_id !== project_id) refuse('USAGE');
  const { priority = parent?.priority ?? 'normal' } = call;
  const id = ++board.lastTask;
  for (const on of dependsOn) board.edges.push([id, on]);
  board.tasks.push({
    ...{
      id,
      project_id,
      title,
      content,
      status,
      priority,
      external_key: key,
      labels: parent?.labels ?? [],
      revision: 1,
    },
    ...{
      parent_id: parent?.id ?? null,
      epic,
      found_in: foundIn(call),
      defer_until: timeOf(board, call.defer),
      due_at: null,
    },
    ...{ ...NO_HOLD, assignee: null, claimed_at: null, claims: [], log: [], attempts: 0, lapses: 0 },
    ...{ result: '', last_error: '', blocked_reason: '', submitted_by: null },
    finished_by: status === 'done' ? caller : null,
    ...{ branch: null, pending_commit: null, landed_commit: null, landing: null },
    ...{ held_reason: null, held_detail: '', returned: null, returns: 0, check_line: null, unchanged_at: null },
    ...{ doubts: [], agent_review: null, destination: null, pr_url: null, pull_request: null },
    done_at: status === 'done' ? board.now : null,
  });
  refuseDeadlock(call);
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

function carry({ board, task, seen, note }, project_id) {
  const family = [task, ...descendantsOf(board, task)];
  if (family.length > 1) note('moved with its children');
  for (const each of family) each.project_id = project_id;
  family.sort((a, b) => seen.order.indexOf(a.id) - seen.order.indexOf(b.id));
  board.tasks = [...board.tasks.filter((other) => !family.includes(other)), ...family];
}

export function transfer(call) {
  const { board, task } = call;
  const { id } = findProject(board, call.project);
  if (id === task.project_id) return;
  if (task.parent_id !== null) refuse('USAGE');
  carry(call, id);
  renew(call);
}

export function reparent(call) {
  const { board, task } = call;
  const parent = call.parent === 'none' ? undefined : find(board, call.parent);
  if (task.parent_id === (parent?.id ?? null)) return;
  if (parent && parent.project_id !== task.project_id) refuse('USAGE');
  revise(call, { parent_id: parent?.id ?? null });
  refuseDeadlock(call);
}

export function setEpic(call) {
  const { task, epic } = call;
  if (epic && !suitsEpic(task.status)) refuse('INVALID_STATUS');
  if (epic && !task.epic) endClaim(call, 'move');
  revise(call, { epic });
}

export function defer(call) {
  revise(call, { defer_until: timeOf(call.board, call.defer) });
}

const edgeAt = ({ board, id, on }) => board.edges.findIndex((edge) => edge[0] === id && edge[1] === on);

export function link(call) {
  const { board, id, on } = call;
  find(board, on);
  if (edgeAt(call) >= 0) refuse('EXISTS');
  board.edges.push([id, on]);
  refuseDeadlock(call);
  renew(call);
}

export function unlink(call) {
  if (edgeAt(call) < 0) refuse('NOT_FOUND');
  call.board.edges.splice(edgeAt(call), 1);
  renew(call);
}

const adopt = (child, parent_id) => Object.assign(child, { parent_id, revision: child.revision + 1 });

export function remove(call) {
  const { board, task } = call;
  if (!call.confirmed) refuse('CONFIRM_REQUIRED');
  checkClaim(call, 'remove');
  checkHolder(call);
  endClaim(call, 'remove');
  if (isHeld(task)) handBack(task);
  board.trash.push(task);
  const children = childrenOf(board, task);
  board.movedUp[task.id] = { children: children.map(({ id }) => id), to: task.parent_id };
  for (const child of children) adopt(child, task.parent_id);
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

  const parent = taskOf(board, task.parent_id);
  task.parent_id = null;
  const { children, to } = board.movedUp[id];
  // Removing its parent in turn moves them up again, which is not a move of their own.
  const unmoved = board.tasks.filter(
    (other) => children.includes(other.id) && [to, seen.parents[id]].includes(other.parent_id),
  );
  const together = (other) => other?.project_id === task.project_id;
  const links = [
    ...[parent].filter(together).map(() => parentLink('its parent', task, parent, seen)),
    ...unmoved.filter(together).map((child) => parentLink('a child', child, task, seen)),
    ...whole.map((edge) => edgeLink(board, edge, seen)),
  ];
  // Whichever links the core kept must be sound together, and each that it gave up must deadlock with them.
  for (const { name, make, unmake } of links.sort((a, b) => b.kept - a.kept)) {
    make();
    const deadlocks = hasDeadlock(board);
    note(deadlocks ? `restored without ${name}` : `restored ${name}`);
    if (deadlocks) unmake();
  }
  for (const child of childrenOf(board, task)) adopt(child, id);
}

function parentLink(name, child, parent, seen) {
  const was = child.parent_id;
  const set = (parent_id) => () => Object.assign(child, { parent_id });
  return { name, kept: seen.parents[child.id] === parent.id, make: set(parent.id), unmake: set(was) };
}

function edgeLink({ edges }, edge, seen) {
  return {
    name: 'an edge',
    kept: seen.edges.includes(String(edge)),
    make: () => edges.push(edge),
    unmake: () => edges.pop(),
  };
}
