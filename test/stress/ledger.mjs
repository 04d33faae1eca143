// What the workers were told, kept apart from the database so that one can be held against the other.

/** Refusals that racing workers must expect. Any other, and above all BUSY, fails the run. */
const EXPECTED = ['NO_TASK', 'CONFLICT', 'KILLED'];

export class Ledger {
  /** Every acknowledged write: `{ worker, verb, args, data }`. */
  told = [];
  /** Each batch that was sent, answered or not, as its titles. */
  batches = [];
  /** The claims whose workers asked for a shorter lease, answered or not. */
  shortened = new Set();
  /** `[task, prerequisite]`, as planned. */
  edges = [];
  errors = [];

  async call(face, verb, args) {
    if (args.batch) this.batches.push(args.batch.map((item) => item.title));
    if (verb === 'heartbeat' && args.lease) this.shortened.add(args.claim);
    const reply = await face.call(verb, args);
    // The late owner of a parked task may finish it before the person answers.
    if (verb === 'unblock' && reply.error?.code === 'INVALID_STATUS') return reply;
    if (reply.ok) this.told.push({ worker: face.name, verb, args, data: reply.data });
    else if (!EXPECTED.includes(reply.error.code)) this.errors.push({ worker: face.name, verb, ...reply.error });
    return reply;
  }
}
