import { anchorHtml, codeBlockHtml } from '../written-html.js';
import { asWritten, type Directive, hasBody } from './directive.js';
import type { Document } from './document.js';
import { include, literalInclude } from './includes.js';
import { dedented, type Line, lineOf, textOf } from './lines.js';
import { itemsOf } from './lists.js';
import { glossary, isObject, object } from './objects.js';
import { csvRows, writeTable } from './tables.js';

type Writer = (directive: Directive, document: Document) => void | Promise<void>;

const nothing: Writer = () => {};
const body: Writer = ({ body }, document) => document.read(dedented(body), 'div');

/** The text of a directive that takes no argument may start on its first line. */
function whole({ head, body, line }: Directive): Line[] {
  return [...head, lineOf('', line), ...body];
}

const text: Writer = (directive, document) => document.read(whole(directive), 'div');

const note: Writer = (directive, document) => {
  const { name, line } = directive;
  document.inline('p', name === 'seealso' ? 'See also' : name.replace(/^./, (first) => first.toUpperCase()), line);
  return text(directive, document);
};

const titled: Writer = (directive, document) => {
  document.inline('p', directive.argument, directive.line);
  return body(directive, document);
};

/** A note such as `versionadded`, whose argument starts with a version and may go on with its text. */
const version =
  (words: string): Writer =>
  (directive, document) => {
    const number = /^\S*/.exec(directive.argument)?.[0] ?? '';
    const lines = whole(directive).map((line, index) =>
      index ? line : lineOf(line.text.slice(number.length).trim(), line.number),
    );
    const first = lines.findIndex(({ text }) => text);
    const opening = lines[first];
    // Sphinx sets the words before the first paragraph.
    const isParagraph = opening !== undefined && !/^(?:[-*+] |\.\. |#\. )/.test(opening.text);
    if (isParagraph) lines[first] = { ...opening, text: `${words} ${number}: ${opening.text}` };
    else document.inline('p', `${words} ${number}${opening ? ':' : '.'}`, directive.line);
    return document.read(lines, 'div');
  };

const code: Writer = ({ head, body, line }, document) => {
  const lines = [...head.slice(1), ...body];
  document.write(codeBlockHtml(textOf(dedented(lines)), head[0]?.text || document.language, line));
};

const parsedLiteral: Writer = (directive, document) => document.inline('pre', textOf(whole(directive)), directive.line);

const raw: Writer = (directive, document) => {
  if (!/\bhtml\b/.test(directive.argument)) return;
  if (hasBody(directive)) document.write(textOf(directive.body));
  else document.source.cannotExpand(directive.line, asWritten(directive));
};

const only: Writer = (directive, document) => {
  const isForPrint = /^(?:not html|latex|man|texinfo|epub|text)$/.test(directive.argument);
  return isForPrint ? undefined : body(directive, document);
};

const listTable: Writer = ({ argument, options, body, line }, document) => {
  document.inline('p', argument, line);
  const rows = itemsOf(dedented(body)).map((row) => itemsOf(row).map((lines) => ({ lines })));
  return writeTable(rows, Number(options.get('header-rows') ?? 0), document);
};

const csvTable: Writer = async (directive, document) => {
  const { argument, options, body, line } = directive;
  if (!hasBody(directive)) return document.source.cannotExpand(line, asWritten(directive));
  document.inline('p', argument, line);
  const typed = options.get('delim') || ',';
  const delimiter = typed === 'space' || typed === 'tab' ? ' ' : typed;
  const header = options.has('header') ? csvRows(options.get('header') ?? '', ',', line) : [];
  const rows = [...header, ...csvRows(textOf(dedented(body)), delimiter, body[0]?.number ?? line)];
  await writeTable(rows, header.length + Number(options.get('header-rows') ?? 0), document);
};

/** A directive of an extension. */
const unknown: Writer = (directive, document) => {
  const { name, argument, options, line, precedesTitle } = directive;
  // What `add_crossref_type` declares shows nothing, and marks the section that follows.
  const isMark = precedesTitle && /^\S+$/.test(argument) && options.size === 0 && !/auto|include|output/.test(name);
  if (isMark && !hasBody(directive)) return document.write(anchorHtml(`std-${name}-${argument}`));
  document.source.cannotExpand(line, asWritten(directive));
  if (!hasBody(directive)) return;
  return argument ? object(directive, document) : body(directive, document);
};

const WRITERS: [names: string, Writer][] = [
  ['attention caution danger error hint important note seealso tip warning', note],
  ['admonition topic sidebar rubric centered table tab tab-item group-tab dropdown card grid-item-card', titled],
  ['container figure grid grid-item class rst-class cssclass ifconfig', body],
  ['compound epigraph highlights pull-quote hlist tabs tab-set', text],
  ['code code-block sourcecode code-tab doctest testcode testoutput math', code],
  ['toctree contents index meta image sectnum title todo role default-role default-domain tabularcolumns', nothing],
  [
    'module currentmodule py:module py:currentmodule sectionauthor moduleauthor codeauthor testsetup testcleanup',
    nothing,
  ],
  ['versionadded version-added', version('Added in version')],
  ['versionchanged version-changed', version('Changed in version')],
  ['versionremoved version-removed', version('Removed in version')],
  ['deprecated version-deprecated', version('Deprecated since version')],
  ['highlight', ({ argument }, document) => void Object.assign(document, { language: argument })],
  ['program', ({ argument }, document) => void Object.assign(document, { program: argument })],
  ['parsed-literal', parsedLiteral],
  ['raw', raw],
  ['only', only],
  ['list-table', listTable],
  ['csv-table', csvTable],
  ['glossary', glossary],
  ['include', include],
  ['literalinclude', literalInclude],
];
const BY_NAME = new Map(WRITERS.flatMap(([names, write]) => names.split(' ').map((name) => [name, write] as const)));

export async function writeDirective(directive: Directive, document: Document): Promise<void> {
  const { name, options, line } = directive;
  const [label, caption] = [options.get('name'), options.get('caption')];
  const write = isObject(name) ? object : (BY_NAME.get(name) ?? unknown);
  if (label) document.label(label);
  if (caption && write !== nothing) document.inline('p', caption, line);
  await write(directive, document);
}
