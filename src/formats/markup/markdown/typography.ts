import type { Token } from 'markdown-it';
import { withDashes } from '../page.js';
import type { Dialect } from './dialect.js';

const ICON = /:(?:material|octicons|fontawesome|simple)-[a-z\d-]+:/g;
/** A variable or statement of Jinja, which MkDocs plugins fill in, or of Vue. */
const TEMPLATE = /\{\{[^{}]+\}\}|\{%[^{}]+%\}/;

/** Changes a piece of running text to what the generator would show. */
export function asShown(token: Token, { source, line }: Dialect): void {
  const { generator } = source;
  if (token.type === 'code_inline' && generator === 'mkdocs') token.content = token.content.replace(/^#![\w+-]+ /, '');
  if (token.type !== 'text') return;
  if (generator === 'hugo') token.content = withDashes(token.content);
  if (generator === 'mkdocs') token.content = token.content.replace(ICON, '');
  const template = (generator === 'mkdocs' || generator === 'vitepress') && TEMPLATE.exec(token.content);
  if (template) source.cannotExpand(line, template[0]);
}
