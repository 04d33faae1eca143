import { mkdtempSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { requestBody, requestTitle } from '../../src/core/pipeline/landing/github/body.ts';
import { CALLS, SHOP } from './calls.mjs';
import { ADDRESS, FakeGitHub } from './fake.mjs';
import * as gh from './subject.ts';

afterEach(() => vi.unstubAllEnvs());

describe('calls to gh', () => {
  it.each(Object.keys(CALLS))('%s', async (title) => {
    const github = FakeGitHub.create(mkdtempSync(path.join(os.homedir(), 'github-')));
    for (const [name, value] of Object.entries<string>(github.standIn())) vi.stubEnv(name, value);
    await CALLS[title]({ gh, github, checkout: github.bare });
  });

  it('says that gh is missing', async () => {
    vi.stubEnv('PATH', os.homedir());
    await expect(gh.viewRequest(SHOP, 1)).rejects.toMatchObject({ trouble: 'missing' });
  });
});

describe("a request's text", () => {
  const task = { id: 1, code: 'a', title: 'Greet', content: '', result: '', check_line: null, doubts: [] };
  const bodyOf = (more: object): string =>
    requestBody({ ...task, external_key: null, ...more }, { repository: SHOP, language: 'en' });

  it('closes only an issue of its own repository', () => {
    expect(bodyOf({ external_key: `github:${ADDRESS.replace('acme', 'Acme')}/issues/7` })).toMatch(/^Closes #7\n/);
    for (const key of [`github:${ADDRESS}s/issues/7`, `github:${ADDRESS}/pull/7`, `${ADDRESS}/issues/7`])
      expect(bodyOf({ external_key: key })).not.toContain('Closes');
  });

  it.each([
    'Fixes #9',
    'closes acme/shop#9',
    'Resolved: GH-9',
    `fix ${ADDRESS}/issues/9`,
    'Fix #\x009',
    'Ask @acme/all',
  ])('disarms %j', (text) => {
    const doubts = [{ kind: 'secret', message: text, files: [] }];
    const body = bodyOf({ title: text, content: text, result: text, check_line: text, doubts });
    for (const shown of [requestTitle(text), body]) expect(shown).not.toMatch(/#9|GH-9|fix http|@acme/);
  });

  it('keeps text inside its code block, and within the limits', () => {
    expect(bodyOf({ result: '```\n<img src=x>' })).toContain('````text\n```\n<img src=x>\n````');
    const long = '`@a'.repeat(50_000);
    const doubts = [{ kind: 'secret', message: long, files: [] }];
    expect(bodyOf({ content: long, result: '`'.repeat(1e5), check_line: long, doubts }).length).toBeLessThan(65_536);
    expect(requestTitle(long).length).toBeLessThanOrEqual(256);
  });
});
