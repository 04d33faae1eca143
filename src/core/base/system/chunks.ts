const CHUNK_CHARS = 64 * 1024;

/** Joins small pieces of a long text, so that each does not cost a write of its own. No piece is split. */
export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARS) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
