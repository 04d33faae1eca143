import { dirname } from 'node:path';
import { hint, step } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { plainLine, shellWord } from '../../base/text/plain.ts';

// What goes wrong with files: the database, its backups and whatever a command writes.

const RUN_DOCTOR = hint('Run {0} for details.', '运行 {0} 查看详情。', step('doctor'));
const CHECK_PATH = phrase(
  'Check --db, T2A_DB and .t2a.json: one of them names the wrong file.',
  '请检查 --db、T2A_DB 和 .t2a.json：其中之一指向了错误的文件。',
);

export const busy = (path: string): Wording =>
  wording(
    `Another process kept ${path} locked. Nothing was written.`,
    `另一个进程一直锁定着 ${path}，未写入任何内容。`,
    phrase('Run the same command again.', '请重试同一条命令。'),
  );

export const WAITING_FOR_LOCK = phrase(
  'Another process has the database locked. Waiting for it to let go.',
  '另一个进程锁定了数据库，正在等待它释放。',
);

export const NO_ROOM_TO_REHEARSE = wording(
  'A dry run works on a copy of the board, and the temporary folder has no room for it. Nothing was changed.',
  '试运行在看板的副本上进行，但临时文件夹的空间不足，未做任何更改。',
  phrase('Set TMPDIR to a folder with more room, then try again.', '请将 TMPDIR 设为空间更大的文件夹后重试。'),
);

export const full = (path: string): Wording =>
  wording(
    `There is no room to write ${path}. Nothing was changed.`,
    `空间不足，无法写入 ${path}，未做任何更改。`,
    phrase('Free some disk space, then try again.', '请释放磁盘空间后重试。'),
  );

export const readOnly = (path: string): Wording =>
  wording(
    `${path} or its folder is read-only.`,
    `${path} 或其所在文件夹是只读的。`,
    phrase(
      `Make the folder ${dirname(path)} and its files writable.`,
      `请将文件夹 ${dirname(path)} 及其中的文件设为可写。`,
    ),
  );

export const cannotOpen = (path: string, cause: string): Wording =>
  wording(
    `Cannot open ${path}: ${cause}`,
    `无法打开 ${path}：${cause}`,
    phrase(
      `Check the path, and that you may read and write in the folder ${dirname(path)}.`,
      `请检查路径，并确认你可以读写文件夹 ${dirname(path)}。`,
    ),
  );

export const ioFailed = (path: string, code: string): Wording =>
  wording(
    `The disk refused to read or write ${path} (${code}).`,
    `磁盘拒绝读写 ${path}（${code}）。`,
    phrase(
      'Check the free space, any quota or file-size limit, and the disk itself; then try again.',
      '请检查剩余空间、配额或文件大小限制以及磁盘本身，然后重试。',
    ),
  );

export const notADatabase = (path: string): Wording =>
  wording(`${path} is not a t2a database. It was left alone.`, `${path} 不是 t2a 数据库，文件未被改动。`, CHECK_PATH);

export const isAFolder = (path: string): Wording =>
  wording(`${path} is a folder, not a database file.`, `${path} 是文件夹，而不是数据库文件。`, CHECK_PATH);

export const damaged = (path: string): Wording =>
  wording(
    `${path} is damaged.`,
    `${path} 已损坏。`,
    hint(
      'Keep the file, and look for a backup in {0}/backups; {1} checks one, and {2} says how to restore it.',
      '请保留该文件，并在 {0}/backups 中查找备份；可用 {1} 检查备份，恢复方法见 {2}。',
      dirname(path),
      step('doctor', [], { db: phrase('<backup>', '<备份>') }),
      step('help', ['db', 'restore']),
    ),
  );

export const newerFormat = (path: string, found: number, known: number): Wording =>
  wording(
    `${path} is from a newer t2a (format ${found}; this one knows format ${known}). It was left alone.`,
    `${path} 来自更新版本的 t2a（格式 ${found}，当前版本支持格式 ${known}），文件未被改动。`,
    phrase('Update t2a, then restart any open board or MCP server.', '请升级 t2a，然后重启已打开的看板或 MCP 服务器。'),
  );

export const vanished = (path: string): Wording =>
  wording(
    `${path} was moved or deleted while it was open. Nothing was written.`,
    `${path} 在打开期间被移动或删除，未写入任何内容。`,
    phrase('Put the file back, or start t2a again with its new path.', '请将文件放回原处，或使用新路径重新启动 t2a。'),
  );

export const badBackup = (path: string, problem: string): Wording =>
  wording(`The copy ${path} failed its check: ${problem}`, `副本 ${path} 未通过校验：${problem}`, RUN_DOCTOR);

export const fileExists = (path: string): Wording =>
  wording(
    `${path} exists, and must not be replaced.`,
    `${path} 已存在，不能被覆盖。`,
    phrase('Choose another name.', '请换一个名称。'),
  );

export const noSuchFile = (path: string): Wording =>
  wording(`There is no file ${path}.`, `文件 ${path} 不存在。`, phrase('Check the path.', '请检查路径。'));

export const emptied = (path: string): Wording =>
  wording(
    `${path} is an empty file, so it may have been cut short.`,
    `${path} 是空文件，可能已被截断。`,
    phrase(
      `Look for a backup in ${dirname(path)}/backups. For a new board, name a file that does not exist yet.`,
      `请在 ${dirname(path)}/backups 中查找备份。如需新建看板，请指定一个尚不存在的文件。`,
    ),
  );

