/** The demo's tasks, what its agents say, and its commentary. */
import { type Phrase, phrase, plainLine, type Wording, wording } from '../../core/index.ts';

export const PROJECT = phrase('demo shop (scripted agents)', '演示商店（脚本智能体）');

export const TASKS: Record<string, { title: Phrase; content: Phrase; needs?: string[] }> = {
  discount: {
    title: phrase('Take discounts off the total', '总价支持折扣'),
    content: phrase('`total` takes a `discount`, such as 0.1.', '`total` 接受 `discount` 参数，例如 0.1。'),
  },
  tax: {
    title: phrase('Add sales tax to the total', '总价计入销售税'),
    content: phrase('`total` takes a `tax`, such as 0.2.', '`total` 接受 `tax` 参数，例如 0.2。'),
  },
  shipping: {
    title: phrase('Ship large orders free', '大额订单免运费'),
    content: phrase('Other orders pay $4.99.', '其他订单的运费为 $4.99。'),
  },
  prices: {
    title: phrase('Group thousands in prices', '价格显示千位分隔符'),
    content: phrase('Show $1,234.56 instead of $1234.56.', '显示 $1,234.56，而不是 $1234.56。'),
  },
  readme: {
    title: phrase('Explain the total in the README', '在 README 中说明总价算法'),
    content: phrase('Say whether the discount or the tax comes first.', '写明折扣和税的先后顺序。'),
    needs: ['discount', 'tax'],
  },
};

// The agents.

export const READING = phrase('Reading the task and the code', '正在阅读任务和代码');
export const editing = (file: string): Phrase => phrase(`Editing ${file}`, `正在修改 ${file}`);
export const SETTLING = phrase('Settling the conflict in src/cart.js', '正在解决 src/cart.js 中的冲突');
export const heard = (words: string): Phrase =>
  words ? phrase(`You said: ${words}`, `收到你的话：${words}`) : phrase('Carrying on', '继续处理');
export const QUESTION = phrase('From how many dollars is shipping free?', '订单满多少美元免运费？');
export const NO_SCRIPT = phrase(
  'I only follow a script, which does not have this task. A real agent would do it.',
  '我只会照脚本行事，而脚本里没有这个任务。真正的智能体会完成它。',
);
export const RESULTS = {
  discount: phrase('The total takes off a discount, with a test.', '总价已支持折扣，并补充了测试。'),
  tax: phrase('The total adds the tax, with a test.', '总价已计入税，并补充了测试。'),
  settled: phrase('Kept both changes: the discount, and then the tax.', '保留了双方的改动：先打折，再计税。'),
  prices: phrase('Thousands are grouped, and all the tests pass.', '已加上千位分隔符，测试全部通过。'),
  mended: phrase('Put the test back, and fixed the code: $5.00 again.', '已恢复测试并修正代码：重新显示 $5.00。'),
  readme: phrase('The README explains the total.', 'README 已说明总价算法。'),
};
export const shipsFreeFrom = (dollars: number): Phrase =>
  phrase(`Orders of $${dollars} or more ship free.`, `订单满 $${dollars} 免运费。`);
export const REVIEWING = phrase('Reading the patch', '正在阅读补丁');
export const APPROVAL = phrase('It does what was asked, and no test is weakened.', '改动符合要求，也没有削弱测试。');
export const FINDING = phrase(
  '$5.00 now shows as $5, and the test was loosened to allow it. Is that what you want?',
  '$5.00 现在显示为 $5，测试也为此放宽了。这是你想要的吗？',
);

// The commentary. A sentence must fit in three lines of a terminal that is 40 columns wide.

