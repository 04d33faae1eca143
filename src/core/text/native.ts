/** Why SQLite will not load, and the fix, in one sentence. */
import { type Phrase, phrase, type Wording, wording } from './phrase.ts';
import { plainLine, shellWord } from './plain.ts';

export type NativeTrouble = 'missing' | 'not built' | 'too new' | 'for another Node' | 'broken';

export function nativeModule(trouble: NativeTrouble, cause: string, installFolder: string): Wording {
  const node = `Node ${process.versions.node}`;
  const command = `npm rebuild better-sqlite3 --prefix ${shellWord(installFolder)}`;
  const rebuild = phrase(`run \`${command}\``, `请运行 \`${command}\``);
  const reinstall = phrase(
    'install t2a again under this Node (in a clone, `npm run setup`)',
    '请用当前的 Node 重新安装 t2a（在克隆的仓库里运行 `npm run setup`）',
  );
  const troubles: Record<NativeTrouble, [what: Phrase, fix: Phrase]> = {
    missing: [phrase('is not installed', '尚未安装'), reinstall],
    'not built': [phrase('has not been built', '尚未编译'), rebuild],
    'too new': [phrase(`was installed for a later Node than ${node}`, `是为比 ${node} 更新的版本安装的`), reinstall],
    'for another Node': [phrase(`was not built for ${node}`, `不是为 ${node} 编译的`), reinstall],
    broken: [phrase(`cannot load (${plainLine(cause, 200)})`, `无法加载（${plainLine(cause, 200)}）`), rebuild],
  };
  const [what, fix] = troubles[trouble];
  return wording(
    phrase(
      `The SQLite module, better-sqlite3, ${what.en}: ${fix.en}.`,
      `SQLite 模块 better-sqlite3 ${what.zh}：${fix.zh}。`,
    ),
  );
}
