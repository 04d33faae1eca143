/** Secretlint's recommended rules. They are a bundle of their own, loaded only when a patch is looked at. */

import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// With the comment filter, whoever adds a secret could also add the comment that hides it.
const config = {
  rules: rules.filter(({ meta }) => !meta.id.endsWith('filter-comments')).map((rule) => ({ id: rule.meta.id, rule })),
};

/** `name` is the rule's, such as "github". Secretlint's own message is dropped, because it quotes the secret. */
export async function credentialsIn(file: string, content: string): Promise<{ name: string; value: string }[]> {
  const source = { content, filePath: file, ext: '.txt', contentType: 'text' } as const;
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  return messages.map(({ ruleId, range }) => ({
    name: ruleId.replace(/.*-rule-/, ''),
    value: content.slice(...range),
  }));
}
