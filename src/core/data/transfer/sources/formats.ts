/** The formats that can be imported, and how each is recognised. */
import { T2aError } from '../../../base/errors.ts';
import { parseChoice } from '../../../base/input/values.ts';
import type { SourceFile } from '../batch.ts';
import { looksLikeBacklogTask } from '../readers/backlog/fields.ts';
import { backlog } from '../readers/backlog.ts';
import { beads } from '../readers/beads.ts';
import { csv, looksLikeCsv } from '../readers/csv.ts';
import { github } from '../readers/github.ts';
import { json } from '../readers/json.ts';
import { refuseFencedJson } from '../readers/json-files.ts';
import { kanban, looksLikeKanban } from '../readers/kanban.ts';
import { looksLikeChecklist, markdown } from '../readers/markdown.ts';
import { readDocument } from '../readers/plan/document.ts';
import { readingsOf } from '../readers/plan/shapes.ts';
import { plan, uncertain } from '../readers/plan.ts';
import { ralph } from '../readers/ralph.ts';
import { taskmaster } from '../readers/taskmaster.ts';
import { taskwarrior } from '../readers/taskwarrior.ts';
import { RESHAPED } from '../snapshot/wording.ts';
import * as say from '../wording.ts';

export const READERS = { beads, taskmaster, backlog, taskwarrior, github, csv, plan, kanban, ralph, markdown, json };

/** `t2a` is our own export, which is copied rather than translated. */
export type Format = OtherFormat | 't2a';
export type OtherFormat = keyof typeof READERS;
const FORMATS = [...Object.keys(READERS), 't2a'] as Format[];

/** `jsonl` names both our export and a batch, so the content decides between them. */
const OTHER_NAMES: Record<string, Format | undefined> = { tsv: 'csv', md: 'markdown', jsonl: undefined };

export function parseFormat(name: string): Format | undefined {
  const word = name.trim().toLowerCase();
  return Object.hasOwn(OTHER_NAMES, word) ? OTHER_NAMES[word] : parseChoice(name, FORMATS, 'format');
}

/** Enough for the first few records, so that a huge file is not parsed just to be recognised. */
const SAMPLE_CHARS = 2 * 1024 * 1024;

/**
 * Recognises a JSON format by its keys. A quote inside a JSON string is escaped, so users' text cannot pass for a key.
 */
function jsonFormat(sample: string): OtherFormat {
  const has = (key: string, value = ''): boolean => new RegExp(`[{,]\\s*"(?:${key})"\\s*:\\s*${value}`).test(sample);
  if (sample.startsWith('{') && has('userStories|user_stories')) return 'ralph';
  if (sample.startsWith('{') && has('tasks', '\\[') && !has('issue_type|uuid')) return 'taskmaster';
  if (has('issue_type|depends_on_id|_type')) return 'beads';
  if (has('uuid')) return 'taskwarrior';
  if (has('number', '\\d') || (has('state') && has('url|html_url'))) return 'github';
  if (has('url|html_url', '"[^"]*/(?:issues|pull)\\\\?/\\d+"')) return 'github';
  const hasBeadsField =
    has('created_at', '"') || has('priority', '\\d') || has('status', '"(open|closed|in_progress)"');
  if (has('id', '"') && hasBeadsField) return 'beads';
  // gh prints only the fields that were asked for, and sorts them, so its `body` comes before its `title`.
  const isSortedByGh = /^(?:\[\s*)?\{\s*"body"\s*:/.test(sample);
  const hasGitHubsField = has('login') || has('labels', '\\[\\s*\\{') || has('state', '"(?:OPEN|CLOSED)"');
  return isSortedByGh || hasGitHubsField || (has('body') && has('state|assignees?|milestone')) ? 'github' : 'json';
}

/** Returns an error, for the caller to throw, if the document may hold tasks but has no certain reading. */
function markdownFormat(file: SourceFile): OtherFormat | T2aError | undefined {
  const document = readDocument(file);
  const readings = readingsOf(document);
  const { certain, possible } = readings;
  // Tasks that have sections or records of their own are a plan even under "Done" and "To do".
  const areCards = typeof certain !== 'object' || certain.unit === 'checkboxes';
  if (areCards && looksLikeKanban(document)) return 'kanban';
  if (certain) return certain === 'checklist' ? 'markdown' : 'plan';
  return possible.length ? uncertain(document, readings) : undefined;
}

const MARKDOWN_SIGN = /^ {0,3}(?:#|[=-]{3,}\s*$|(?:\d+[.)]|[-*+•])\s|<task[\s>]|\|? ?:?-+:? ?\|)/m;

const endsLikeAnExport = (text: string): boolean => /\{\s*"type"\s*:\s*"end"\s*\}[\s\]]*$/.test(text.slice(-100));

/** An undamaged t2a export never reaches this function, because `intake.ts` recognises it by its first bytes. */
export function detectFormat({ name, text }: SourceFile): OtherFormat {
  const sample = text.trimStart().slice(0, SAMPLE_CHARS);
  if (!sample) throw new T2aError('USAGE', say.emptySource(name));
  if (/^[{[]/.test(sample) && endsLikeAnExport(text)) throw new T2aError('USAGE', RESHAPED);
  if (/^(\{|\[\s*([{\]"[]|$))/.test(sample) && !sample.startsWith('[ ] ')) return jsonFormat(sample);
  if (looksLikeBacklogTask(sample)) return 'backlog';
  const isChecklist = looksLikeChecklist(text);
  // A cell may hold a checklist, and a heading may read like a header row: the file's name breaks the tie.
  const isNamedMarkdown = /\.(md|markdown)$/i.test(name);
  if (!isNamedMarkdown && looksLikeCsv(text)) return 'csv';
  const asMarkdown = MARKDOWN_SIGN.test(sample) || isChecklist ? markdownFormat({ name, text }) : undefined;
  if (typeof asMarkdown === 'string') return asMarkdown;
  // Almost any text may have bullets, so a reading by bullets alone is offered only when nothing else fits.
  const [first] = (asMarkdown?.details?.readings ?? []) as { unit: string }[];
  const hasStructure = asMarkdown && first?.unit !== 'bullets';
  if (isChecklist && hasStructure) throw asMarkdown;
  if (isChecklist) return 'markdown';
  if (isNamedMarkdown && !hasStructure && looksLikeCsv(text)) return 'csv';
  if (/\.[ct]sv$/i.test(name)) return 'csv';
  if (hasStructure) throw asMarkdown;
  refuseFencedJson({ name, text });
  throw asMarkdown ?? new T2aError('USAGE', say.unknownFormat(name, FORMATS));
}
