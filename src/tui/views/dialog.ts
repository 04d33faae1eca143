/** What forms, pickers and confirmations have in common. */
import type { Phrase } from '../../core/index.ts';
import type { Subject } from '../components/subject-line.tsx';
import { hang, type Line, text } from '../draw/line.ts';
import { BOX_MARGIN } from '../draw/picture.ts';
import { wrap } from '../draw/wrap.ts';
import type { ViewContext } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';

export type { Subject };

/** The room inside a dialog's border. On a narrow terminal it takes the whole width, leaving no slivers beside it. */
export function dialogWidth({ width }: ViewContext, widest = 60): number {
  const room = width - BOX_MARGIN.width;
  return room < widest + 8 ? room : widest;
}

export function dialogHeight({ height }: ViewContext): number {
  return height - BOX_MARGIN.height;
}

export function subjectLines({ id, title }: Subject, width: number, { symbols }: ViewContext, most = 2): Line[] {
  const lead = `#${id} `;
  return hang([text(lead, 'muted')], wrap([text(safeLine(title))], width - lead.length, most, symbols.ellipsis));
}

/** Why a save failed, in full where the footer would cut it short. */
export function problemLines(problem: Phrase | undefined, width: number, context: ViewContext): Line[] {
  if (!problem) return [];
  const { translate, symbols } = context;
  const most = Math.max(1, Math.min(6, dialogHeight(context) - 2));
  const lines = wrap([text(safeLine(translate(problem)), 'danger')], width - 2, most, symbols.ellipsis);
  return hang([text(`${symbols.high} `, 'danger')], lines);
}
