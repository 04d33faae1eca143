/** Takes a task from the agents, and makes its folder ready for a person. */

import { existsSync } from 'node:fs';
import os from 'node:os';
import { asT2aError, T2aError } from '../../base/errors.ts';
import type { Brief, Task } from '../../base/model.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { callersMask } from '../../board/callers-mask.ts';
import { getProject } from '../../board/projects/scope.ts';
import { briefForHolder } from '../../board/queries/brief/brief.ts';
import { doubtLine, openDoubts } from '../../board/review/doubt-wording.ts';
import type { Attempt } from '../../board/review/submission.ts';
import { programIn } from '../../board/runs/assignment.ts';
import { runnerCall } from '../../board/runs/calls.ts';
import type { Run } from '../../board/runs/rows.ts';
import { startOf } from '../../board/runs/start.ts';
import { retryWhileBusy, type Session } from '../../board/session.ts';
import { getTask } from '../../board/tasks/rows.ts';
import { peek, write } from '../../board/transaction.ts';
import { findClaim } from '../../board/workflow/claim-rows.ts';
import { claimTask } from '../../board/workflow/claims.ts';
import { lastAgentRunOn, lastWorkOn, recordHandWork, takeOver } from '../../board/workflow/taking.ts';
import type { TaskInput } from '../../board/workflow/transition.ts';
import { commitAt } from '../../git/commits.ts';
import { currentBranch } from '../../git/refs.ts';
import { findCheckout } from '../../store/workspace/checkout.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { acceptedSettings, type WorkingPlace } from '../../store/workspace/saved-run.ts';
import { runnablePrograms } from '../agents/index.ts';
import { rememberedCheck } from '../checks/memory.ts';
import type { Ask } from '../client.ts';
import { withMaskedTitle } from '../masking.ts';
import { folderOfRun, openWorktreeOf } from '../review/changes.ts';
import { checkBelonging } from '../worktrees/belonging.ts';
import { cwdOf, type Folder, readFolder, updateNotes } from '../worktrees/folders.ts';
import { prepareWorktree } from '../worktrees/prepare.ts';
import { type GitAndBoard, openRepository, type Repository } from '../worktrees/repository.ts';
import { setupLineFor, setupStamp } from '../worktrees/setup-line.ts';
import { noteSetupStart, noteWhatSetupWrote } from '../worktrees/supplies.ts';
import { oneAtATime, waitForRunner } from './hand-in.ts';
import { runSetup } from './terminal.ts';
import * as say from './wording.ts';

/** Where the person is, and how they are told what is going on. */
export interface Person extends WorkingPlace {
  tell(news: Phrase): void;
}

export interface TakenOver extends Brief {
  /** The top of the task's clone or, for a task that has none, the folder in which its work is done. */
  folder: string;
  /** The program and arguments that carry on the agent's conversation there. */
  resume: string[] | null;
}

/** The setup that this user last gave here, or else the saved one, or else the one that the project's files give. */
async function setUp(repository: Repository, folder: Folder, { env, tell }: Person): Promise<void> {
  const { top, notes } = folder;
  if (!notes.handedOver) return;
  const saved = (): string | undefined =>
    acceptedSettings({ env, cwd: repository.root }, { given: {}, names: ['setup'] }).setup;
  try {
    const line = await setupLineFor(rememberedCheck(repository)?.setup ?? saved(), top, cwdOf(folder));
    const setUpFor = line && (await setupStamp(line, top));
    if (!line || notes.setUpFor === setUpFor) return;
    tell(say.settingUp(line));
    await noteSetupStart(folder, notes.handedOver.commit);
    if (await runSetup(line, folder, env).finally(() => noteWhatSetupWrote(folder))) updateNotes(folder, { setUpFor });
    else tell(say.SETUP_FAILED);
  } catch (error) {
    // The person can still work there, and mend the setup.
    tell(asT2aError(error).wording.message);
  }
}

/** Nothing for a task that needs no clone: its agent worked in a shared folder, or there is no repository. */
async function repositoryFor(task: Task, last: Run | undefined, { cwd, env }: Person): Promise<Repository | undefined> {
  if (last?.repository && existsSync(last.repository)) {
    const subfolder = readFolder(last.folder)?.notes.subfolder;
    const repository = await openRepository(last.repository, env);
    return { ...repository, subfolder: subfolder ?? rememberedCheck(repository)?.subfolder ?? '' };
  }
  return task.branch !== null || (!last && findCheckout(cwd)) ? openRepository(cwd, env) : undefined;
}

