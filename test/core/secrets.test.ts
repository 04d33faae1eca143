import { expect, test } from 'vitest';
import { Mask, maskedStream } from '../../src/core/base/text/mask.ts';
import { secretValuesIn } from '../../src/core/base/text/secrets.ts';
import { Transcript } from '../../src/core/pipeline/agents/transcript.ts';
import { Capture } from '../../src/core/pipeline/output/capture.ts';

const KEY = 'k3y-"of\\the<shop>-0123456789';
const BODY = ['MIIEvQIBADANBgkqhkiG9w0B', 'AQEFAASCBKcwggSjAgEAAoIB'];
const PEM = ['-----BEGIN KEY-----', ...BODY, '-----END KEY-----'].join('\n');
const mask = new Mask(secretValuesIn({ SHOP_KEY: KEY, SIGNING_KEY: PEM }));

test.each([
  ['ANTHROPIC_API_KEY', 'abc-123-def-456', ['abc-123-def-456']],
  ['PGPASSWORD', 'hunter2!x', ['hunter2!x']],
  ['npm_config__authToken', 'abc-123-def-456', ['abc-123-def-456']],
  ['AWS_SECRET_ACCESS_KEY', '/aB3dEfGh1JkLmN0pQrS+uVwXyZ012345', ['/aB3dEfGh1JkLmN0pQrS+uVwXyZ012345']],
  ['DATABASE_URL', 'postgres://app:p%40ss-w0rd@db.example/shop', ['p%40ss-w0rd', 'p@ss-w0rd']],
  ['CONNECTION', 'Server=db;Password=s3cret-pw;', ['s3cret-pw']],
  ['GIT_CONFIG_VALUE_0', 'Authorization: Bearer abcdef0123456789abcd', ['abcdef0123456789abcd']],
  ['DATABASE_URL', 'postgres://postgres:postgres@localhost/shop', []],
  ['TOKEN_URL', 'https://example.com/oauth/token', []],
  ['SSH_AUTH_SOCK', '/tmp/ssh-abc/agent.1', []],
  ['API_KEY_FILE', 'keys/shop.txt', []],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/home/ann/key.json', []],
  ['SORT_KEY', 'createdAt', []],
  ['PARTITION_KEY', 'created_at', []],
  ['STORAGE_KEY', 'accessToken', []],
  ['THEME_KEY', 'user-profile', []],
  ['OBJECT_KEY', 'index.html', []],
  ['HEADER_KEY', 'Authorization', []],
  ['STORAGE_KEY', 'qZxWvKpLmNbRtYuD', ['qZxWvKpLmNbRtYuD']],
  ['STRIPE_KEY', 'sk_test_abcdefghijklmnop', ['sk_test_abcdefghijklmnop']],
  ['ENCRYPTION_KEY', 'correct-horse-battery', ['correct-horse-battery']],
  ['DB_PASSWORD', 'openSesame', ['openSesame']],
  ['USE_TOKEN', 'true', []],
  ['MAX_OUTPUT_TOKENS', '10000000', []],
  ['GIT_CONFIG_KEY_0', 'safe.directory', []],
  ['T2A_CLAIM', 'abcd1234efgh', []],
  ['GIT_AUTHOR_NAME', 'Ann Example', []],
  ['OPENAI_API_KEY', 'your-api-key-here', []],
  ['NEXT_PUBLIC_MAP_KEY', 'abc-123-def-456', []],
])('%s=%s holds the secrets %j', (name, value, secrets) => {
  expect(secretValuesIn({ [name]: value })).toEqual(secrets.map((one) => ({ name, value: one })));
});

test('a secret is masked as it is, inside JSON, and line by line, also by its fingerprints alone', () => {
  const fingerprints = JSON.stringify(mask.fingerprints);
  expect(fingerprints).not.toMatch(/0123456789|MIIE/);
  for (const one of [mask, new Mask([], JSON.parse(fingerprints))]) {
    expect(one.text(`a ${KEY} b ${PEM}`)).toBe('a [masked:SHOP_KEY] b [masked:SIGNING_KEY]');
    expect(one.text(JSON.stringify([KEY, PEM]))).toBe('["[masked:SHOP_KEY]","[masked:SIGNING_KEY]"]');
    expect(one.text(`+${BODY.join('\n+')}`)).toBe('+[masked:SIGNING_KEY]\n+[masked:SIGNING_KEY]');
  }
});

test('secrets that overlap leave nothing of either, and identifiers are left whole', () => {
  const both = new Mask(secretValuesIn({ A_KEY: 'shop-1234', B_KEY: '1234-5678-x' }));
  expect(both.text('(shop-1234-5678-x)')).toBe('([masked:A_KEY])');
  expect(both.data({ folder: '/shop-1234', text: ['shop-1234'] })).toEqual({
    folder: '/shop-1234',
    text: ['[masked:A_KEY]'],
  });
});

test('a stream gives the same text however it is cut, and holds back no ordinary line', () => {
  const text = `k3y ${KEY}${KEY}\n${PEM}\n${BODY[0]} k3y-`;
  for (let size = 1; size <= text.length; size++) {
    const stream = maskedStream(mask);
    const pieces = text.match(new RegExp(`.{1,${size}}`, 'gs')).map(stream.add);
    expect(pieces.join('') + stream.end()).toBe(mask.text(text));
  }
  expect(maskedStream(mask).add('Compiling\n')).toBe('Compiling\n');
});

test('a transcript masks a secret that comes one character in each event, or is escaped in another way', () => {
  const capture = new Capture('');
  const transcript = new Transcript({ read: (event) => [event] }, capture, mask);
  for (const text of `Use ${KEY} k`) {
    transcript.add(`${JSON.stringify({ kind: 'message', text, partial: true })}\n`);
    expect(capture.lastLine).not.toContain('k3y');
  }
  transcript.add(`${JSON.stringify({ kind: 'tool output', text: KEY }).replace('<', '\\u003c')}\n`);
  transcript.end();
  expect(capture.tail).toBe('Use [masked:SHOP_KEY] k\n  [masked:SHOP_KEY]\n');
  expect(transcript.lastMessage).toBe('Use [masked:SHOP_KEY] k');
});

test('a mask asks whether a value is a sample only when it needs to know', () => {
  const asked: string[] = [];
  const unsure = (name: string, value: string, answer: boolean) => ({
    name,
    value,
    isSample: () => asked.push(name) > 0 && answer,
  });
  const secrets = [unsure('REAL', 'real-1234', false), unsure('SAMPLE', 'sample-1234', true)];
  const lazy = new Mask(secrets);
  expect([lazy.data(['Refunds']), asked]).toEqual([['Refunds'], []]);
  expect(lazy.data(['real-1234 sample-1234'])).toEqual(['[masked:REAL] sample-1234']);
  expect(new Mask([], new Mask(secrets).fingerprints).text('real-1234 sample-1234')).toBe('[masked:REAL] sample-1234');
  const stream = maskedStream(new Mask(secrets));
  expect(stream.add('real-') + stream.add('1234') + stream.end()).toBe('[masked:REAL]');
  expect(new Mask([{ name: 'SURE', value: 'sample-1234' }, ...secrets]).text('sample-1234')).toBe('[masked:SURE]');
});
