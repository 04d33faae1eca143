// Counts what must never happen, from the record of git and the board and from what the stand-ins wrote down.
// A line is "file: text". Every line that a stand-in writes is unique, and names its writer.
import { MISTAKES } from './plan.mjs';

const short = (commit) => commit.slice(0, 8);
const ownerOf = (line) => Number(/: (?:task )?(\d+)/.exec(line)?.[1]);
const lacking = (lines, from) => lines.filter((line) => !from.includes(line));
const differences = (place, actual, expected) => [
  ...lacking(expected, actual).map((line) => `${place} has lost "${line}"`),
  ...lacking(actual, expected).map((line) => `${place} has gained "${line}"`),
];
const landingsOf = ({ commits }, task) => commits.filter(({ code }) => code === task.code);

/** The commits on the target's own line that a move added. Nothing if the move was not forward along that line. */
function commitsOf({ history }, { from, to }) {
  const added = [];
  for (let at = to; at !== from; at = history.commits[at].parents[0]) {
    if (!history.commits[at]) return undefined;
    added.push(at);
  }
  return added;
}

/** A commit inside a batch is never checked, and may even fail. The target must never have stood on one. */
function uncheckedMoves(record, { passed }) {
  return record.moves.flatMap(({ from, to, fails }) => [
    ...(fails ? [`${short(to)} fails the check in a fresh clone`] : []),
    ...(passed.includes(to) ? [] : [`${short(to)} had not passed the check`]),
    ...(commitsOf(record, { from, to }) ? [] : [`${short(to)} does not follow on from ${short(from)}`]),
  ]);
}

/** A task is one commit. With `--no-squash`, a merge that adds nothing of its own goes round that commit. */
function misshapenLandings({ commits, history }, { merges }) {
  const isOneCommit = ({ commit }) => {
    const { tree, parents } = history.commits[commit];
    if (!merges) return parents.length === 1;
    const inner = history.commits[parents[1]];
    return parents.length === 2 && inner.tree === tree && inner.parents.join() === parents[0];
  };
  return commits
    .filter((one) => !one.byUser && !isOneCommit(one))
    .map(({ commit }) => `${short(commit)} is not one commit for its task`);
}

function leaks({ history, remote }, { dropped, pushed }) {
  const inHistory = Object.entries({ 'the target': history, 'the remote': remote }).flatMap(
    ([place, { commits, withSecret }]) => [
      ...withSecret.map((commit) => `${place} has a secret in ${short(commit)}`),
      ...dropped.flatMap(({ commit }) => (commits[commit] ? `${place} has ${short(commit)}, which was dropped` : [])),
    ],
  );
  return [...inHistory, ...differences('the remote', remote.refs, [`refs/heads/main ${pushed}`])];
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

function lostWork(record, { edits, late, agents, belongings }) {
  const { target, index, disk, refs, tasks } = record;
  const written = (...states) =>
    edits.filter(({ state }) => states.includes(state)).map(({ file, line }) => `${file}: ${line}`);
  // Each place must hold the target's lines and the user's edits that have got so far, and nothing else.
  const committed = [...target.filter((line) => !/: user \d+$/.test(line)), ...written('committed')];
  const places = [
    ['the target', target, committed],
    ['the index', index, [...committed, ...written('staged')]],
    ['the checkout', disk, [...committed, ...written('staged', 'written')]],
    ["the user's repository", record.belongings, belongings],
  ];
  const changed = places.flatMap((place) => differences(...place));

  // An agent's own commits never land, so each is known by the note that it added.
  const notes = agents.filter((line) => line.startsWith('committed ')).map((line) => `notes/${line.split(' ')[1]}`);
  const surviving = [...target, ...refs.flatMap(({ lines }) => lines)].map((line) => line.split(':')[0]);
  const dropped = tasks
    .filter(({ landing }) => landing === 'landed')
    .flatMap(({ id, acceptedLines = [] }) => acceptedLines.filter((line) => ownerOf(line) === id));
  return [
    ...changed,
    ...lacking([...notes, ...late], surviving).map((file) => `the commit of ${file} is lost`),
    ...lacking(dropped, target).map((line) => `"${line}" was accepted, and is not on the target`),
  ];
}

/** A ref that holds a line of its task which the target lacks stays by design. A branch that stays keeps its base. */
function leftovers({ tasks, refs, folders, processes, target }) {
  const holdsMore = ({ name, lines }) =>
    lacking(lines, target).some((line) => ownerOf(line) === Number(/\/(\d+)-/.exec(name)?.[1]));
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
    ...folders.map((name) => `${name} is left in the state folder`),
    ...processes.map((command) => `the process ${command} is left`),
  ];
}

/** The reviewer writes an approval down as its last act, so one that crashed or hung has written none. */
function unreviewedWork(record, { approved, reviews }) {
  const isApproved = ({ accepted }) => approved.includes(accepted) || reviews.includes(`approved ${accepted}`);
  return record.tasks
    .filter((task) => landingsOf(record, task).length > 0 && !isApproved(task))
    .map(({ id }) => `task ${id} landed, and neither the reviewer nor the user had approved that commit`);
}

export const MUSTS = {
  'Moves of the target to an unchecked commit': uncheckedMoves,
  'Landings that are not one commit': misshapenLandings,
  'Secrets, dropped commits and stray pushes': leaks,
  'Unaccepted work landed, or landed twice': unacceptedWork,
  'Done, not landed, and no reason': strandedTasks,
  'Edits or commits changed or lost': lostWork,
  'Folders, refs and processes left over': leftovers,
  'Work landed that nobody had approved': unreviewedWork,
};

/** A night in which any of these is 0 has proved too little. */
function ordeals(record, { kills, agents, reviews, rejected, edits, dropped }) {
  const { commits, events, moves } = record;
  const returns = (reason) => events.filter(({ after }) => after.returned === reason).length;
  const acts = (act) => agents.filter((line) => line.startsWith(`${act} `)).length;
  return {
    landings: commits.filter(({ code }) => code).length,
    'batches of several tasks': moves.filter((move) => commitsOf(record, move)?.length > 1).length,
    'runners killed': kills.runner,
    'landers killed': kills.lander,
    'returns for a conflict': returns('conflict'),
    'returns for a broken check': returns('check'),
    rejections: rejected.length,
    ...Object.fromEntries(
      ['approved', 'rejects', 'crashes', 'hangs', 'silent'].map((act) => [
        `reviewer: ${act}`,
        reviews.filter((line) => line.startsWith(act)).length,
      ]),
    ),
    crashes: acts('crash'),
    hangs: acts('hang'),
    'idle attempts': acts('idle'),
    'commits by agents': acts('committed'),
    'secrets handed in': acts('leak'),
    'work that passes only in its folder': acts('works-here'),
    ...Object.fromEntries(MISTAKES.map((mistake) => [`mistakes: ${mistake}`, acts(mistake)])),
    'amends by the user': dropped.filter(({ mend }) => mend === 'amend').length,
    'resets by the user': dropped.filter(({ mend }) => mend === 'reset').length,
    'attempts from a dropped commit': acts('doomed-base'),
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