/** Gives the task its clone as a runner would: with all its earlier work, on the newest base. */
async function prepareFolder(session: Session, git: GitAndBoard, brief: Brief, person: Person): Promise<Folder> {
  const { repository } = git;
  const { root } = repository;
  const { id } = brief;
  const last = peek(session, ({ db }) => lastWorkOn(db, id));
  const isAlreadyPrepared = last?.role === 'hand' && last.ended_at !== null && last.ended_at >= (brief.claimed_at ?? 0);
  const open = isAlreadyPrepared && folderOfRun(last) ? readFolder(last.folder) : undefined;
  // The folder is left as it is, because the person may already be working there.
  if (open?.notes.handedOver) return open;
  const earlierTip = last?.target ? await commitAt(root, `refs/heads/${last.target}`) : undefined;
  const name = (earlierTip ? last?.target : await currentBranch(root)) ?? '';
  const worktree = await prepareWorktree({
    ...git,
    task: withMaskedTitle(brief, callersMask(person.env, root)()),
    start: peek(session, ({ db }) => startOf(db, getTask(db, id), os.hostname())),
    target: { name, tip: earlierTip ?? (await commitAt(root, 'HEAD')) ?? 'HEAD' },
    claim: brief.claim_id ?? '',
    board: { T2A_DB: session.store.path, T2A_PROJECT: brief.project_name },
  });
  const { top: folder, branch, conflict, warnings, notes } = worktree;
  const { base = '', commit = '' } = notes.handedOver ?? {};
  const work = { repository: root, folder, branch, base, target: name, work_commit: commit === base ? '' : commit };
  await retryWhileBusy(() => write(session, (tx) => recordHandWork(tx, getTask(tx.db, id), work)));
  for (const warning of warnings) person.tell(warning);
  if (conflict) person.tell(say.hasConflicts(conflict.files));
  return worktree;
}

/** The board is not trusted with a command line: the program must be a known one, and the id cannot pass for a flag. */
function resumeCommand(run: Run | undefined, folder: string): string[] | null {
  const program = runnablePrograms().find(({ name }) => name === programIn(run?.program ?? ''));
  // An agent program finds a conversation by its folder.
  if (!program || !run?.conversation || (run.folder !== '' && run.folder !== folder)) return null;
  return /^\w[\w.-]*$/.test(run.conversation) ? [program.name, program.run.resumesWith, run.conversation] : null;
}

function sharedFolderOf(session: Session, run: Run | undefined): string | undefined {
  const origin = run && peek(session, ({ db }) => findClaim(db, run.task_id, run.claim_id)?.origin);
  const folder = origin?.slice(origin.indexOf(':') + 1);
  return folder && existsSync(folder) ? folder : undefined;
}

/** Whatever would keep the person from working here is found out before the agent is stopped. */
export async function takeTask(
  session: Session,
  input: TaskInput & { isProgram?: boolean; lease?: string | undefined },
  person: Person,
): Promise<TakenOver> {
  const { task, last, project } = peek(session, ({ db }) => {
    const found = getTask(db, input.id);
    return { task: found, last: lastWorkOn(db, found.id), project: getProject(db, found.project_id).name };
  });
  const { id } = task;
  if (last && last.host !== os.hostname() && !(last.repository && existsSync(last.repository)))
    throw new T2aError('USAGE', say.onAnotherMachine(id, last.host));
  const ask: Ask = (name, given) => retryWhileBusy(() => runnerCall({ ...session, project }, name, given));
  const repository = await repositoryFor(task, last, person);
  if (repository) await checkBelonging({ repository, ask }, { projectIds: [task.project_id] });

  // In TaskToAgent, `take` is another name for `claim`. So with no run to take over, a program gets an ordinary claim,
  // whose lease gives the task back if the program dies.
  const isOrdinaryClaim = (input.lease ?? input.claim) !== undefined || (input.isProgram && !last);
  const brief = await retryWhileBusy(() =>
    isOrdinaryClaim
      ? claimTask(session, { ...input, id })
      : write(session, (tx) => briefForHolder(tx, takeOver(tx, getTask(tx.db, id), input.force, session.origin))),
  );
  await waitForRunner(session, id, () => person.tell(say.STOPPING));
  const clone =
    repository && (await oneAtATime(repository, () => prepareFolder(session, { repository, ask }, brief, person)));
  // Taking a task clears its doubts, so this is the last chance to show them.
  for (const doubt of openDoubts(task)) person.tell(say.hadDoubt(doubtLine(doubt)));
  const secret = openDoubts(task).find(({ kind }) => kind === 'secret');
  if (clone && secret && last && task.pending_commit)
    updateNotes(clone, { secretFound: { doubt: secret, patch: { base: last.base, commit: task.pending_commit } } });
  if (clone) await setUp(repository, clone, person);
  const { run, branch } = peek(session, ({ db }) => ({ run: lastAgentRunOn(db, id), branch: getTask(db, id).branch }));
  const folder = clone?.top ?? sharedFolderOf(session, run) ?? person.cwd;
  return { ...brief, branch, folder, resume: resumeCommand(run, folder) };
}

/** A folder in which a reviewer can try the work and fix it. It claims nothing. Nothing if the work is not on this machine. */
export async function openForReview(
  session: Session,
  attempt: Attempt,
  env: Environment,
): Promise<{ top: string; setUp(person: Person): Promise<void> } | undefined> {
  const top = await openWorktreeOf(attempt, env, { T2A_DB: session.store.path });
  if (!top) return undefined;
  return {
    top,
    async setUp(person: Person): Promise<void> {
      // A folder in which an agent is at work is its runner's to set up.
      const folder = attempt.ended_at === null ? undefined : readFolder(top);
      if (folder) await setUp(await openRepository(attempt.repository, env), folder, person);
    },
  };
}
