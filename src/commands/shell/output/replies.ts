/** The replies that several commands share. */
import {
  type Brief,
  type Config,
  checklistOf,
  type Finished,
  finishCaveat,
  type Hint,
  isMessage,
  listProjects,
  type Phrase,
  plainLine,
  type Session,
  type Task,
  wasOnlyRecorded,
} from '../../../core/index.ts';
import * as say from '../../wording.ts';
import { briefText } from './brief.ts';
import type { Reply } from './output.ts';
import { taskLine } from './tasks.ts';

export function taskReply(did: Phrase, task: Task, hint?: Hint): Reply {
  return { data: task, text: (screen) => taskLine(screen, did, task), hint };
}

/** One line, even when it names a path with a line break in it. */
export function phraseReply(data: unknown, said: Phrase, hint?: Hint): Reply {
  return { data, text: ({ translate }) => translate(said).replaceAll('\n', ' '), hint };
}

export function claimReply(brief: Brief): Reply {
  return {
    data: brief,
    text: (screen) => briefText(screen, brief, say.DID.claimed),
    hint: say.afterClaim(brief),
    messages: brief.tracks.filter(isMessage),
  };
}

export function checklistReply(task: Task): Reply {
  const lines = checklistOf(task.content).map(
    ({ checked, text }, index) => `  ${index + 1}. [${checked ? 'x' : ' '}] ${plainLine(text)}`,
  );
  return { data: task, text: (screen) => [taskLine(screen, say.DID.updated, task), ...lines].join('\n') };
}

/** A reviewing agent's answer is only recorded, and the reply says so. */
export function answerReply(did: Phrase, task: Task, hint?: Hint): Reply {
  return wasOnlyRecorded(task) ? finishReply(did, task) : taskReply(did, task, hint);
}

export function finishReply(did: Phrase, task: Task | Finished, sent?: string): Reply {
  if (wasOnlyRecorded(task)) return taskReply(say.DID.recorded, task, finishCaveat(task));
  const freed = 'unblocked' in task ? task.unblocked : [];
  return {
    data: task,
    text: (screen) => taskLine(screen, did, task) + (freed.length ? `\n${screen.translate(say.unblocked(freed))}` : ''),
    hint: finishCaveat(task, sent) ?? say.TAKE_NEXT,
  };
}

export function configReply(config: Config): Reply {
  const aliases = Object.entries(config.agentAliases).map(([wrong, right]) => `${wrong} → ${right}`);
  const rows = [
    ['agent', config.agent],
    ['user', config.user],
    ['aliases', aliases.join(', ')],
  ];
  return {
    data: config,
    text: ({ translate, paint }) =>
      rows
        .map(([key = '', value = '']) => `${key.padEnd(9)}${plainLine(value) || paint.dim(translate(say.NOT_SET))}`)
        .join('\n'),
  };
}

export function projectNames(session: Session): Map<number, string> {
  return new Map(listProjects(session).items.map(({ id, name }) => [id, name]));
}
