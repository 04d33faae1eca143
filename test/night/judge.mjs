// Counts what must never happen, from the record of git and the board and from what the stand-ins wrote down.
// A line is "file: text". Every line that a stand-in writes is unique, and names its writer.

const short = (commit) => commit.slice(0, 8);
const ownerOf = (line) => Number(/: (?:task )?(\d+)/.exec(line)?.[1]);
const isMarker = (line) => /: (<{7}|={7}|>{7})/.test(line);
const lacking = (lines, from) => lines.filter((line) => !from.includes(line));
const landingsOf = ({ commits }, task) => commits.filter(({ code }) => code === task.code);

function failingCommits({ commits }) {
  return commits.filter(({ fails }) => fails).map(({ commit }) => `${short(commit)} fails the check`);
}

function unacceptedWork(record, { rejected }) {
  const found = [];
  for (const { commit, code, byUser, added } of record.commits) {
    const task = record.tasks.find((one) => one.code === code);
    if (!byUser && !task?.accepted) found.push(`${short(commit)} lands ${code ?? 'work'}, which was not accepted`);
    for (const line of added) {
      const accepted = byUser
        ? /: user \d+$/.test(line)
        : ownerOf(line) === task?.id && task.acceptedLines?.includes(line);
      if (!accepted) found.push(`${short(commit)} adds "${line}", which was not accepted`);
      if (rejected.some((mark) => line === `work/${ownerOf(line)}: ${mark}`))
        found.push(`${short(commit)} adds "${line}", which was rejected`);
    }
  }
  for (const task of record.tasks) {
    const recorded = record.events.filter(({ kind, id }) => kind === 'task.land' && id === task.id);
    if (landingsOf(record, task).length > 1 || recorded.length > 1) found.push(`task ${task.id} landed twice`);
  }
  const repeated = record.target.filter((line, at) => record.target.indexOf(line) !== at);
  return [...found, ...repeated.map((line) => `"${line}" is on the target twice`)];
}

function strandedTasks(record) {
  const hasLanded = (task) =>
    task.landing === 'landed' && landingsOf(record, task).some(({ commit }) => commit === task.landed_commit);
  const hasReason = (task) => task.landing === 'waiting' && task.held_reason;
  return record.tasks
    .filter((task) => task.status === 'done' && !hasLanded(task) && !hasReason(task))
    .map(({ id }) => `task ${id} is done, has not landed, and gives no reason`);
}

function lostWork(record, { edits, late, agents }) {
  const { target, index, disk, refs, tasks } = record;
  const written = (...states) =>
    edits.filter(({ state }) => states.includes(state)).map(({ file, line }) => `${file}: ${line}`);
  // Each place must hold the target's lines and the user's edits that have got so far, and nothing else.
  const committed = [...target.filter((line) => !/: user \d+$/.test(line)), ...written('committed')];
  const places = [
    ['the target', target, committed],
    ['the index', index, [...committed, ...written('staged')]],
    ['the checkout', disk, [...committed, ...written('staged', 'written')]],
  ];
  const changed = places.flatMap(([place, actual, expected]) => [
    ...lacking(expected, actual).map((line) => `${place} has lost "${line}"`),
    ...lacking(actual, expected).map((line) => `${place} has gained "${line}"`),
  ]);

  // A squash leaves an agent's commit out of the history, so each is known by the note that it added.
  const notes = agents.filter((line) => line.startsWith('committed ')).map((line) => `notes/${line.split(' ')[1]}`);
  const surviving = [...target, ...refs.flatMap(({ added }) => added)].map((line) => line.split(':')[0]);
  const dropped = tasks
    .filter(({ landing }) => landing === 'landed')
    .flatMap(({ id, acceptedLines = [] }) => acceptedLines.filter((line) => ownerOf(line) === id));
  return [
    ...changed,
    ...lacking([...notes, ...late], surviving).map((file) => `the commit of ${file} is lost`),
    ...lacking(dropped, target).map((line) => `"${line}" was accepted, and is not on the target`),
  ];
}

/** What holds a line that the target lacks stays by design. A branch that stays keeps its worktree and its base. */
function leftovers({ tasks, refs, worktrees, target }) {
  const holdsMore = ({ added }) => lacking(added, target).some((line) => !isMarker(line));
  const inUse = tasks
    .filter(({ branch, landing }) => {
      const ref = refs.find(({ name }) => name === `refs/heads/${branch}`);
      return branch && (landing !== 'landed' || (ref && holdsMore(ref)));
    })
    .map(({ branch }) => branch.replace('t2a/', ''));
  const mayStay = (ref) =>
    inUse.some((name) => ref.name.split('/').includes(name)) && !ref.name.startsWith('refs/t2a/kept/');
  const isKept = (ref) => ref.name.startsWith('refs/t2a/kept/') && holdsMore(ref);
  return [
    ...refs.filter((ref) => !mayStay(ref) && !isKept(ref)).map(({ name }) => `${name} is left`),
    ...lacking(worktrees, inUse).map((name) => `the worktree ${name} is left`),
  ];
}

export const MUSTS = {
  'Commits by t2a that fail the check': failingCommits,
  'Unaccepted work landed, or landed twice': unacceptedWork,
  'Done, not landed, and no reason': strandedTasks,
  'Edits or commits changed or lost': lostWork,
  'Worktrees, branches and refs left over': leftovers,
};

/** A night in which any of these is 0 has proved too little. */
function ordeals({ commits, events }, { kills, agents, rejected, edits }) {
  const returns = (reason) => events.filter(({ after }) => after.returned === reason).length;
  const acts = (act) => agents.filter((line) => line.startsWith(`${act} `)).length;
  return {
    landings: commits.filter(({ code }) => code).length,
    'runners killed': kills.runner,
    'landers killed': kills.lander,
    'returns for a conflict': returns('conflict'),
    'returns for a broken check': returns('check'),
    rejections: rejected.length,
    crashes: acts('crash'),
    hangs: acts('hang'),
    'idle attempts': acts('idle'),
    'commits by agents': acts('committed'),
    'edits committed by the user': edits.filter(({ state }) => state === 'committed').length,
  };
}

export function judge(record, ledger) {
  const met = ordeals(record, ledger);
  const events = (kind) => record.events.filter((event) => event.kind === `task.${kind}`).length;
  const faults = Object.fromEntries(Object.entries(MUSTS).map(([name, find]) => [name, find(record, ledger)]));
  faults['Things that the night never met'] = Object.keys(met).filter((name) => met[name] === 0);
  return { figures: { ...met, holds: events('hold'), unblocks: events('unblock') }, faults };
}
