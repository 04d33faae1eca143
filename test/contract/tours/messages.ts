/** Each way that a message reaches a task's holder: a reply, a refusal, a brief and a hook. */
import type { Walker } from './walker.ts';

const hook = (name: string) => `ann: hook claude < ${JSON.stringify({ session_id: 'talk', hook_event_name: name })}`;

const TOUR = `
lead: project add talk
lead: task add Listen
lead: task tell @Listen Early
ann: task claim @Listen
lead: task tell @Listen Reply
ann: task heartbeat @Listen
lead: task tell @Listen Brief
ann: brief
lead: task tell @Listen Refusal
ann: task done @Listen --result Heard
lead: task tell @Listen ${'Long'.repeat(500)}
ann: brief
ann: task show @Listen
lead: task tell @Listen Hook
${hook('PostToolUse')}
${hook('SessionStart')}
${hook('Stop')}
lead: task logs @Listen
ann: task done @Listen --result Heard`;

export const messages = ({ walk }: Walker) => walk(TOUR, { env: { T2A_PROJECT: 'talk' } });
