/** The Markdown below a task's front matter. A section lies between markers or, in older files, under a heading. */
import { closesFence, fenceOpenedBy } from '../../../../base/text/fences.ts';
import type { SourceNote } from '../../batch.ts';
import { timeFromText } from '../../values.ts';
import { headingOf, joined } from '../markdown/lines.ts';

type Section = 'description' | 'criteria' | 'notes' | 'comments' | 'result' | 'other';

export interface Body {
  content: string;
  /** The implementation notes, which have no author or time of their own. */
  notes: string;
  comments: SourceNote[];
  result: string;
}

const MARKER = /^<!--\s?(?:SECTION:)?([A-Z_]+):(BEGIN|END)\s?-->$/;
const NUMBERED = /^(\s*[-*+] \[[ xX]\] )#\d+(?: |$)/;
const COMMENT_FIELD = /^(author|created|index):(.*)$/i;

/** By the name of a marker or the text of a heading. */
const SECTIONS = new Map<string, Section>([
  ['description', 'description'],
  ['ac', 'criteria'],
  ['acceptance criteria', 'criteria'],
  ['dod', 'criteria'],
  ['definition of done', 'criteria'],
  ['notes', 'notes'],
  ['implementation notes', 'notes'],
  ['comment', 'comments'],
  ['comments', 'comments'],
  ['final summary', 'result'],
]);

function sectionNamed(name: string): Section {
  const words = name.toLowerCase().replace(/[_\s]/g, ' ');
  return SECTIONS.get(words.replace(/ \(optional\)$|:$/, '')) ?? 'other';
}

/** A comment is its fields, a rule, its text and a rule. Its text may hold rules too. */
function readComments(lines: readonly string[]): SourceNote[] {
  const blocks: string[][] = [[]];
  for (const line of lines) {
    if (line.trim() === '---') blocks.push([]);
    else blocks.at(-1)?.push(line);
  }
  const comments: { author?: string; at?: number | undefined; parts: string[] }[] = [{ parts: [] }];
  for (const block of blocks) {
    const fields = block.filter((line) => line.trim()).map((line) => COMMENT_FIELD.exec(line.trim()));
    const last = comments.at(-1);
    const awaitsText = last?.parts.length === 0 && Boolean(last.author ?? last.at) && fields.length > 0;
    if (awaitsText || fields.includes(null)) {
      last?.parts.push(joined(block));
      continue;
    }
    const comment: (typeof comments)[number] = { parts: [] };
    for (const [line = '', name = '', value = ''] of fields as RegExpExecArray[]) {
      if (/author/i.test(name)) comment.author = value.trim().replace(/^@/, '');
      if (!/created/i.test(name)) continue;
      comment.at = timeFromText(value);
      if (comment.at === undefined && value.trim()) comment.parts.push(line);
    }
    comments.push(comment);
  }
  return comments
    .filter(({ parts }) => parts.length)
    .map(({ author, at, parts }) => ({ author: author || undefined, at, text: parts.join('\n\n---\n\n') }));
}

export function readBody(text: string): Body {
  const lines = text.split('\n');
  const markers = lines.map((line) => MARKER.exec(line.trim()));
  const lastEnd = new Map<string | undefined, number>();
  for (const [index, marker] of markers.entries()) if (marker?.[2] === 'END') lastEnd.set(marker[1], index);

  const content: string[] = [];
  const apart: Partial<Record<Section, string[]>> = { notes: [], comments: [], result: [] };
  let section: Section = 'other';
  let openMarker: string | undefined;
  let fence: string | undefined;
  for (const [index, line] of lines.entries()) {
    const trimmed = line.trim();
    const [, name, edge] = markers[index] ?? [];
    const kept = apart[section] ?? content;
    if (edge === 'END' && name === openMarker) {
      [section, openMarker, fence] = ['other', undefined, undefined];
    } else if (fence) {
      if (closesFence(trimmed, fence)) fence = undefined;
      kept.push(line);
    } else if (name) {
      if (edge !== 'BEGIN' || openMarker) continue;
      section = sectionNamed(name);
      // With its end marker missing, a section runs to the next heading.
      if ((lastEnd.get(name) ?? 0) > index) openMarker = name;
    } else {
      fence = fenceOpenedBy(trimmed);
      const heading = openMarker ? undefined : headingOf(trimmed);
      if (heading && heading.level <= 2) {
        section = sectionNamed(heading.text);
        if (section === 'criteria' || section === 'other') content.push(line);
      } else if (trimmed || kept.at(-1)?.trim())
        kept.push(section === 'criteria' ? line.replace(NUMBERED, '$1') : line);
    }
  }
  return {
    content: joined(content),
    notes: joined(apart.notes ?? []),
    comments: readComments(apart.comments ?? []),
    result: joined(apart.result ?? []),
  };
}
