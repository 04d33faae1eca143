/** Decides which lines of promised.txt the program no longer keeps. Whatever the program has beyond them is allowed. */

/** Each place in an answer, such as `json status .data.ready`, with the JSON types that were seen there. */
export type Fields = Map<string, Set<string>>;

export interface Observed {
  /** Commands, flags, exit codes, event kinds and tool arguments, worded as in promised.txt. */
  declared: string[];
  fields: Fields;
}

/** To save an agent's context, MCP leaves these fields out of a Task or a Brief while they are not set. */
const UNSET_IN_REPLIES =
  /^reply .*\.(branch|pending_commit|landed_commit|landing|held_reason|held_detail|returned|returns|check_line|unchanged_at|defer_until|due_at|wakes_at|folder|doubts|agent_review|destination|pr_url|pull_request)$/;

/** Whether a record that stands at `place` ought to have this field, and does not. */
export const lacks = (fields: Fields, place: string, field: string): boolean =>
  !fields.has(`${place}.${field}`) && !UNSET_IN_REPLIES.test(`${place}.${field}`);

const isAboutField = (line: string): boolean => /^(json|reply|record) /.test(line);

/** A `?` marks a field that a record may lack. A line has no type if the field was only ever null. */
function parseField(line: string) {
  const [, path, optional, type] = /^(.*?)(\?)?(?:: (\w+))?$/.exec(line);
  return { path, optional: Boolean(optional), type };
}

function keepsField(line: string, promised: string[], fields: Fields): boolean {
  const placesOfRecord = (name: string): string[] =>
    promised.filter((other) => other.endsWith(`: ${name}`)).flatMap((other) => placesOf(parseField(other).path));
  const placesOf = (path: string): string[] => {
    const [, name, rest] = /^record (\w+) (.*)/.exec(path) ?? [];
    return name ? placesOfRecord(name).map((place) => place + rest) : [path];
  };

  const { path, optional, type } = parseField(line);
  const expected = type?.replace(/^[A-Z]\w*/, 'object');
  const seen = placesOf(path).flatMap((place) => [...(fields.get(place) ?? [])]);
  if (expected ? !seen.includes(expected) : seen.length === 0) return false;
  if (!path.startsWith('record ')) return true;

  // A record is the same under every command, so one command that drops or retypes a field breaks the promise.
  if (expected && seen.some((other) => other !== expected && other !== 'null')) return false;
  const [, name, field] = /^record (\w+) \.(\w+)$/.exec(path) ?? [];
  if (!name || optional) return true;
  return !placesOfRecord(name).some((place) => fields.get(place)?.has('object') && lacks(fields, place, field));
}

/** A command or a tool may require less than it did, but never more. */
function keepsDeclaration(line: string, declared: string[]): boolean {
  const [, subject, verb, promised] = /^(.* (needs|requires) )(.*)/.exec(line) ?? [];
  if (!subject) return declared.includes(line);
  const now = declared.find((other) => other.startsWith(subject))?.slice(subject.length);
  if (now === undefined) return false;
  if (verb === 'needs') return Number.parseInt(now, 10) <= Number.parseInt(promised, 10);
  const namesIn = (list: string): string[] => list.match(/\w+/g) ?? [];
  return namesIn(now).every((name) => namesIn(promised).includes(name));
}

export const brokenPromises = (promised: string[], { declared, fields }: Observed): string[] =>
  promised.filter(
    (line) => !(isAboutField(line) ? keepsField(line, promised, fields) : keepsDeclaration(line, declared)),
  );
