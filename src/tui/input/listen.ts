import { decode, type Input, sequenceWaitMs } from './decode.ts';

/** Calls `handle` once for each burst of input, until the returned function is called. */
export function listen(stdin: NodeJS.EventEmitter, handle: (inputs: Input[]) => void): () => void {
  let pending = '';
  let timer: NodeJS.Timeout | undefined;
  const take = (data: string, final: boolean): void => {
    clearTimeout(timer);
    const { inputs, rest } = decode(pending + data, final);
    pending = rest;
    if (rest) timer = setTimeout(take, sequenceWaitMs(rest), '', true);
    if (inputs.length) handle(inputs);
  };
  const onData = (data: string): void => take(data, false);
  stdin.on('data', onData);
  return () => {
    clearTimeout(timer);
    stdin.off('data', onData);
  };
}
