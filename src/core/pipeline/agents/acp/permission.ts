/** Answers an agent that asks whether it may make a tool call. */

import type { PermissionOption, RequestPermissionOutcome } from '@agentclientprotocol/sdk';
import { textOf } from '../fields.ts';
import { mayEdit, mayRun } from '../ordinary-work.ts';
import type { OrdinaryWork } from '../program.ts';
import { type Call, EDIT_KINDS, lineOf } from './reading.ts';

/** Matches the name of one of t2a's tools. Agents differ in how they put the server's name before the tool's. */
const T2A_TOOL = /^(mcp__)?t2a(__|[_./]|: )\w/i;

export function isAllowed(call: Call, work: OrdinaryWork): boolean {
  const { kind, name, title, files, input, server } = call;
  if (server) return server === 't2a';
  if (kind === 'execute') return lineOf(call) !== '' && mayRun(work, lineOf(call), textOf(input.cwd ?? input.workdir));
  const areEditable = files.every((file) => mayEdit(work, file));
  if (EDIT_KINDS.includes(kind)) return files.length > 0 && areEditable;
  if (['read', 'search', 'think'].includes(kind)) return areEditable;
  // The title of a call that has a command or a file may be the model's own words.
  return kind !== 'fetch' && !call.command && files.length === 0 && T2A_TOOL.test(name || title);
}

/** An answer holds for one call, because "always" would be saved in the user's settings. */
export function optionFor(kind: 'allow_once' | 'reject_once', options: PermissionOption[]): RequestPermissionOutcome {
  const option = options.find((one) => one.kind === kind);
  return option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' };
}
