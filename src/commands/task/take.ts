import { claimTask, isMessage, loadByHand, type Phrase, plainText } from '../../core/index.ts';
import { claimFlag, forceFlag, leaseFlag } from '../shell/flags.ts';
import { claimReply, Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import { isTerminal, writeTo } from '../shell/stdio.ts';
import * as say from '../wording.ts';

export default class TaskTakeCommand extends T2aCommand {
  static override usage: Usage = {
    description: "Stop a task's agent, and carry on by hand in its folder",
    details:
      "It opens the agent's conversation, or a shell if there is none. With --json, or with no terminal, it opens nothing.",
    examples: [
      ['Talk to its agent', 't2a task take 1'],
      ['Edit the files yourself', 't2a task take 1 --shell'],
    ],
  };

  id = Option.String({ name: 'id' });
  shell = Option.Boolean('--shell', false, { description: 'Open a shell, and not the conversation' });
  claim = claimFlag();
  force = forceFlag();
  lease = leaseFlag();

  protected async respond(): Promise<Reply | undefined> {
    const { session, context } = this;
    const { output } = context;
    const asked = { id: this.id, claim: this.claim, force: this.force, lease: this.lease };
    // A folder on the board's machine would be of no use to a caller on another one.
    if (this.workspace.hasRemoteCaller) return claimReply(claimTask(session, asked));
    const { takeTask, workIn } = await loadByHand();
    const tell = (news: Phrase): void => void writeTo('stderr', `${plainText(news[output.language])}\n`);
    const isProgram = output.json || !isTerminal('stdin') || !isTerminal('stdout');
    const taken = await takeTask(session, { ...asked, isProgram }, { ...this.workspace, tell });
    const { id, folder, resume } = taken;
    const reply: Reply = {
      data: taken,
      text: ({ translate }) => translate(say.takenOver(id, folder)),
      hint: say.afterTaking(id),
      messages: taken.tracks.filter(isMessage),
    };
    if (isProgram) return reply;
    await output.reply(reply);
    await workIn(session, folder, this.shell ? null : resume, process.env);
    return undefined;
  }
}
