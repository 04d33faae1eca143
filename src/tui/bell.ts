import type { App } from './app.ts';

/** Rings when more tasks need a person than did before, unless that is their own doing. Returns how to stop. */
export function ringWhenNeeded(app: App, ring: () => void): () => void {
  let seen = app.state.overview;
  return app.subscribe(() => {
    const { overview, settings } = app.state;
    const event = overview?.lastEvent;
    const own = event?.id !== seen?.lastEvent?.id && event?.actor === app.session.caller;
    if (settings.bell && !own && overview && seen && overview.needYou > seen.needYou) ring();
    seen = overview;
  });
}
