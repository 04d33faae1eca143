import { stripVTControlCharacters } from 'node:util';
import { type DOMElement, type Instance, renderToString } from 'ink';
import { type ReactElement, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import type { App } from './app.ts';
import { Frame } from './components/frame.tsx';
import { useTerminal } from './hooks/use-terminal.ts';

function Root({ app }: { app: App }): ReactElement {
  const revision = useSyncExternalStore(app.subscribe, () => app.revision);
  const frame = useRef<DOMElement>(null);
  useTerminal(app, frame);
  useLayoutEffect(() => {
    app.renderedRevision = revision;
  });
  return <Frame app={app} ref={frame} />;
}

/** Shows the live board with Ink's `render`, or with the testing library's. */
export function mount<Ink extends Pick<Instance, 'rerender'>>(app: App, render: (root: ReactElement) => Ink): Ink {
  const ink = render(<Root app={app} />);
  app.renderNow = () => ink.rerender(<Root app={app} />);
  return ink;
}

/** One frame as plain text, for a pipe. */
export function stillFrame(app: App): string {
  const frame = renderToString(<Frame app={app} />, { columns: app.state.size.width });
  return `${stripVTControlCharacters(frame).replace(/ +$/gm, '').trimEnd()}\n`;
}
