/** Ralph's `prd.json`: user stories, done one after another in the order of their priority. */
import { about, T2aError } from '../../../base/errors.ts';
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask } from '../batch.ts';
import { JsonRecord } from './json-record.ts';
import { blankTask } from './plan/outline.ts';
import * as say from './plan/wording.ts';
import { closeFinishedEpics } from './plan.ts';
import { parseExactly } from './taskmaster.ts';

interface Story {
  task: SourceTask;
  id: string;
  rank: number;
  /** Ralph has no dependencies, but programs built on it add them. */
  waitsOn: string[];
}

function readStory(record: JsonRecord): Story {
  const [id, name, priority] = [record.word('id'), record.title().trim(), record.word('priority')];
  const passes = record.take('passes') ?? false;
  if (![true, false, 'true', 'false'].includes(passes as boolean)) record.refuse(say.PASSES_IS_NOT_BOOLEAN);
  const isDone = String(passes) === 'true';
  const criteria = [record.take('acceptanceCriteria') ?? []].flat().map((one) => {
    const text = typeof one === 'string' ? one : JSON.stringify(one);
    return `- [${isDone ? 'x' : ' '}] ${text.replace(/\r?\n/g, '\n  ')}`;
  });
  const rank = priority ? Number(priority) : Number.NaN;
  if (priority && Number.isNaN(rank)) {
    record.warn(say.notARank(priority));
    record.keep('priority', priority);
  }
  const waitsOn = [...record.words('dependsOn'), ...record.words('dependencies')];
  const content = [record.text('description').trim(), criteria.join('\n'), record.content('', { notes: 'Notes' })];
  const task: SourceTask = {
    ...blankTask(record.where, id ? `${id}: ${name}` : name),
    content: content.filter(Boolean).join('\n\n'),
    status: isDone ? 'done' : 'todo',
    extras: record.extras(),
    inPlan: { number: id, name },
  };
  return { task, id, rank: Number.isNaN(rank) ? Number.MAX_VALUE : rank, waitsOn };
}

function readStories(file: SourceFile, batch: SourceBatch): void {
  const { root, lines } = about(file.name, () => parseExactly(file.text));
  const recordOf = (value: unknown): JsonRecord =>
    new JsonRecord(value, `${file.name}:${lines.get(value) ?? 1}`, batch.warnings);
  const prd = recordOf(root);
  const stories = prd.objects('userStories').map((value) => readStory(recordOf(value)));
  if (!stories.length) throw new T2aError('USAGE', say.NO_STORIES).at(prd.where);
  stories.sort((a, b) => a.rank - b.rank);

  const [project, branch, content] = [prd.word('project'), prd.word('branchName'), prd.text('description')];
  const name = [project, branch].filter(Boolean).join(': ');
  const extras = prd.extras();
  const epic: SourceTask = { ...blankTask(prd.where, name || file.name), content, extras, epic: true };
  epic.inPlan = { number: 'plan', name };
  // A branch name alone does not justify an epic, since it is no title and says nothing that an agent needs.
  const hasEpic = Boolean(project || content.trim() || extras.length);

  const byId = new Map(stories.map(({ id, task }) => [id, task]));
  const statesItsOrder = stories.some(({ waitsOn }) => waitsOn.length);
  let [before, unfinished]: (SourceTask | undefined)[] = [];
  for (const { task, waitsOn } of stories) {
    const implied = [...new Set([before, task.status === 'done' ? before : unfinished])].filter((one) => !!one);
    task.dependsOn = statesItsOrder ? waitsOn.map((id) => byId.get(id) ?? id) : implied;
    if (hasEpic) task.parent = epic;
    else task.extras.push(['branchName', branch]);
    before = task;
    if (task.status !== 'done') unfinished = task;
  }
  batch.tasks = [hasEpic ? epic : [], stories.map(({ task }) => task)].flat();
  closeFinishedEpics(batch.tasks);
}

export const ralph: Reader = { ids: 'store', read: fileByFile(readStories) };
