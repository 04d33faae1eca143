import { createHash } from 'node:crypto';

/** A seeded source of choices. The seed fixes the graph and each worker's dice; the scheduler still orders the races. */
export function dice(seed, stream) {
  let state = createHash('sha256').update(`${seed}/${stream}`).digest().readUInt32LE() || 1;
  const fraction = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  return {
    fraction,
    chance: (probability) => fraction() < probability,
    between: (least, most) => least + Math.floor(fraction() * (most - least + 1)),
  };
}
