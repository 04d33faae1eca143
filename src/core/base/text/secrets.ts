/**
 * Guesses which variables contain a secret. Masking a value that is no secret garbles ordinary text, so both the name
 * and the value must look like a secret's.
 */

export interface Secret {
  /** The variable that holds it. */
  name: string;
  value: string;
  /** Present if the value may be only a sample. Finding out is slow, so a mask asks only when it needs to know. */
  isSample?: () => boolean;
}

export const SHORTEST_SECRET = 8;

const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(_|\d|$)|(^|_)(PASS|PAT|AUTH|AUTHORIZATION|COOKIE|SALT|WEBHOOK)(_|$)|_PWD$/;
/** Names of variables that describe a secret, such as the path of its file, and do not contain it. */
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|ID|NAME|USER|USERNAME|EMAIL|HOST|DOMAIN|TYPE|MODE|METHOD|PROVIDER|BACKEND|STORE|PREFIX|ALGORITHM|AUDIENCE|SCOPES?|COMMAND|CMD|HELPER|ARN)$|(^|_)(PUBLIC|PUBLISHABLE)_|CACHE_KEY|^GIT_CONFIG_KEY_|^T2A_/;

/** A bare `KEY` may be a key to sort or store by. With one of these words beside it, it is a credential. */
const SURELY_SECRET =
  /TOKEN|SECRET|PASS|CREDENTIAL|AUTH|SALT|_PWD$|API|ACCESS|PRIVATE|SIGN|CRYPT|CIPHER|MASTER|ADMIN|ROOT|JWT|HMAC|LICEN[CS]E|APP_KEY/;
/** Up to four words and no digit, as in `createdAt`, `user-profile` or `index.html`. No issued key looks like that. */
const NAME_OF_WORDS = /^[A-Za-z][a-z]{0,13}(([-_.:/][A-Za-z]|[A-Z])[a-z]{1,13}){0,3}$/;

const NUMBER = /^[\d.,_-]{1,15}$/;
/** A plain word, such as `postgres` or `required`. It is not masked, because it also occurs in ordinary text. */
const WORD = /^([A-Za-z][a-z]{1,10}|[A-Z]{1,11})$/;
const PLACEHOLDER = /^(\$\{?[A-Z_]+\}?|<.*>|(.)\2+|(your|change|replace)[-_ ][a-z_ -]+|placeholder)$/;
/**
 * Whether the value is a file path. A base64 key may start with a slash too, and is told apart by being long and mixing
 * capitals with digits.
 */
const isPath = (value: string): boolean =>
  /^(~?\/|\.\.?\/|[A-Za-z]:\\)/.test(value) && !/^(?=.*\d)(?=(.*[A-Z]){5})[A-Za-z\d+/=]{24,}$/.test(value);

const ADDRESS = /^[a-z][a-z\d+.-]*:\/\//i;
/** A URL's password, a token in the place of its user, and a password or key in a query or a connection string. */
const EMBEDDED =
  /:\/\/[^\s/:@]*:([^\s/]+)@|:\/\/([^\s/:@]{20,})(?::[^\s/@]{0,7})?@|(?:password|pwd|token|secret|(?:api|account|access)[-_]?key)=([^\s&;"']+)/gi;

const couldBeSecret = (value: string): boolean =>
  value.length >= SHORTEST_SECRET &&
  ![NUMBER, WORD, PLACEHOLDER].some((pattern) => pattern.test(value)) &&
  !isPath(value);

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

const isLookupKey = (name: string, value: string): boolean =>
  name.includes('KEY') && NAME_OF_WORDS.test(value) && !SURELY_SECRET.test(name);

function candidatesIn(variable: string, value: string): string[] {
  const name = variable.replace(/([a-z])([A-Z])/g, '$1_$2').toUpperCase();
  // This runs whenever an agent reports, so a cheap test avoids compiling the long pattern where it cannot match.
  const matches = value.includes('@') || value.includes('=') ? [...value.matchAll(EMBEDDED)] : [];
  const embedded = matches.map((match) => match[1] ?? match[2] ?? match[3] ?? '');
  // The token in a value such as "Bearer abc" may also be printed without the word before it.
  const credential = /\b(?:Bearer|Basic) ([\w.~+/=-]{16,})/i.exec(value)?.slice(1) ?? [];
  // Whoever knows a webhook's address can use it. Any other address is public, apart from what it embeds.
  const isWhole =
    SECRET_NAME.test(name) &&
    !ABOUT_A_SECRET.test(name) &&
    (!ADDRESS.test(value) || name.includes('WEBHOOK')) &&
    !isLookupKey(name, value);
  return [...(isWhole ? [value] : []), ...credential, ...embedded, ...embedded.map(decoded)];
}

/**
 * The secrets among these variables, which may be an environment's or a `.env` file's. One variable may hold several.
 */
export function secretValuesIn(env: Readonly<Record<string, string | undefined>>): Secret[] {
  return Object.entries(env).flatMap(([name, value = '']) =>
    value.length < SHORTEST_SECRET
      ? []
      : [...new Set(candidatesIn(name, value.trim()))]
          .filter((one) => couldBeSecret(one) && !name.includes(one))
          .map((one) => ({ name, value: one })),
  );
}