export const onlyLogLeft = (path: string): Wording =>
  wording(
    `${path} was moved or deleted while in use: its log, ${path}-wal, is still there and may hold its last writes.`,
    `${path} 在使用期间被移动或删除：其日志 ${path}-wal 仍在，可能包含最后写入的内容。`,
    phrase(
      `Put the file back, or look for a backup in ${dirname(path)}/backups. For a new board, move the -wal and -shm files elsewhere.`,
      `请将文件放回原处，或在 ${dirname(path)}/backups 中查找备份。如需新建看板，请将 -wal 和 -shm 文件移到别处。`,
    ),
  );

export const logNotFound = (path: string): Wording =>
  wording(
    `${path} is one of several hard links to a database, whose latest writes may be in a -wal file beside another of them.`,
    `${path} 是某个数据库的多个硬链接之一，其最新写入的内容可能在另一个硬链接旁的 -wal 文件中。`,
    phrase(
      'Give the name that the board is used under. If no name has a -wal file with anything in it, give a plain copy of the file.',
      '请指定该看板平时使用的那个名称。如果每个名称旁都没有非空的 -wal 文件，请指定该文件的普通副本。',
    ),
  );

export const usedByAnotherName = (path: string, other: string): Wording =>
  wording(
    `${path} is a hard link to ${other}, which is in use. Using a database under two names would damage it.`,
    `${path} 是 ${other} 的硬链接，而后者正在使用。通过两个名称使用同一个数据库会损坏它。`,
    phrase(`Use ${other}, or a symbolic link to it.`, `请使用 ${other}，或指向它的符号链接。`),
  );

const USE_LOCAL_DISK = phrase(
  'Keep the database in a plain local folder, and reach it from other machines with --remote.',
  '请将数据库放在普通的本地文件夹中，其他机器可通过 --remote 访问。',
);

export const onNetwork = (folder: string, kind: string): Wording =>
  wording(
    `${folder} is on a network or shared file system (${kind}), where locks may fail and writes be lost`,
    `${folder} 位于网络或共享文件系统（${kind}）上，锁可能失效，写入可能丢失`,
    USE_LOCAL_DISK,
  );

export const inSyncedFolder = (folder: string): Wording =>
  wording(
    `${folder} looks like a synced folder, and syncing a database in use can damage it`,
    `${folder} 似乎是同步文件夹，同步正在使用的数据库可能导致其损坏`,
    USE_LOCAL_DISK,
  );

const unlessShared = (command: string): Phrase =>
  phrase(`Unless you share it on purpose: ${command}`, `如果并非有意共享，请运行：${command}`);

export const looseFolder = (folder: string): Wording =>
  wording(
    `other users can replace the files in ${folder}`,
    `其他用户可以替换 ${folder} 中的文件`,
    unlessShared(`chmod go-w ${shellWord(folder)}`),
  );

export const looseFiles = (files: string[]): Wording =>
  wording(
    `other users can read or write ${files.join(', ')}`,
    `其他用户可以读取或写入 ${files.join('、')}`,
    unlessShared(`chmod 600 ${files.map((file) => shellWord(file)).join(' ')}`),
  );

// Why SQLite will not load, and the fix, in one sentence.

export type NativeTrouble =
  'missing' | 'not built' | 'too new' | 'for another Node' | 'broken' | 'broken prebuild' | 'old system';

export function nativeModule(trouble: NativeTrouble, cause: string, moduleFolder: string): Wording {
  const node = `Node ${process.versions.node}`;
  const command = `npm rebuild better-sqlite3 --prefix ${shellWord(dirname(dirname(moduleFolder)))}`;
  const rebuild = phrase(`run \`${command}\``, `请运行 \`${command}\``);
  // Version 13 builds nothing under `npm rebuild`. Its own script compiles a binary, which is then preferred.
  const script = `npm run build-release --prefix ${shellWord(moduleFolder)}`;
  const compile = phrase(
    `compile it with \`${script}\`, which needs Python, make and a C++20 compiler such as GCC 10`,
    `请运行 \`${script}\` 进行编译，这需要 Python、make 和 C++20 编译器（如 GCC 10）`,
  );
  const cannotLoad = phrase(`cannot load (${plainLine(cause, 200)})`, `无法加载（${plainLine(cause, 200)}）`);
  const reinstall = phrase(
    'install t2a again under this Node (in a clone, `npm run setup`)',
    '请用当前的 Node 重新安装 t2a（在克隆的仓库里运行 `npm run setup`）',
  );
  const troubles: Record<NativeTrouble, [what: Phrase, fix: Phrase]> = {
    missing: [phrase('is not installed', '尚未安装'), reinstall],
    'not built': [phrase('has not been built', '尚未编译'), rebuild],
    'too new': [phrase(`was installed for a later Node than ${node}`, `是为比 ${node} 更新的版本安装的`), reinstall],
    'for another Node': [phrase(`was not built for ${node}`, `不是为 ${node} 编译的`), reinstall],
    broken: [cannotLoad, rebuild],
    'broken prebuild': [cannotLoad, compile],
    'old system': [
      phrase('was built for a newer glibc or libstdc++ than this system has', '需要比本系统更新的 glibc 或 libstdc++'),
      compile,
    ],
  };
  const [what, fix] = troubles[trouble];
  return wording(
    `The SQLite module, better-sqlite3, ${what.en}: ${fix.en}.`,
    `SQLite 模块 better-sqlite3 ${what.zh}：${fix.zh}。`,
  );
}

export const upgradedTo = (format: number): Phrase =>
  phrase(`upgraded the database to format ${format}`, `将数据库升级到格式 ${format}`);
