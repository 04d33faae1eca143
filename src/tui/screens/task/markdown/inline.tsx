import type { MarkedToken, Token, Tokens } from 'marked';
import { createElement, Fragment, type ReactNode } from 'react';
import { Text } from '../../../components/text.tsx';
import { safeText } from '../../../text/safe-text.ts';

const addressOf = ({ text, href }: Tokens.Link | Tokens.Image): string => (text === href ? '' : ` (${safeText(href)})`);

/** The words that `Inline` shows. */
export function plainOf(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(wordsOf).join('');
}

function wordsOf(token: MarkedToken): string {
  switch (token.type) {
    case 'checkbox':
      return '';
    case 'br':
      return '\n';
    case 'strong':
    case 'em':
    case 'del':
      return plainOf(token.tokens);
    case 'link':
    case 'image':
      return plainOf(token.tokens) + addressOf(token);
    case 'codespan':
    case 'text':
    case 'escape':
      // Cleaned again, since the lexer may have turned an entity into a control character.
      return safeText(token.text);
    default:
      return token.raw;
  }
}

/** Emphasis, code and links, inside a Text. */
export function Inline({ tokens }: { tokens: Token[] }): ReactNode {
  return createElement(Fragment, null, ...(tokens as MarkedToken[]).map(styled));
}

function styled(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return (
        <Text bold={token.type === 'strong'} italic={token.type === 'em'} strikethrough={token.type === 'del'}>
          <Inline tokens={token.tokens} />
        </Text>
      );
    case 'codespan':
      return <Text tone="code">{wordsOf(token)}</Text>;
    case 'link':
    case 'image':
      return (
        <>
          <Text underline>
            <Inline tokens={token.tokens} />
          </Text>
          <Text tone="muted">{addressOf(token)}</Text>
        </>
      );
    default:
      return wordsOf(token);
  }
}
