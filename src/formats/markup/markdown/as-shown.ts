import type { RendererRule, Token } from 'markdown-it';
import { withDashes } from '../page.js';
import type { Generator } from '../source.js';
import { atLine, codeBlockHtml, escaped } from '../written-html.js';
import { type Dialect, dialectOf } from './dialect.js';

/** What a generator takes out of code before it shows it. */
const NOT_SHOWN: Partial<Record<Generator, RegExp>> = {
  docusaurus: /^[ \t]*(?:\/\/|#|\{?\/\*|<!--) *highlight-(?:next-line|start|end)\b.*\n/gm,
  vitepress: / ?(?:\/\/|#|<!--) *\[!code [^\]\n]{1,80}\](?: *-->)?/g,
};
const HIDDEN_RUST = /^[ \t]*#(?: .*)?\n/gm;

export const fenceHtml: RendererRule = (tokens, index, _options, env) => {
  const { info = '', content = '', map } = tokens[index] ?? {};
  const { source, lineAt } = dialectOf(env);
  const { generator } = source;
  const line = lineAt(map?.[0] ?? 0);
  const language = /^\s*(?:\{ *\.)?([\w+#-]+)(?![\w+#-]*=)/.exec(info)?.[1];
  // Sphinx reads a fence such as ```{include} as a directive.
  if (generator === 'sphinx' && /^\{(?!code)[\w:-]+\}/.test(info)) source.cannotExpand(line, info);
  const hidden = generator === 'mdbook' && language === 'rust' ? HIDDEN_RUST : generator && NOT_SHOWN[generator];
  const title =
    /\b(?:title|tab)=(["'])(.*?)\1/.exec(info)?.[2] ?? (generator === 'vitepress' ? / \[(.+)\]/.exec(info)?.[1] : '');
  const code = codeBlockHtml(hidden ? content.replace(hidden, '') : content, language, line);
  return title ? `<p ${atLine(line)}>${escaped(title)}</p>${code}` : code;
};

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
