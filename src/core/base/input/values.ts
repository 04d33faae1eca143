/**
 * Validates the values that callers give. Each parser returns the value as it will be stored, or says what is wrong.
 */
import { T2aError } from '../errors.ts';
import { LIMITS, PRIORITIES, type Priority, STATUSES, type Status, type TaskRef } from '../model.ts';
import { nearest } from '../text/nearest.ts';
import * as say from './wording.ts';
import { PRIORITY_NAMES, STATUS_NAMES } from './wording.ts';

/** Returns a task's id as a number, or its code in capitals. */
export function parseTaskRef(ref: TaskRef): number | string {
  const text = String(ref).trim();
  if (/^#?\d{1,15}$/.test(text)) return Number(text.replace('#', ''));
  if (/^T-[A-Z0-9]{6}$/i.test(text)) return text.toUpperCase();
  const isList = /^(?:#?\d+|T-[A-Z0-9]{6})\s*[-–—~,、]\s*(?:#?\d|T-)/i.test(text.normalize('NFKC'));
  throw new T2aError('USAGE', isList ? say.severalTasks(text) : say.badTaskRef(text));
}

export function parseChoice<Choice extends string>(value: string, choices: readonly Choice[], field: string): Choice {
  const choice = choices.find((candidate) => candidate.toLowerCase() === value.trim().toLowerCase());
  if (choice) return choice;
  throw new T2aError('USAGE', say.badChoice(field, value, choices, nearest(value, choices)));
}

export function findStatus(value: string): Status | undefined {
  const word = value.trim().toLowerCase();
  return STATUSES.find((status) => status === word || STATUS_NAMES[status].zh === word);
}

function findPriority(value: string): Priority | undefined {
  const word = value.trim().toLowerCase();
  return PRIORITIES.find((priority) => priority === word || PRIORITY_NAMES[priority].zh === word);
}

export function parseStatus(value: string): Status {
  return findStatus(value) ?? parseChoice(value, STATUSES, 'status');
}

export function parsePriority(value: string): Priority {
  return findPriority(value) ?? parseChoice(value, PRIORITIES, 'priority');
}

/** The distinct items of "a, b" or of ["a", "b,c"]. */
export function splitList(list: string | readonly string[] | undefined): string[] {
  const items = [list ?? []].flat().flatMap((item) => item.split(/[,，]/));
  return [...new Set(items.map((item) => item.trim()).filter(Boolean))];
}

export function parseStatuses(list: string | readonly string[] | undefined): Status[] {
  return [...new Set(splitList(list).map(parseStatus))];
}

export function parseLabels(list: string | readonly string[] | undefined): string[] {
  return splitList(list).map((label) => parseName(label, 'label'));
}

/**
 * Whether the text has more than `limit` characters. One character is one or two units of `length`, so most texts need
 * no counting.
 */
export function isLongerThan(text: string, limit: number): boolean {
  return text.length > limit && (text.length > limit * 2 || [...text].length > limit);
}

export function checkLength(text: string, field: string, limit: number): void {
  if (isLongerThan(text, limit)) throw new T2aError('TOO_LARGE', say.tooLong(field, limit), { limit });
}

export function checkBatchSize(tasks: number): void {
  const limit = LIMITS.batchTasks;
  if (tasks > limit) throw new T2aError('TOO_LARGE', say.tooManyTasks(limit), { limit });
}

function parseLine(value: string, field: string, limit: number): string {
  const line = value.trim().toWellFormed();
  if (!line) throw new T2aError('USAGE', say.empty(field));
  checkLength(line, field, limit);
  if (/[\n\r]/.test(line)) throw new T2aError('USAGE', say.notOneLine(field));
  return line;
}

export function parseTitle(value: string): string {
  return parseLine(value, 'title', LIMITS.titleChars);
}

/** The first line of a commit's message. */
export function parseSubject(value: string): string {
  // Git refuses a message with a null character, which would keep the task from landing.
  return parseLine(value.replaceAll('\0', ''), 'subject', LIMITS.titleChars);
}

/** The name of a project, an agent or a label. */
export function parseName(value: string, field: string): string {
  return parseLine(value, field, LIMITS.nameChars);
}

export function parseKey(value: string): string {
  return parseLine(value, 'key', LIMITS.keyChars);
}

/** Long text, kept as given. Half a surrogate pair has no UTF-8 form, and becomes U+FFFD. */
export function parseText(value: string, field: string): string {
  const limit = LIMITS.textBytes;
  if (Buffer.byteLength(value) > limit) throw new T2aError('TOO_LARGE', say.tooBig(field, limit), { limit });
  return value.toWellFormed();
}

export function parseRequiredText(value: string | undefined, field: string): string {
  if (!value?.trim()) throw new T2aError('USAGE', say.empty(field));
  return parseText(value, field);
}

export function parseWhole(value: number | string, field: string, least: number): number {
  const text = String(value).trim();
  if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
  throw new T2aError('USAGE', say.badWhole(field, text, least));
}

/** Parses a value that may be absent. */
export function optional<Value, Parsed>(value: Value | undefined, parse: (value: Value) => Parsed): Parsed | undefined {
  return value === undefined ? undefined : parse(value);
}
