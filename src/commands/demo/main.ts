/**
 * `t2a demo`: the real runner and the real board, in a temporary folder. It is a bundle of its own, which its agents
 * load too.
 */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { LANGUAGES, localeLanguage, optional, overview, parseChoice, SECOND_MS, Watchdog } from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import type { Reply } from '../shell/output/output.ts';
import { onStopSignals } from '../shell/signals.ts';
import { Narrator } from './narrator.ts';
import { environmentFor, openStage, type Stage, startRunner } from './stage.ts';
import { AFTERWARDS } from './wording.ts';

export { act } from './agents.ts';

/** How long an agent takes over a step, so that a viewer can follow it. */
const PACE_MS = 4 * SECOND_MS;

type Flags = Record<'layout' | 'lang' | 'theme', string | undefined>;

export async function playDemo(flags: Flags, { invocation: { installFolder }, output }: Context): Promise<Reply> {
  const { stdin, stdout } = process;
  const language =
    optional(flags.lang, (given) => parseChoice(given, LANGUAGES, 'language')) ?? localeLanguage(process.env);
  const signals = onStopSignals();
  // Every process of the demo carries this watchdog's tag, so none survives even if this one is killed outright.
  const watchdog = new Watchdog();
  let folder: string | undefined;
  let stage: Stage | undefined;
  try {
    folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-demo-')));
    const env = { ...environmentFor(folder, process.env, language), ...watchdog.tag.variables };
    // The board runs git too, with this process's own environment.
    for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
    Object.assign(process.env, env);
    stage = openStage(folder, env, language);
    if (output.json) return { data: overview(stage.session, {}), text: () => '' };
    const narrator = new Narrator(stage.session);
    // Without a terminal the board prints one frame and returns, so there is nothing to watch.
    if (stdin.isTTY && stdout.isTTY) startRunner(stage, installFolder, PACE_MS).then((why) => narrator.interrupt(why));
    const { openBoard } = await import('../../tui/main.ts');
    await openBoard({
      ...{ ...flags, readOnly: false, once: false, allProjects: false },
      ...{ workspace: stage.workspace, installFolder, stdin, stdout },
      narrate: () => narrator.caption(),
      stop: signals.stop,
    });
    return { data: null, text: () => AFTERWARDS[language] };
  } finally {
    await watchdog.tag.endAll();
    watchdog.close();
    stage?.session.store.close();
    if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    signals.close();
    // A signal still ends the process as a signal, now that there is nothing left to clear away.
    if (signals.stop.aborted) process.kill(process.pid, signals.stop.reason);
  }
}
