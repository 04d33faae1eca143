import { tellTask } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskTellCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Send a message to the agent that holds a task',
    details:
      "It comes with the holder's next call about the task, or leads the next brief. The task cannot be finished until it has been delivered.",
    examples: [
      ['Steer the work', 't2a task tell 1 "Keep the old endpoint working"'],
      ['Stop the command and run it again with the message', 't2a task tell 1 "Use Redis instead" --restart'],
    ],
  };
  static restName = 'text';

  id = Option.String({ name: 'id' });
  text = Option.Rest();
  restart = Option.Boolean('--restart', { description: "Stop a runner's command now, keep its work and run it again" });

  /** A sender that shares the holder's name must not be handed its own message. */
  protected override readonly carriesMessages = false;

  protected async respond(): Promise<Reply> {
    const content = await this.longText(this.text.join(' '));
    const { message, outlook } = tellTask(this.session, { id: this.id, content, restart: this.restart });
    return phraseReply(message, say.told(message.task_id), outlook);
  }
}
