/** Random names. None is a secret, so they come from Math.random: loading `crypto` would slow every command. */
import type { Sql } from '../../store/database/sql.ts';

export const CODE_ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';

function randomWord(length: number): string {
  let word = '';
  while (word.length < length) word += CODE_ALPHABET[Math.floor(Math.random() * CODE_ALPHABET.length)];
  return word;
}

function isCodeTaken(db: Sql, code: string): boolean {
  return db.value('SELECT 1 FROM tasks WHERE code = ? UNION ALL SELECT 1 FROM trash WHERE code = ?', code, code) === 1;
}

export function freshCode(db: Sql): string {
  for (;;) {
    const code = `T-${randomWord(6)}`;
    if (!isCodeTaken(db, code)) return code;
  }
}

/** Starts with a letter, so that no JSON or shell layer mistakes it for a number. */
export function newClaimId(): string {
  return `c${randomWord(7).toLowerCase()}`;
}
