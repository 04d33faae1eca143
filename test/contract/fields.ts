/** Finds the fields in the tours' answers, and words the documented ones as lines of promised.txt. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/cli.ts';
import { type Fields, lacks } from './compare.ts';
import type { Answer } from './tours/walker.ts';

/** Their keys are the user's own, or vary with what an event changed. */
const OPEN_ENDED = /\.(refs|agentAliases|before|after)$/;

/** The docs show names like these in other records, but neither what `help` answers nor the rest of an Event's `data`. */
const UNDOCUMENTED = /^json help \.data|^record Event \.data\.(?!(before|after|forced|wait_ms)\b)/;

const read = (file: string): string => readFileSync(path.join(ROOT, file), 'utf8');

function fieldsInModel(name: string): string[] {
  const [body] = new RegExp(`interface ${name} [^]*?\\n}`).exec(read('src/core/base/model.ts'));
  return [...body.matchAll(/^ {2}(\w+\??):/gm)].map(([, field]) => field);
}

/** The records that several answers share. A `?` marks a field that may be absent. */
const RECORDS: Record<string, string[]> = {
  ...Object.fromEntries(
    ['Task', 'Brief', 'LogLine', 'Event', 'Project', 'Dep', 'Usage', 'Pause', 'LeftOut', 'PageInfo'].map((name) => [
      name,
      fieldsInModel(name),
    ]),
  ),
  Runner: ['name', 'host', 'program', 'working', 'resting', 'workers', 'busy', 'waiting_until', 'limited', 'seen_at'],
  Error: ['code', 'message'],
};

export function fieldsIn(answers: Answer[]): Fields {
  const fields: Fields = new Map();
  function visit(place: string, value: unknown): void {
    const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
    fields.set(place, (fields.get(place) ?? new Set<string>()).add(type));
    if (Array.isArray(value)) for (const item of value) visit(`${place}[]`, item);
    else if (type === 'object' && !OPEN_ENDED.test(place))
      for (const [key, item] of Object.entries(value)) visit(`${place}.${key}`, item);
  }
  for (const { about, document } of answers) {
    const { hint: _forPeople, ...members } = document;
    for (const [key, value] of Object.entries(members)) visit(`${about} .${key}`, value);
  }
  return fields;
}

/** The names that the text shows as fields: `name`, `details.name`, `{name, other}` or a JSON key. */
export function namesShownIn(text: string): Set<string> {
  const shown = text.match(/`[\w.]+`|`\{[\w, ]+\}`|"\w+":/g) ?? [];
  return new Set(shown.flatMap((span) => span.match(/\w+/g) ?? []));
}

export function userDocs(): string {
  const pages = readdirSync(path.join(ROOT, 'docs')).filter(
    (name) => name.endsWith('.md') && name !== 'architecture.md',
  );
  return ['README.md', 'AGENT.md', ...pages.map((name) => `docs/${name}`)].map(read).join('\n');
}

function recordsAt(fields: Fields, place: string): string[] {
  const names = Object.keys(RECORDS).filter((name) =>
    RECORDS[name].every((field) => field.endsWith('?') || !lacks(fields, place, field)),
  );
  // A Task has all the fields of a Dep, and a reason from `task why` has those of an Error.
  return names.filter((name) =>
    name === 'Dep' ? !names.includes('Task') : name !== 'Error' || place.endsWith('.error'),
  );
}

/** A line for each documented field. A record's fields are listed under its name, and answers refer to that name. */
export function fieldPromises(fields: Fields, documented: Set<string>): string[] {
  const places = [...fields.keys()];
  function linesFor(place: string, label: string, mark = ''): string[] {
    if (!fields.has(place) || UNDOCUMENTED.test(label)) return [];
    const records = recordsAt(fields, place);
    const members = places
      .filter((other) => other.startsWith(`${place}.`))
      .map((other) => other.slice(place.length + 1))
      .filter((key) => documented.has(key))
      .flatMap((key) => {
        const record = records.find((name) => RECORDS[name].includes(key) || RECORDS[name].includes(`${key}?`));
        if (!record) return linesFor(`${place}.${key}`, `${label}.${key}`);
        return linesFor(`${place}.${key}`, `record ${record} .${key}`, RECORDS[record].includes(key) ? '' : '?');
      });
    const types = [...fields.get(place)].flatMap((type) => (type === 'object' && records.length ? records : [type]));
    return [
      ...types.map((type) => (type === 'null' ? label + mark : `${label}${mark}: ${type}`)),
      ...members,
      ...linesFor(`${place}[]`, `${label}[]`),
    ];
  }
  const roots = places.filter((place) => / \.\w+$/.test(place) && documented.has(place.split('.').at(-1)));
  const lines = [...new Set(roots.flatMap((place) => linesFor(place, place)))];
  return lines.filter((line) => !isImplied(line, lines));
}

/** A line about a list's items or an object's members already says that the list or the object is there. */
function isImplied(line: string, lines: string[]): boolean {
  const [place, type] = line.split(': ');
  // These lines stay, because they are what requires a record to have the field under every command.
  if (type && /^record \w+ \.\w+\??$/.test(place)) return false;
  const endings = type ? ({ array: ['[]'], object: ['.'] }[type] ?? []) : [':', '.', '[]'];
  return endings.some((ending) => lines.some((other) => other.startsWith(place + ending)));
}
