/** The scripted agents. The runner starts them as it starts any program, and they edit real files in a task's clone. */
import { readFileSync } from 'node:fs';
import {
  approveTask,
  type Brief,
  blockTask,
  commandLanguage,
  doneTask,
  expectMessages,
  inheritedClaim,
  instructionsIn,
  isMessage,
  logDetail,
  logOnTask,
  openSession,
  openWorkspace,
  type Phrase,
  pause,
  showTask,
} from '../../core/index.ts';
import * as shop from './shop.ts';
import * as say from './wording.ts';

export type Role = 'coder' | 'critic';

/** What an agent does in one run: it says what it is doing, and then either asks a question or hands in its work. */
type Turn = { doing: Phrase } & ({ question: Phrase } | { result: Phrase; files?: shop.Files });

const USUAL_FREE_SHIPPING = 50;

function changeCart(feature: 'discount' | 'tax'): Turn {
  const code = readFileSync('src/cart.js', 'utf8');
  const has = (name: string): boolean => name === feature || code.includes(name);
  const files = { ...shop.cart({ discount: has('discount'), tax: has('tax') }), ...shop.CART_TESTS[feature] };
  return code.includes('<<<<<<<')
    ? { doing: say.SETTLING, files, result: say.RESULTS.settled }
    : { doing: say.editing('src/cart.js'), files, result: say.RESULTS[feature] };
}

function code({ external_key: key, tracks }: Brief): Turn {
  const { sentBack, answered } = instructionsIn(tracks);
  if (key === 'discount' || key === 'tax') return changeCart(key);
  if (key === 'readme') return { doing: say.editing('README.md'), files: shop.README, result: say.RESULTS.readme };
  if (key === 'prices') {
    return tracks.some(({ kind }) => kind === 'reject' || kind === 'revert')
      ? { doing: say.heard(sentBack), files: shop.PRICES_MENDED, result: say.RESULTS.mended }
      : { doing: say.editing('src/price.js'), files: shop.PRICES_WITH_WEAK_TEST, result: say.RESULTS.prices };
  }
  if (key !== 'shipping') return { doing: say.READING, question: say.NO_SCRIPT };
  if (!tracks.some(({ kind }) => kind === 'unblock')) return { doing: say.READING, question: say.QUESTION };
  const reply = answered.findLast(({ kind }) => kind === 'unblock');
  const answer = reply ? logDetail(reply) : '';
  const dollars = Number(/\d{1,6}/.exec(answer.replaceAll(',', ''))?.[0] ?? USUAL_FREE_SHIPPING);
  return { doing: say.heard(answer), files: shop.shipping(dollars), result: say.shipsFreeFrom(dollars) };
}

const review = ({ doubts }: Brief): Turn =>
  doubts.length > 0 ? { doing: say.REVIEWING, question: say.FINDING } : { doing: say.REVIEWING, result: say.APPROVAL };

export async function act(role: Role, paceMs: number): Promise<void> {
  const { env } = process;
  const mine = inheritedClaim(env);
  if (!mine) return;
  const language = commandLanguage(env);
  const session = openSession(openWorkspace({ env, cwd: process.cwd() }), { caller: env.T2A_AGENT ?? role });
  const tell = (words: Phrase): void => {
    console.log(words[language]);
    logOnTask(session, { ...mine, content: words[language] });
  };
  const turn = (role === 'coder' ? code : review)(showTask(session, { id: mine.id }));
  tell(turn.doing);
  await pause(paceMs);
  for (const { content } of expectMessages(session, mine)().filter(isMessage)) tell(say.heard(content));
  if ('question' in turn) blockTask(session, { ...mine, reason: turn.question[language] });
  else if (role === 'critic') approveTask(session, { ...mine, reason: turn.result[language] });
  else {
    shop.writeFiles('.', turn.files ?? {});
    doneTask(session, { ...mine, result: turn.result[language] });
  }
  session.store.close();
}
