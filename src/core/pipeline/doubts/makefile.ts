/** Just enough of a Makefile, or a justfile, to say which of its lines a target depends on. */

export interface Statement {
  kind: 'rule' | 'variable' | 'directive';
  /** The targets or the variable that it defines. */
  names: string[];
  /** Its whole text, including the recipe if it is a rule. */
  text: string;
}

const VARIABLE = /^(?:(?:export|override|define) +)*([\w.-]+) *(?:[:?+!]*=|\n)/;
const RULE = /^@?([^:=\n]+):/;
/** These change how every recipe runs. */
const AFFECTS_ALL_RECIPES = /^(\.(IGNORE|ONESHELL|SHELLFLAGS|DEFAULT_GOAL|RECIPEPREFIX)|SHELL|MAKEFLAGS|PATH)$|%/;

export const wordsIn = (text: string): string[] => text.match(/[\w./%-]+/g) ?? [];

export function statementsIn(makefile: string): Statement[] {
  const joined = makefile
    .replace(/\r/g, '')
    .replace(/\\\n\s*/g, ' ')
    .replace(/(^|\s)#.*/gm, '');
  return (joined.match(/^define [\s\S]*?^endef|^\S.*(\n+[ \t].*)*/gm) ?? []).flatMap((text): Statement[] => {
    const [variable, targets] = [VARIABLE.exec(text)?.[1], RULE.exec(text)?.[1]];
    if (
      /^(if|else|endif|-?s?include|import|set )/.test(text) &&
      !targets?.match(/^\S+$/) &&
      !text.match(/^\S+ *[:?+]?=/)
    )
      return [{ kind: 'directive', names: [], text }];
    if (variable) return [{ kind: 'variable', names: [variable], text }];
    // One line names all the phony targets, and a new one among them changes no other.
    if (targets === '.PHONY')
      return wordsIn(text)
        .slice(1)
        .map((name) => ({ kind: 'variable', names: [name], text: name }));
    return [{ kind: targets ? 'rule' : 'directive', names: wordsIn(targets ?? ''), text }];
  });
}

/** What `make` builds when it is given no target. */
export const firstTarget = (statements: Statement[]): string | undefined =>
  statements.find(({ kind, names }) => kind === 'rule' && !names[0]?.startsWith('.'))?.names[0];

export const bearsOn = ({ kind, names, text }: Statement, wanted: ReadonlySet<string>): boolean =>
  kind === 'directive' ||
  text.startsWith('export ') ||
  names.some((name) => wanted.has(name) || AFFECTS_ALL_RECIPES.test(name));

/** These targets, with the targets and variables that they need. */
export function namesNeededBy(targets: string[], statements: Statement[]): Set<string> {
  const wanted = new Set(targets);
  for (let size = -1; size !== wanted.size; ) {
    size = wanted.size;
    for (const { text } of statements.filter((one) => bearsOn(one, wanted))) {
      const prerequisites = wordsIn(text.split('\n')[0] ?? '');
      for (const name of [...prerequisites, ...(text.match(/(?<=\$[({]|\{\{ ?|\$\(call )[\w.-]+/g) ?? [])])
        wanted.add(name);
    }
  }
  return wanted;
}

/** The recipes of the wanted targets as shell lines, with the variables filled in. */
export function recipesOf(statements: Statement[], wanted: ReadonlySet<string>): string[] {
  const valueFor = (name: string): string =>
    name === 'MAKE'
      ? 'make'
      : (statements.find(({ names, text }) => names[0] === name && VARIABLE.test(text))?.text.replace(VARIABLE, '') ??
        '');
  const filled = (text: string): string => text.replace(/\$[({]([\w.-]+)[)}]/g, (_, name: string) => valueFor(name));
  return statements
    .filter((one) => one.kind !== 'variable' && bearsOn(one, wanted))
    .flatMap(({ text }) => text.split(/\n|^[^\n]*?;/).slice(1))
    .map((line) => filled(filled(line)).replace(/^[\s@+-]+/, ''));
}
