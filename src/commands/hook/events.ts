import type { HookEvent } from '../../core/index.ts';

export const HOOK_HOSTS = ['claude', 'codex', 'gemini', 'opencode'] as const;
export type HookHost = (typeof HOOK_HOSTS)[number];

type Events = Record<string, HookEvent['moment']>;

const USUAL: Events = { SessionStart: 'start', PostToolUse: 'tool', Stop: 'stop', SessionEnd: 'end' };
const GEMINI: Events = { SessionStart: 'start', AfterTool: 'tool', AfterAgent: 'stop', SessionEnd: 'end' };

/** The host's names for the moments that t2a acts on. The opencode plugin uses Claude Code's. */
export const eventsOf = (host: HookHost): Events => (host === 'gemini' ? GEMINI : USUAL);
