/** Gets the person's attention, with the terminal's bell or a desktop notification. */
import type { Environment } from '../core/index.ts';
import type { App } from './app.ts';
import { languageOf } from './settings.ts';
import { tellTmux } from './tmux.ts';
import { needsYou } from './wording.ts';

const BELL = '\x07';

/** Most terminals show a notification for the sequence OSC 9. The terminals detected here need OSC 777. */
const supportsOsc777 = ({ TERM = '', VTE_VERSION }: Environment): boolean =>
  /^(foot|rxvt)/.test(TERM) || Boolean(VTE_VERSION);

function notify(text: string, env: Environment, write: (sequence: string) => void): void {
  const sequence = supportsOsc777(env) ? `\x1b]777;notify;t2a;${text}${BELL}` : `\x1b]9;t2a: ${text}${BELL}`;
  // tmux passes a wrapped sequence on only if `allow-passthrough` is set, so its status line shows the text too.
  write(env.TMUX ? `\x1bPtmux;\x1b${sequence}\x1b\\` : sequence);
  if (env.TMUX) void tellTmux(env, ['display-message', `t2a: ${text}`]);
}

/**
 * Rings when the number of tasks that need a person goes up, unless the person's own action raised it. Returns a
 * function that stops watching.
 */
export function ringWhenNeeded(app: App, write: (sequence: string) => void): () => void {
  let seen = app.state.overview;
  return app.subscribe(() => {
    const { overview, settings } = app.state;
    const event = overview?.lastEvent;
    const own = event?.id !== seen?.lastEvent?.id && event?.actor === app.session.caller;
    if (!own && overview && seen && overview.needYou > seen.needYou) {
      if (settings.bell) write(BELL);
      if (settings.bell === 'notify') notify(needsYou(overview.needYou)[languageOf(settings, app.env)], app.env, write);
    }
    seen = overview;
  });
}
