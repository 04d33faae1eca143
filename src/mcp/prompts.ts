/** Prompts, which hosts show as slash commands. */
import type { ToolSet } from './tools/index.ts';

export interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: { name: string; description: string }[];
  text: (args: Record<string, string | undefined>) => string;
}

const WORK: Prompt = {
  name: 'work',
  title: 'Work the board',
  description: 'Take ready tasks one at a time until none is left',
  arguments: [{ name: 'label', description: 'Only tasks with this label' }],
  text: ({ label }) => `Work through the t2a board, one task at a time.
1. Call task_next${label ? ` with the label ${JSON.stringify(label)}` : ''}. Read the task, its log and its prerequisites' results.
2. Do the work, and check it against each "- [ ]" line. Record decisions with task_log, and add work that you discover with task_add.
3. End with task_done and a result. If you need a person, use task_block with the question; if you could not do it, task_fail.
Repeat until NO_TASK. Then tell me what you finished, and what waits for me.`,
};

const PLAN: Prompt = {
  name: 'plan',
  title: 'Plan a feature',
  description: 'Break a feature into tasks and prerequisites',
  arguments: [{ name: 'feature', description: 'What to build' }],
  text: ({
    feature,
  }) => `Plan this on the t2a board: ${feature || 'the feature that we have been discussing. If there is none, ask me.'}
1. Read the code that it touches, and look for tasks that already cover it with task_search.
2. Split it into tasks that each fit one sitting. Write each for someone with no context, with its acceptance criteria as "- [ ]" lines.
3. Add them in one call of task_plan. Use depends_on only where one task needs another's result, so that the rest can run side by side.
Show me the plan, and do not start the work.`,
};

const REVIEW: Prompt = {
  name: 'review',
  title: 'Review submitted work',
  description: 'Check the work that waits for review, and approve it or send it back',
  arguments: [],
  text: () => `Review the work that others have submitted on the t2a board.
1. Call task_next with statuses ["review"]. Read the task, its result and its log.
2. Check the work itself against each criterion: read the change and run its tests. Do not mend it yourself.
3. Call task_review: approve it, or send it back with a reason that says what must change.
Repeat until NO_TASK. Then tell me what you decided.`,
};

/** Planning and reviewing need tools that the `loop` set lacks. */
export const promptsIn = (set: ToolSet): Prompt[] => (set === 'all' ? [WORK, PLAN, REVIEW] : [WORK]);
