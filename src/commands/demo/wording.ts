/** The project that `t2a demo` plays out: a small shop's sign-in work. */
import { type Phrase, phrase } from '../../core/index.ts';

export interface DemoTask {
  ref: string;
  title: Phrase;
  /** Each becomes a checklist item, and a log line when an agent gets to it. */
  steps: Phrase[];
  result: Phrase;
  status?: 'idea' | 'archive';
  priority?: 'high' | 'low';
  labels?: string[];
  needs?: string[];
  /** Its agent asks this before it will finish. */
  question?: Phrase;
  /** Its agent submits it for review. */
  reviewed?: true;
}

export const PROJECT = phrase('demo shop (simulated agents)', '演示商店（模拟智能体）');
export const CONTENT = phrase(
  'Part of the demo: the agents are **simulated**, and no code is written.',
  '这是演示的一部分：智能体是**模拟**的，不会真的编写代码。',
);
export const didStep = (step: string): Phrase => phrase(`Finished: ${step}`, `已完成：${step}`);
export const picksUp = (note: string): Phrase => phrase(`Picking up from: ${note}`, `接着处理：${note}`);
export const heard = (message: string): Phrase => phrase(`Got your message: ${message}`, `收到你的消息：${message}`);
export const NO_OUTPUT = phrase('A simulated agent prints nothing.', '模拟智能体没有任何输出。');
export const STARTING = phrase('Reading the code around it', '正在阅读相关代码');
export const LAST_WORDS = phrase(
  'This simulated agent now crashes: watch its lease run out',
  '这个模拟智能体即将崩溃：请留意它的租约到期',
);
export const ANY_RESULT = phrase('Simulated: nothing was really done.', '模拟结果：并未真正执行。');
export const AFTERWARDS = phrase(
  'The demo is gone. Start your own board with `t2a task add "My first task"`, then `t2a board`.',
  '演示数据已清除。用 `t2a task add "第一个任务"` 开始你自己的看板，然后运行 `t2a board`。',
);

const TESTS = phrase('Cover it with tests', '补充测试');

export const TASKS: DemoTask[] = [
  {
    ref: 'schema',
    title: phrase('Users table and migrations', '用户表与迁移脚本'),
    steps: [phrase('Write the migration', '编写迁移脚本')],
    result: phrase('db/001_users.sql, with a unique index on email.', '见 db/001_users.sql，邮箱带唯一索引。'),
    labels: ['db'],
  },
  {
    ref: 'ci',
    title: phrase('Run the tests on every push', '每次推送都运行测试'),
    steps: [phrase('Add the workflow', '添加工作流')],
    result: phrase('A run takes about two minutes.', '一次运行约两分钟。'),
  },
  {
    ref: 'hash',
    title: phrase('Hash passwords with Argon2', '用 Argon2 哈希密码'),
    steps: [phrase('Hash on sign-up', '注册时哈希'), phrase('Rehash old passwords at sign-in', '登录时重新哈希旧密码')],
    result: phrase(
      'auth/hash.ts uses Argon2id. Old hashes are upgraded at the next sign-in.',
      'auth/hash.ts 使用 Argon2id，旧哈希会在下次登录时升级。',
    ),
    needs: ['schema'],
    labels: ['api'],
    reviewed: true,
  },
  {
    ref: 'tokens',
    title: phrase('Rotate refresh tokens', '轮换刷新令牌'),
    steps: [
      phrase('Issue a new token on every use', '每次使用都签发新令牌'),
      phrase('Fix the race in renew()', '修复 renew() 中的竞态'),
      TESTS,
    ],
    result: phrase('A reused token now ends the whole session.', '令牌被重复使用时会结束整个会话。'),
    needs: ['schema'],
    priority: 'high',
    labels: ['api'],
  },
  {
    ref: 'mail',
    title: phrase('Password reset mail', '密码重置邮件'),
    steps: [phrase('Write the template', '编写邮件模板'), phrase('Expire the link after an hour', '链接一小时后失效')],
    result: phrase('Sent from the address that you chose.', '已使用你指定的发件地址。'),
    question: phrase('Which address should the mail come from?', '邮件应该使用哪个发件地址？'),
  },
  {
    ref: 'limits',
    title: phrase('Rate-limit the sign-in route', '为登录接口限流'),
    steps: [phrase('Five tries a minute for each account', '每个账号每分钟五次'), TESTS],
    result: phrase('The sixth try gets 429, with Retry-After.', '第六次尝试返回 429，并带有 Retry-After。'),
    labels: ['api'],
  },
  {
    ref: 'form',
    title: phrase('Sign-in form and its errors', '登录表单与错误提示'),
    steps: [
      phrase('Lay out the form', '完成表单布局'),
      phrase('Announce errors to screen readers', '让读屏软件播报错误'),
      TESTS,
    ],
    result: phrase('web/SignIn.tsx works by keyboard alone.', 'web/SignIn.tsx 仅用键盘即可操作。'),
    labels: ['web'],
    reviewed: true,
  },
  {
    ref: 'expiry',
    title: phrase('Return to sign-in when a session expires', '会话过期后跳转登录页'),
    steps: [phrase('Keep the page to return to', '记住要返回的页面'), TESTS],
    result: phrase('The basket survives the round trip.', '重新登录后购物车内容仍在。'),
    needs: ['tokens'],
    labels: ['web'],
  },
  {
    ref: 'sessions',
    title: phrase('List and end active sessions', '查看并结束活跃会话'),
    steps: [
      phrase('Show device and place', '显示设备和地点'),
      phrase('Add "sign out everywhere"', '添加“退出所有设备”'),
      TESTS,
    ],
    result: phrase('It is under Account, Security.', '入口位于“账号 › 安全”。'),
    needs: ['tokens'],
    labels: ['web'],
  },
  {
    ref: 'audit',
    title: phrase('Record failed sign-ins', '记录失败的登录'),
    steps: [phrase('Log without the password', '记录时不含密码'), TESTS],
    result: phrase('Kept for 30 days.', '保留 30 天。'),
    priority: 'low',
  },
  {
    ref: 'notes',
    title: phrase('Write the release notes', '编写发布说明'),
    steps: [phrase('Read the results of the other tasks', '阅读其他任务的结果'), phrase('Draft the notes', '起草说明')],
    result: phrase('See CHANGELOG.md.', '见 CHANGELOG.md。'),
    needs: ['hash', 'mail', 'limits', 'form', 'expiry'],
  },
  {
    ref: 'passkeys',
    title: phrase('Offer passkeys', '支持通行密钥'),
    steps: [TESTS],
    result: ANY_RESULT,
    status: 'idea',
  },
  {
    ref: 'sms',
    title: phrase('Sign in by text message', '短信验证码登录'),
    steps: [],
    result: ANY_RESULT,
    status: 'archive',
  },
];
