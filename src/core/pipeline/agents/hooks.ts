/** What happens on the board at each moment that an agent program's hooks report. */

import { existsSync } from 'node:fs';
import { MINUTE_MS, SECOND_MS, type Task } from '../../base/model.ts';
import { briefOn, type CallerBrief, claimedTasks, type Fits } from '../../board/interactive/caller-brief.ts';
import { openSession, type Session } from '../../board/session.ts';
import { heartbeatTask } from '../../board/workflow/claims.ts';
import { releaseTask } from '../../board/workflow/verbs.ts';
import * as notes from '../../store/workspace/window-notes.ts';
import type { Workspace } from '../../store/workspace/workspace.ts';
import { identifyCaller, isSharedName } from './caller.ts';
import type { AgentProgram, HookMoment } from './program.ts';

export interface HookEvent {
  program: AgentProgram;
  moment: HookMoment;
  conversation: string;
  /** The program's word for why a conversation starts or ends, such as `resume` or `clear`. */
  cause: string;
  /**
   * Whether the hook's output would reach the agent that holds the task, and be new to it. False in a subagent, and
   * straight after a reminder.
   */
  listening: boolean;
  /** All that the program sent, which includes a tool's reply. */
  raw: string;
}

export interface HookOptions {
  /** The value of `--agent`. */
  agent?: string | undefined;
  fits: Fits;
  clock?: () => number;
}

/**
 * The agent program waits for its hook, so a hook gives up on a locked board soon and leaves the work to the next hook.
 */
const BUSY_MS = SECOND_MS;
const RENEW_AFTER_MS = MINUTE_MS;
const ENDED = 'the conversation ended';

const isClearing = ({ program, cause }: HookEvent): boolean =>
  program.identity.renamesConversation === true && cause === 'clear';

/**
 * Claude Code changes a conversation's id without restarting its MCP server. These notes let the hooks and the server
 * keep calling under the same name.
 */
function followWindow(workspace: Workspace, event: HookEvent): void {
  const { program, moment, conversation } = event;
  if (!program.identity.renamesConversation || (moment !== 'start' && moment !== 'end')) return;
  const hostProcess = notes.hostProcessKey();
  const earlier = moment === 'start' && isClearing(event) && notes.readNote(workspace, hostProcess);
  if (earlier) notes.writeNote(workspace, notes.conversationKey(conversation), earlier);
  else if (moment === 'end' && !isClearing(event)) notes.removeNote(workspace, hostProcess);
  else notes.writeNote(workspace, hostProcess, notes.windowOf(workspace, conversation));
}

/** Where windows share a name, a claim belongs to the first conversation in which a tool's reply showed it. */
function isOwn(workspace: Workspace, { moment, conversation, raw }: HookEvent, { claim_id }: Task): boolean {
  const key = `claim-${claim_id}`;
  const owner = notes.readNote(workspace, key);
  if (owner !== undefined) return owner === conversation;
  if (moment === 'tool' && raw.includes(`${claim_id}`)) notes.writeNote(workspace, key, conversation);
  // A claim of unknown owner may be another window's, so it is left to lapse.
  return moment !== 'end';
}

function renew(session: Session, claimed: Task[]): void {
  for (const { id, claim_id, lease_until, active_at } of claimed) {
    const due = lease_until !== null && session.clock() - (active_at ?? 0) >= RENEW_AFTER_MS;
    if (due) heartbeatTask(session, { id, claim: claim_id ?? undefined });
  }
}

function remind(workspace: Workspace, session: Session, claimed: Task[]): CallerBrief | undefined {
  const key = ({ claim_id }: Task): string => `reminded-${claim_id}`;
  const fresh = claimed.filter((task) => notes.readNote(workspace, key(task)) === undefined);
  for (const task of fresh) notes.writeNote(workspace, key(task), '');
  // The program may be about to exit, so a reminder carries no messages, which might be marked as read and never seen.
  return fresh.length > 0 ? briefOn(session, fresh, () => false) : undefined;
}

/** Returns what the agent should be told, if anything. With nothing to do, it takes no write lock. */
export function runHook(workspace: Workspace, event: HookEvent, options: HookOptions): CallerBrief | undefined {
  if (!existsSync(workspace.database.value)) return undefined;
  followWindow(workspace, event);
  const caller = identifyCaller(workspace, { agent: options.agent, hook: event });
  const session = openSession(workspace, { caller: caller.value, busyMs: BUSY_MS, clock: options.clock ?? Date.now });
  try {
    const shared = isSharedName(caller) || caller.source === workspace.configPath;
    const claimed = claimedTasks(session).filter((task) => !shared || isOwn(workspace, event, task));
    if (event.moment === 'start') notes.removeOldNotes(workspace, Date.now());
    if (event.moment === 'tool') renew(session, claimed);
    // A runner passes down a claim, and settles the task itself.
    if (event.moment === 'end' && !isClearing(event) && session.claims.size === 0) {
      for (const { id, claim_id } of claimed) releaseTask(session, { id, claim: claim_id ?? undefined, reason: ENDED });
    }
    if (claimed.length === 0 || event.moment === 'end' || !event.listening) return undefined;
    if (event.moment === 'stop') return remind(workspace, session, claimed);
    const brief = briefOn(session, claimed, options.fits);
    return event.moment === 'start' || brief.messages.length > 0 || brief.unread.length > 0 ? brief : undefined;
  } finally {
    session.store.close();
  }
}
