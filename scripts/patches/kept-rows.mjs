// Used only by ink-row-cache.patch: a row that was on a recent frame is not drawn again.

/** Enough rows for several frames of a tall terminal. */
export const MOST_KEPT = 500;

/** Caches `compute` by its first argument. When the cache is full, the least recently used answer is dropped. */
export function remembered(compute) {
  const answers = new Map();
  return (key, ...rest) => {
    const answer = answers.get(key) ?? compute(key, ...rest);
    answers.delete(key);
    answers.set(key, answer);
    if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value);
    return answer;
  };
}

/** Whether a write is the whole of row `y`. Every <Text> has a transformer, so those that change nothing are allowed. */
const isWholeRow = (write, y) =>
  write.type === 'write' &&
  write.x === 0 &&
  write.y === y &&
  !write.text.includes('\n') &&
  write.transformers.every((transform) => transform(write.text, 0) === write.text);

/** Ink's Output, drawing a plain stack of rows one row at a time. Any other frame is drawn whole. */
export function keepingRows(Output) {
  const drawRow = remembered((_key, width, { text, transformers }) => {
    const row = new Output({ width, height: 1 });
    row.write(0, 0, text, { transformers });
    return row.get().output;
  });
  return class extends Output {
    get() {
      const { operations, width, height } = this;
      if (operations.length !== height || !operations.every(isWholeRow)) return super.get();
      const rows = operations.map((write) => drawRow(`${width} ${write.text}`, width, write));
      return { output: rows.join('\n'), height };
    }
  };
}
