import { callerBrief } from '../core/index.ts';
import { briefLines, fitsBrief, nextStep } from './brief/text.ts';
import { type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class BriefCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show what you hold, your new messages and what to do next',
    details: 'It is at most 2 KB, since hosts cut longer text. A message that does not fit stays undelivered.',
    examples: [['Find your place again', 't2a brief']],
  };

  protected respond(): Reply {
    const { output } = this.context;
    const data = callerBrief(this.session, fitsBrief(output.language, output.showStep));
    return { data, text: () => briefLines(data, output.language), hint: nextStep(data) };
  }
}
