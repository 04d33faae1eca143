// Holds what the workers were told against the file and its events. It shares no code with the product.
import Database from 'better-sqlite3';

/** Everything that the judge looks at, from one snapshot. */
export function readBoard(file) {
  const db = new Database(file, { fileMustExist: true });
  try {
    const all = (sql) => db.prepare(sql).all();
    return db.transaction(() => ({
      damage: [
        ...all('PRAGMA integrity_check').filter((row) => row.integrity_check !== 'ok'),
        ...all('PRAGMA foreign_key_check'),
      ],
      tasks: all('SELECT id, title, status, claim_id, lease_until, result FROM tasks'),
      tracks: all('SELECT id, task_id, content FROM task_tracks'),
      events: all('SELECT id, ts, kind, actor, task_id, data FROM events WHERE task_id IS NOT NULL ORDER BY id').map(
        (event) => ({ ...event, data: JSON.parse(event.data) }),
      ),
    }))();
  } finally {
    db.close();
  }
}

/** Each task as its events leave it, with those events, and every moment at which it had two holders. */
function replay(events) {
  const histories = new Map();
  const doubles = [];
  for (const event of events) {
    const id = event.task_id;
    if (!histories.has(id)) histories.set(id, { claim_id: null, lease_until: null, result: '', events: [] });
    const task = histories.get(id);
    const flag = (what) => doubles.push(`task ${id} ${what} (event ${event.id})`);
    const after = event.data.after ?? {};
    if (after.claim_id) {
      if (task.claim_id) flag('was claimed while held');
      if (task.status === 'done') flag('was claimed after it was done');
      if (event.kind === 'task.claim') task.latest = { claim: after.claim_id, worker: event.actor };
      else if (after.claim_id !== task.latest?.claim) flag('went back to a replaced claim');
    }
    if (event.kind === 'task.reclaim' && event.ts < task.lease_until) flag('was taken back before its lease ended');
    if (event.kind === 'task.done') {
      if (task.status === 'done') flag('was done twice');
      if (event.actor !== task.latest?.worker) flag('was finished by a worker that did not hold it');
    }
    Object.assign(task, after).events.push(event);
  }
  return { histories, doubles };
}

/** From the answers alone: leases that overlap, and tasks that two claims were both told they had finished. */
function toldTwice({ told, shortened }) {
  const found = [];
  const claims = told.filter(({ verb }) => verb === 'next').map(({ data }) => data);
  const promised = new Map();
  for (const { id, claim_id, claimed_at, lease_until } of claims.toSorted((a, b) => a.claimed_at - b.claimed_at)) {
    if (claimed_at < promised.get(id)) found.push(`task ${id} was given out during another worker's lease`);
    promised.set(id, shortened.has(claim_id) ? claimed_at : lease_until);
  }
  const finishers = new Map();
  for (const { args } of told.filter(({ verb }) => verb === 'done')) {
    if ((finishers.get(args.id) ?? args.claim) !== args.claim) found.push(`two workers finished task ${args.id}`);
    finishers.set(args.id, args.claim);
  }
  return found;
}

function lostWrites(told, { tasks, tracks, histories }) {
  const unmatched = new Map([...histories].map(([id, { events }]) => [id, [...events]]));
  /** An event vouches for one answer only. */
  const logged = (id, worker, verb, matches = () => true) => {
    const events = unmatched.get(id) ?? [];
    const at = events.findIndex(
      ({ actor, kind, data }) => actor === worker && kind === `task.${verb}` && matches(data),
    );
    return at >= 0 && events.splice(at, 1).length === 1;
  };
  const added = (worker, id, title) => tasks.get(id)?.title === title && logged(id, worker, 'add');
  const isKept = {
    add: ({ worker, args, data }) =>
      args.batch
        ? args.batch.every(({ title }, index) => added(worker, data.ids[index], title))
        : added(worker, data.id, args.title),
    next: ({ worker, data }) => logged(data.id, worker, 'claim', ({ after }) => after.claim_id === data.claim_id),
    heartbeat: ({ worker, args }) => logged(args.id, worker, 'heartbeat'),
    unblock: ({ worker, args }) => logged(args.id, worker, 'unblock'),
    log: ({ worker, args, data }) =>
      tracks.get(data.id)?.content === args.content && logged(args.id, worker, 'log', (e) => e.track_id === data.id),
    done: ({ worker, args }) =>
      tasks.get(args.id)?.status === 'done' &&
      tasks.get(args.id).result === args.result &&
      logged(args.id, worker, 'done'),
  };
  return told
    .filter((write) => !isKept[write.verb](write))
    .map(({ worker, verb, args, data }) => `${worker}'s ${verb} of task ${args.id ?? data.id ?? data.ids[0]}`);
}

/** A write is whole if the rows and the events agree, and a batch is there in full or not at all. */
function tornWrites(batches, { tasks, histories }) {
  const differs = (id) =>
    ['title', 'status', 'claim_id', 'lease_until', 'result'].some(
      (field) => tasks.get(id)?.[field] !== histories.get(id)?.[field],
    );
  const titles = new Set([...tasks.values()].map((task) => task.title));
  const isPartial = (batch) => new Set(batch.map((title) => titles.has(title))).size > 1;
  return [
    ...[...new Set([...tasks.keys(), ...histories.keys()])].filter(differs).map((id) => `task ${id} and its events`),
    ...batches.filter(isPartial).map(([first]) => `the batch that starts with "${first}"`),
  ];
}

function outOfOrder(edges, histories) {
  const first = (id, kind) => histories.get(id)?.events.find((event) => event.kind === kind)?.id ?? Infinity;
  return edges
    .filter(([id, prerequisite]) => first(id, 'task.claim') < first(prerequisite, 'task.done'))
    .map(([id, prerequisite]) => `task ${id} was claimed before task ${prerequisite} was done`);
}

/** The faults of each kind, as sentences. A sound run has none. */
export function judge(ledger, board, { drained }) {
  const byId = (rows) => new Map(rows.map((row) => [row.id, row]));
  const { histories, doubles } = replay(board.events);
  const stored = { tasks: byId(board.tasks), tracks: byId(board.tracks), histories };
  const errors = (wanted) =>
    ledger.errors.filter(wanted).map(({ worker, verb, code, message }) => `${worker}'s ${verb}: ${code} ${message}`);
  const undone = board.tasks.filter((task) => task.status !== 'done');
  return {
    'double claims': [...doubles, ...toldTwice(ledger)],
    'lost writes': lostWrites(ledger.told, stored),
    'lock errors': errors(({ code }) => code === 'BUSY'),
    'other errors': errors(({ code }) => code !== 'BUSY'),
    'torn writes': tornWrites(ledger.batches, stored),
    'integrity faults': board.damage.map((row) => JSON.stringify(row)),
    ...(drained && {
      'claims out of order': outOfOrder(ledger.edges, histories),
      'tasks left undone': undone.map(({ id, status }) => `task ${id} is in ${status}`),
    }),
  };
}
