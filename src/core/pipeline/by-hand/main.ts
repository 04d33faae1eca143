/** Work that a person does in a task's folder. */

export { refuseIfUnsaved, saveBeforeVerb, saveFolder } from './hand-in.ts';
export { openForReview, takeTask } from './take.ts';
export { workIn } from './terminal.ts';
