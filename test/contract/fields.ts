/** Turns answers into lines of promised.txt: where a field stands, and its type. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/cli.ts';
import type { Answer } from './tours/walker.ts';

/** Their keys are the user's own, or vary with what an event changed. */
const OPEN_ENDED = /\.(refs|agentAliases|before|after)$/;

const MODEL = readFileSync(path.join(ROOT, 'src', 'core', 'base', 'model.ts'), 'utf8');

/** No one command shows every field of these with a value, so their types are promised once, for all commands. */
const RECORDS = ['Task', 'Brief', 'LogLine', 'Usage', 'Pause', 'LeftOut'].map((name) => {
  const [body] = new RegExp(`interface ${name} [^]*?\\n}`).exec(MODEL);
  return { name, fields: [...body.matchAll(/^ {2}(\w+)\??:/gm)].map(([, field]) => field) };
});

/** A record is known by its first fields, because MCP leaves out some of the later ones. */
const recordsIn = (value: object) => RECORDS.filter(({ fields }) => fields.slice(0, 4).every((key) => key in value));

/** A record's field has a line under the record's name and, with `inPlace`, another where it stands. */
function fieldsOf(value, at: string, inPlace: boolean): string[] {
  if (value === null) return [at];
  if (Array.isArray(value)) return [`${at}: array`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`, inPlace))];
  if (typeof value !== 'object' || OPEN_ENDED.test(at)) return [`${at}: ${typeof value}`];
  const records = recordsIn(value);
  const members = Object.entries(value).flatMap(([key, item]) => {
    const record = records.find(({ fields }) => fields.includes(key));
    return [
      ...(record ? fieldsOf(item, `record ${record.name} .${key}`, false) : []),
      ...(!record || inPlace ? fieldsOf(item, `${at}.${key}`, inPlace) : []),
    ];
  });
  return [...records.map(({ name }) => `${at}: ${name}`), ...members];
}

export const answerFacts = (answers: Answer[], inPlace = true) =>
  answers.flatMap(({ about, document: { hint: _forPeople, ...document } }) => fieldsOf(document, `${about} `, inPlace));

/** The fields that were only ever null or an empty list, and the records' fields that no answer had. */
export function withoutType(answers: Answer[]) {
  const declared = RECORDS.flatMap(({ name, fields }) => fields.map((field) => `record ${name} .${field}`));
  const facts = [...new Set([...answerFacts(answers, false), ...declared])];
  return facts
    .map((fact) => fact.replace(/: array$/, '[]'))
    .filter((at) => !at.includes(': ') && !facts.some((fact) => fact.startsWith(`${at}:`) || fact.startsWith(`${at}.`)))
    .sort();
}
