import { diffOfRun, latestRun, openDoubts, plainText, pointToDoubts, T2aError } from '../../core/index.ts';
import { noBranch, noChanges } from '../run/wording.ts';
import { Option, type Reply, type Screen, T2aCommand, type Usage } from '../shell/index.ts';
import { doubtsText } from '../shell/output/tasks.ts';

const MOST_DIFF = 16 * 2 ** 20;

function patchText({ paint }: Screen, patch: string): string {
  const colours: Record<string, (line: string) => string> = { '+': paint.green, '-': paint.red, '@': paint.cyan };
  // A lone carriage return must not start a line, which could pass for an added or removed one.
  return plainText(patch.replaceAll('\r', ''))
    .replace(/\n$/, '')
    .replace(/^(?:diff --git |[-+@]).*/gm, (line) => (colours[line.charAt(0)] ?? paint.bold)(line));
}

export default class TaskDiffCommand extends T2aCommand {
  static override usage: Usage = {
    description: "Show the changes on a task's branch, leaving out its prerequisites' work",
    examples: [['Review what `run --worktree` committed', 't2a task diff 1']],
  };

  id = Option.String({ name: 'id' });

  /** Its output is a patch, which nothing may be added to. */
  protected override readonly carriesMessages = false;

  protected async respond(): Promise<Reply> {
    const { task, run } = latestRun(this.session, { id: this.id, withBranch: true });
    if (!run) throw new T2aError('NOT_FOUND', noBranch(task.id));
    const text = await diffOfRun(run, MOST_DIFF);
    const doubts = openDoubts(task);
    return {
      data: { text, doubts },
      text(screen) {
        // In a pipe the output must be the patch alone, so only the hint tells of doubts.
        const lead = screen.width && doubts.length ? `${doubtsText(screen, { doubts })}\n\n` : '';
        return lead + (text ? patchText(screen, text) : screen.translate(noChanges(run.branch)));
      },
      hint: pointToDoubts(task),
    };
  }
}