export const TITLE = phrase('DEMO', '演示');
export const SIGHTS = {
  question: phrase('question', '提问'),
  doubt: phrase('weakened test', '测试被削弱'),
  review: phrase('review', '评审'),
  landing: phrase('landing', '合入'),
  conflict: phrase('conflict settled', '解决冲突'),
};
export const OPENING = phrase(
  'Four scripted agents start on a small shop, each in its own clone. Git and the tests are real.',
  '四个脚本智能体开始开发一个小商店，各用一份克隆。git 和测试都是真的。',
);
export const asks = (id: number): Phrase =>
  phrase(
    `The agent on #${id} asks you a question instead of guessing. The others carry on.`,
    `#${id} 的智能体没有瞎猜，而是向你提问。其他智能体继续干活。`,
  );
export const caught = (id: number): Phrase =>
  phrase(
    `#${id} passes only because its agent weakened a test. t2a ran the old test, and caught it.`,
    `#${id} 能通过，只因智能体削弱了测试。t2a 重跑旧测试，发现了问题。`,
  );
export const reviewed = (id: number): Phrase =>
  phrase(`A second agent reviewed #${id}, and approved it.`, `另一个智能体评审了 #${id}，并已批准。`);
export const landed = (id: number): Phrase =>
  phrase(`#${id} passed the tests on the newest main, and landed there.`, `#${id} 在最新的 main 上通过测试，已合入。`);
export const conflicts = (id: number): Phrase =>
  phrase(
    `#${id} changes the same lines as work that landed first, so its agent gets the conflict to settle.`,
    `#${id} 与先合入的成果改了同几行，冲突已交回它的智能体解决。`,
  );
export const settled = (id: number): Phrase =>
  phrase(
    `The agent on #${id} settled the conflict and kept both changes. It has landed too.`,
    `#${id} 的智能体解决了冲突，保留了双方的改动，现在也已合入。`,
  );
/** What follows from something that the viewer did. */
export const replyTo = (kind: string, id: number): Phrase | undefined =>
  ({
    'task.unblock': phrase(
      `An agent takes up #${id} again, with your answer.`,
      `智能体带着你的答复，继续处理 #${id}。`,
    ),
    'task.reject': phrase(
      `#${id} goes back to its agent with your reason. You will see the new work before it lands.`,
      `#${id} 已连同你的理由退回智能体。新的成果合入前会再给你过目。`,
    ),
    'task.approve': phrase(
      `You approved #${id}, so it joins the queue to land.`,
      `你批准了 #${id}，它已进入合入队列。`,
    ),
  })[kind];
export const YOUR_ANSWER = phrase(
  'Your turn: an agent is waiting for an answer. Press i for what needs you, then b to answer.',
  '轮到你了：有智能体在等你答复。按 i 查看待你处理的事，再按 b 答复。',
);
export const YOUR_REVIEW = phrase(
  'Your turn: work waits for your review. Press i, then V to read it. Then a approves, and x sends it back.',
  '轮到你了：有成果等你评审。先按 i，再按 V 查看；按 a 批准，按 x 退回。',
);
export const WORKING = phrase('The agents are at work. Press ? for the keys.', '智能体正在干活。按 ? 查看按键。');
export const FINISHED = phrase(
  'All done, and only tested work reached main. Look around, or press q to leave.',
  '全部完成，进入 main 的成果都通过了测试。可以随便看看，或按 q 退出。',
);
export const runnerEnded = (why: string): Phrase =>
  phrase(`The runner has ended. Press q to leave. ${why}`, `运行器已结束，按 q 退出。${why}`);

export const needsGit = (cause: string): Wording =>
  wording(
    `The demo needs git, which did not work: ${plainLine(cause)}`,
    `演示需要 git，但它无法运行：${plainLine(cause)}`,
    phrase('Install git, and check that it is on PATH.', '请安装 git，并确认它在 PATH 中。'),
  );
export const AFTERWARDS = phrase(
  'The demo is gone. In a repository of your own, run `t2a init`, then `t2a plan "what you want"`, then `t2a run`.',
  '演示数据已清除。在你自己的仓库里依次运行 `t2a init`、`t2a plan "你想要什么"` 和 `t2a run`。',
);
