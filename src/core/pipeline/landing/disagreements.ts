/** Where the board and git disagree, for `doctor`. It changes no task, ref or checkout. */

import { basename } from 'node:path';
import type { Wording } from '../../base/text/phrase.ts';
import { currentProject } from '../../board/projects/scope.ts';
import { type Work, waitingTasks, withPrerequisites } from '../../board/queue/queue.ts';
import type { Session } from '../../board/session.ts';
import { peek } from '../../board/transaction.ts';
import { commitAt, commitsLacking, commitsPresent } from '../../git/commits.ts';
import { readRefs } from '../../git/refs.ts';
import type { Sql } from '../../store/database/sql.ts';
import { readBranches } from '../worktrees/branch.ts';
import { foldersMatching } from '../worktrees/folders.ts';
import { isOldWorktree } from '../worktrees/older-releases.ts';
import type { Repository } from '../worktrees/repository.ts';
import { openRepository } from '../worktrees/repository.ts';
import { findLandings } from './recognise.ts';
import * as say from './wording.ts';

type Placed = Pick<Work, 'id' | 'commit' | 'target'>;

const idsOf = (works: readonly Placed[]): number[] => works.map(({ id }) => id);

/** The projects that belong to this repository, and also the current project if it belongs to no repository. */
function projectsOf(db: Sql, session: Session, { place }: Repository): number[] {
  return db.column<number>(
    `SELECT id FROM projects p WHERE name = ?
     OR EXISTS (SELECT 1 FROM project_repositories WHERE project_id = p.id AND host = ? AND path = ?)
     OR (id = ? AND NOT EXISTS (SELECT 1 FROM project_repositories WHERE project_id = p.id))`,
    ...[place.named ?? null, place.host, place.path, currentProject(db, session, undefined)?.id ?? null],
  );
}

function landedWork(db: Sql, projectId: number): Placed[] {
  const sql = `SELECT t.id, t.landed_commit AS "commit", coalesce((
      SELECT target FROM runs WHERE task_id = t.id AND landed_commit = t.landed_commit
    ), '') AS target FROM tasks t WHERE t.project_id = ? AND t.landed_commit IS NOT NULL ORDER BY t.id`;
  return db.all<Placed>(sql, projectId);
}

const commitsOf = (works: readonly Placed[]): string[] => works.map(({ commit }) => commit);

/** Groups work by its target. If a target branch has been deleted, as after a merge, `HEAD` is used in its place. */
async function* byTarget<One extends Placed>(
  root: string,
  works: readonly One[],
): AsyncGenerator<{ name: string; tip: string; group: One[] }> {
  for (const target of new Set(works.map((work) => work.target))) {
    const tip = await commitAt(root, `refs/heads/${target}`);
    yield { name: tip ? target : 'HEAD', tip: tip ?? 'HEAD', group: works.filter((work) => work.target === target) };
  }
}

async function* disagreementsInLanded(root: string, landed: readonly Placed[]): AsyncGenerator<Wording> {
  for await (const { name, tip, group } of byTarget(root, landed)) {
    const lacking = await commitsLacking(root, tip, commitsOf(group));
    const lost = group.filter(({ commit }) => lacking.has(commit));
    if (lost.length > 0) yield say.notOnTarget(idsOf(lost), name);
  }
}

async function* disagreementsInQueue(root: string, waiting: readonly Work[]): AsyncGenerator<Wording> {
  const here = await commitsPresent(root, commitsOf(waiting));
  const missing: Work[] = [];
  for await (const { name, tip, group } of byTarget(root, waiting)) {
    const landings = await findLandings(root, group, tip);
    const merged = group.filter(({ id }) => landings.has(id));
    if (merged.length > 0) yield say.alreadyOnTarget(idsOf(merged), name);
    missing.push(...group.filter((work) => !here.has(work.commit) && !landings.has(work.id)));
  }
  if (missing.length > 0) yield say.commitMissing(idsOf(missing));
}

/** Each branch and task folder of t2a's, with the branch that it stands for. */
async function branchesAndFolders(repository: Repository): Promise<{ name: string; branch: string }[]> {
  const branches = [...(await readBranches(repository.root))];
  const oldWorktrees = branches.filter(([branch, { checkedOutIn }]) => isOldWorktree(checkedOutIn, branch));
  return [
    ...branches.map(([branch]) => ({ name: branch, branch })),
    ...oldWorktrees.map(([branch, { checkedOutIn }]) => ({ name: checkedOutIn, branch })),
    ...foldersMatching(repository, (name) => /^\d/.test(name)).map((top) => ({
      name: top,
      branch: `t2a/${basename(top).split('_')[0]}`,
    })),
  ];
}

async function* leftovers(repository: Repository, session: Session): AsyncGenerator<Wording> {
  // What `land --keep` kept is no leftover.
  const sql = `SELECT landing IS 'landed' AND NOT EXISTS (SELECT 1 FROM runs WHERE task_id = t.id AND kept_at IS NOT NULL)
    FROM tasks t WHERE branch = ?`;
  const found = await branchesAndFolders(repository);
  const spent = peek(session, ({ db }) => found.map(({ branch }) => db.value<number>(sql, branch)));
  const named = (state: number | undefined): string[] =>
    found.filter((_, index) => spent[index] === state).map(({ name }) => name);
  const [ownerless, leftOver] = [named(undefined), named(1)];
  if (ownerless.length > 0) yield say.ownerless(ownerless);
  if (leftOver.length > 0) yield say.leftOver(leftOver);
  const kept = [...(await readRefs(repository.root, ['refs/t2a/kept'])).keys()];
  if (kept.length > 0) yield say.setAside(kept);
}

/** Throws if nothing could land in `cwd`, as with a git that is too old. */
export async function* findDisagreements(session: Session, cwd: string): AsyncGenerator<Wording> {
  const repository = await openRepository(cwd);
  const { landed, waiting } = peek(session, ({ db }) => {
    const projects = projectsOf(db, session, repository);
    const ids = new Set(projects.flatMap((id) => waitingTasks(db, id)).map(({ id }) => id));
    return {
      landed: projects.flatMap((id) => landedWork(db, id)),
      waiting: withPrerequisites(db, [...ids]).filter(({ id }) => ids.has(id)),
    };
  });
  yield* disagreementsInLanded(repository.root, landed);
  yield* disagreementsInQueue(repository.root, waiting);
  yield* leftovers(repository, session);
}
