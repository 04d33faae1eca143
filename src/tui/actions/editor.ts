/** Edits a task's content in the person's editor. The draft file is deleted only when that loses no text. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  decodeText,
  type Phrase,
  restoreTask,
  runEditor,
  type T2aError,
  type Task,
  updateTask,
} from '../../core/index.ts';
import type { App } from '../app.ts';
import type { TaskContext } from '../keys/binding.ts';
import { type Answer, openConfirm } from '../screens/confirm.tsx';
import { EDITOR } from '../screens/form/wording.ts';
import { currentTask, perform } from './perform.ts';
import { DID } from './wording.ts';

interface Draft {
  file: string;
  /** The version of the task that the person last saw, which a save is checked against. */
  base: Task;
}

export function editInEditor({ app, task }: TaskContext): Promise<void> {
  const file = path.join(mkdtempSync(path.join(app.env.TMPDIR || os.tmpdir(), 't2a-')), `task-${task.id}.md`);
  writeFileSync(file, task.content);
  return edit(app, { file, base: task });
}

/** Editors add a line break at the end of a file. It is dropped, so that it does not count as a change. */
function contentOf({ file, base }: Draft): string {
  const text = decodeText(readFileSync(file));
  return base.content.endsWith('\n') ? text : text.replace(/\r?\n$/, '');
}

function isUnchanged(draft: Draft): boolean {
  try {
    return contentOf(draft) === draft.base.content;
  } catch {
    // The save will fail on the same error, and will report it together with the draft's path.
    return false;
  }
}

function discard({ file }: Draft): void {
  rmSync(path.dirname(file), { recursive: true, force: true });
}

async function edit(app: App, draft: Draft): Promise<void> {
  let failure: Phrase | undefined;
  await app.terminal.suspendFor(async () => {
    failure = await runEditor(draft.file, app.env);
  });
  if (isUnchanged(draft)) {
    discard(draft);
    app.notify(failure ?? EDITOR.unchanged, failure ? 'danger' : 'warning');
  } else if (failure) offerRecovery(app, draft, failure, { label: EDITOR.save, run: () => save(app, draft) });
  else await save(app, draft);
}

function save(app: App, draft: Draft, restoring = false): Promise<void> {
  const { id, content, revision } = draft.base;
  return perform(app, {
    run() {
      // A new title or priority also makes a revision, but only new content conflicts with this draft.
      const now = currentTask(app, id) ?? (restoring ? restoreTask(app.session, { id }) : undefined);
      const ifRevision = now?.content === content ? now.revision : revision;
      return updateTask(app.session, { id, content: contentOf(draft), ifRevision });
    },
    notice: DID.saved,
    onDone: () => discard(draft),
    onRefused: (error) => recover(app, draft, error),
  });
}

function recover(app: App, draft: Draft, error: T2aError): void {
  const { id } = draft.base;
  const theirs = error.code === 'CONFLICT' ? currentTask(app, id) : undefined;
  if (theirs) {
    const informed = { ...draft, base: theirs };
    const copy = path.join(path.dirname(draft.file), 'theirs.md');
    writeFileSync(copy, theirs.content);
    offerRecovery(
      app,
      draft,
      EDITOR.clash,
      { label: EDITOR.overwrite, run: () => save(app, informed) },
      EDITOR.theirsAt(copy),
    );
  } else if (error.code === 'NOT_FOUND') {
    offerRecovery(app, draft, EDITOR.deleted, { label: EDITOR.restore, run: () => save(app, draft, true) });
  } else offerRecovery(app, draft, error.wording.message, { label: EDITOR.save, run: () => save(app, draft) });
}

function offerRecovery(app: App, draft: Draft, problem: Phrase, yes: Answer, ...more: Phrase[]): void {
  openConfirm(app, {
    title: EDITOR.notSaved,
    subject: draft.base,
    warning: problem,
    paragraphs: [EDITOR.draftAt(draft.file), ...more],
    yes,
    edit: { label: EDITOR.again, run: () => edit(app, draft) },
    no: EDITOR.leave,
  });
}
