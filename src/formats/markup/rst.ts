import { type BlockReader, Document } from './rst/document.js';
import { readExplicit } from './rst/explicit.js';
import { type Cursor, isRule, type Line, linesOf, textOf, titleAt } from './rst/lines.js';
import { readDefinition, readField, readItem, readOption, withoutMetadata } from './rst/lists.js';
import { readGridTable, readSimpleTable } from './rst/tables.js';
import type { Source } from './source.js';
import { codeBlockHtml } from './written-html.js';

/**
 * Reads reStructuredText as Sphinx builds it. It is parsed here because the parsers on npm need one fixed indentation,
 * throw on valid pages, and take a hundred times as long.
 */
export async function render(text: string, source: Source): Promise<string> {
  const document = new Document(source, readBlocks);
  await document.read(withoutMetadata(linesOf(text)));
  return document.html();
}

const readQuote: BlockReader = async ({ indent }, cursor, document) => {
  if (indent === 0) return false;
  await document.read(cursor.takeIndented(), 'blockquote');
  return true;
};

const readHeading: BlockReader = (_line, cursor, document) => {
  const title = titleAt(cursor);
  if (!title) return false;
  document.heading(title.line.text, title.style, title.line.number);
  cursor.take(title.height);
  return true;
};

const readTransition: BlockReader = (line, cursor) => {
  if (!isRule(line) || line.text.length < 4 || cursor.peek(1)?.text) return false;
  cursor.take(1);
  return true;
};

const readLineBlock: BlockReader = ({ text, number }, cursor, document) => {
  if (!/^\|(?: |$)/.test(text)) return false;
  const lines = [...cursor.take(1), ...cursor.takeWhile(({ indent }) => indent > 0)];
  document.inline('p', textOf(lines).slice(1), number);
  return true;
};

const readDoctest: BlockReader = ({ text, number }, cursor, document) => {
  if (!/^>>>(?: |$)/.test(text)) return false;
  document.write(codeBlockHtml(textOf(cursor.takeWhile((line) => line.text !== '')), 'pycon', number));
  return true;
};

/** In the order in which they are tried. What is none of these is a paragraph. */
const READERS = [
  readQuote,
  readExplicit,
  readGridTable,
  readSimpleTable,
  readHeading,
  readTransition,
  readItem,
  readField,
  readOption,
  readLineBlock,
  readDoctest,
  readDefinition,
];

async function readBlocks(cursor: Cursor, document: Document): Promise<void> {
  for (let line = cursor.next(); line; line = cursor.next()) await readBlock(line, cursor, document);
}

async function readBlock(line: Line, cursor: Cursor, document: Document): Promise<void> {
  for (const read of READERS) if (await read(line, cursor, document)) return;
  const text = textOf(cursor.takeWhile(({ text, indent }) => text !== '' && indent === 0));
  if (!text.endsWith('::')) return document.inline('p', text, line.number);
  document.inline('p', text.slice(0, /(?:^|\s)::$/.test(text) ? -2 : -1), line.number);
  const first = cursor.next();
  if (!first) return;
  // Code that is not indented has the same sign at the start of every line.
  const quote = /^[>$#%]/.exec(first.text)?.[0];
  const isQuoted = first.indent === 0 && quote !== undefined && !isRule(first) && !first.text.startsWith('#.');
  const code = isQuoted ? cursor.takeWhile(({ text }) => text.startsWith(quote)) : cursor.takeIndented();
  document.write(codeBlockHtml(textOf(code), document.language, first.number));
}
