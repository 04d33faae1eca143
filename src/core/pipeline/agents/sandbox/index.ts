/** The programs that have a sandbox of their own. Like `trust.ts`, this is kept out of the files that every command loads. */

import type { StartRequest } from '../program.ts';
import type { Sandbox } from './bounds.ts';
import { claudeSandbox } from './claude.ts';
import { codexSandbox } from './codex.ts';

export async function sandboxFor(name: string, request: StartRequest): Promise<Sandbox> {
  if (name === 'claude') return claudeSandbox(request);
  return name === 'codex' ? codexSandbox(request) : { args: request.extra, isShellSandboxed: false };
}
