/** How a plan numbers its parts: "Phase 2", "Task 1:", "T001", "1.1", "任务 1：". */

export interface Label {
  /** `code` is a tracker's id, such as US-001, and `number` has no word before it. */
  kind: 'phase' | 'group' | 'task' | 'step' | 'code' | 'number';
  /** The same however it is spelled: T01, "Task 1" and "任务一" are all "1". */
  number: string;
  /** The rest of the title, after the label. */
  rest: string;
}

const HAN = '[一二三四五六七八九十]{1,3}';
const DIGITS = String.raw`\d{1,9}[a-z]?(?:\.\d{1,9}[a-z]?){0,99}`;
const NUMBER = String.raw`\s?[#-]?(${DIGITS}|${HAN}|(?<=\s)(?:[a-z]\d{0,3}(?:\.\d{1,3})?|[ivx]{2,4})(?=\s?(?:[:.,)—–-]|$)))(?![a-z\d])`;
const after = (words: string): RegExp => new RegExp(`^(?:${words})${NUMBER}`, 'i');

const SPELLINGS: [Label['kind'], RegExp][] = [
  ['phase', after('phases?|fase|stages?|milestones?|阶段|階段|里程碑')],
  ['phase', new RegExp(String.raw`^第\s?(\d{1,9}|${HAN})\s?[阶階]段`)],
  ['group', after('chunk|part|wave|batch|sprint|epic|task group')],
  ['task', after('(?:sub-?)?tasks?|story|tarea|tarefa|tâche|aufgabe|задача|タスク|子?任[务務]')],
  ['task', new RegExp(String.raw`^\[?T-?(${DIGITS}|XXX)\]?(?=[\s:.,)]|$)`)],
  ['step', after('steps?|步[骤驟]')],
  ['step', new RegExp(String.raw`^第\s?(\d{1,9}|${HAN})\s?步`)],
  ['code', /^\[?([A-Z]{1,10}-\d{1,9})\]?(?=[\s:.,)]|$)/],
  ['number', /^(\d{1,6}(?:\.\d{1,6}){1,99}[a-z]?)(?=[.:)]?(?:\s|\p{sc=Han}|$))/u],
  ['number', new RegExp(String.raw`^(\d{1,6}[a-z]?|${HAN})(?:[.):](?!\d)|、)`)],
];

/** Bold markers are dropped in pairs, and never inside `code`, so a pattern for files keeps its stars. */
export const withoutBold = (text: string): string =>
  text.replace(/(`[^`]*`)|(?<![\w/*])\*\*(?![\s/*])([^*]+)\*\*/g, (_, code, bold) => code ?? bold).trim();

function plainNumber(written: string): string {
  const digit = (han: string | undefined): number => (han ? '一二三四五六七八九'.indexOf(han) + 1 : 0);
  if (!/\p{sc=Han}/u.test(written)) return written.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, '');
  const [tens, ones] = written.split('十');
  return String(ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones));
}

export function labelOf(title: string): Label | undefined {
  const text = title.normalize('NFKC').replace(/^(?:\[[ xXP]\]|\d\uFE0F?\u20E3(?= [a-z]+ \d)|[^\p{L}\p{N}[])+/iu, '');
  for (const [kind, spelling] of SPELLINGS) {
    const [whole, number] = spelling.exec(text) ?? [];
    if (whole && number) return { kind, number: plainNumber(number), rest: text.slice(whole.length) };
  }
  return undefined;
}

export const isGroup = (label: Label | undefined): boolean => label?.kind === 'phase' || label?.kind === 'group';

/** Phase 1 and Task 1 are different things, but "Task 1" and "1." are one. */
export const nameOf = (label: Label): string => `${isGroup(label) ? 'phase-' : ''}${label.number}`;
