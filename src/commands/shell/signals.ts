const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface StopSignals {
  /** Aborted by the first signal, whose name is the reason. */
  stop: AbortSignal;
  /** Aborted by the second signal. */
  kill: AbortSignal;
  raise(name: string): void;
  close(): void;
}

/** Lets a command that starts other programs end them in good order. */
export function onStopSignals(ignored?: (typeof STOP_SIGNALS)[number]): StopSignals {
  const [stop, kill] = [new AbortController(), new AbortController()];
  const onSignal = (name: string): void => {
    if (name !== ignored) (stop.signal.aborted ? kill : stop).abort(name);
  };
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  return {
    stop: stop.signal,
    kill: kill.signal,
    raise: (name) => stop.abort(name),
    close: () => {
      for (const name of STOP_SIGNALS) process.off(name, onSignal);
    },
  };
}
