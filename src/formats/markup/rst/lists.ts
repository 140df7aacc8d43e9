import type { BlockReader, Document } from './document.js';
import { Cursor, type Line } from './lines.js';

const BULLET = /^[-+*•‣⁃](?: +|$)/;
const NUMBER = /^(?:(?:\d+|#|[a-z]|[ivx]+)[.)]|\((?:\d+|#|[a-z]|[ivx]+)\))(?: +|$)/i;
const FIELD = /^:(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))+):(?: +|$)/;
const OPTION = String.raw`(?:--\w[\w-]*|[-+]\w|/\w+)(?:[ =]?<[^<>]+>|[ =][a-zA-Z][\w-]*)?`;
const OPTIONS = new RegExp(`^(${OPTION}(?:, ${OPTION})*)(?:  +|$)`);

export const readItem: BlockReader = async ({ text }, cursor, document) => {
  const next = cursor.peek(1);
  // "A. Einstein said" starts a paragraph, if that goes on in the next line.
  const goesOn = next?.text && next.indent === 0 && !NUMBER.test(next.text);
  const marker = BULLET.exec(text) ?? (goesOn ? null : NUMBER.exec(text));
  if (marker) await document.read(cursor.takeItem(marker[0]), 'li');
  return marker !== null;
};

/** The lines of each item of the bullet list that these lines are. */
export function itemsOf(lines: Line[]): Line[][] {
  const cursor = new Cursor(lines);
  const items: Line[][] = [];
  for (let line = cursor.next(); line; line = cursor.next())
    items.push(cursor.takeItem(BULLET.exec(line.text)?.[0] ?? ''));
  return items;
}

/** Takes the field that the cursor is at, if it is at one. */
export function takeField(cursor: Cursor): { name: string; body: Line[] } | undefined {
  const line = cursor.peek();
  const marker = line?.indent === 0 ? FIELD.exec(line.text) : null;
  return marker ? { name: marker[1] ?? '', body: cursor.takeMarked(marker[0]) } : undefined;
}

/** Fields at the very top of a page are for Sphinx, and are not shown. */
export function withoutMetadata(lines: Line[]): Line[] {
  const cursor = new Cursor(lines);
  while (cursor.next() && takeField(cursor));
  return cursor.takeWhile(() => true);
}

export function writeField(name: string, body: Line[], line: number, document: Document): Promise<void> {
  return writeEntry('field-list', `${name}:`, body, line, document);
}

async function writeEntry(kind: string, term: string, body: Line[], line: number, document: Document): Promise<void> {
  document.write(`<dl class="${kind}">`);
  document.inline('dt', term, line);
  await document.read(body, 'dd');
  document.write('</dl>');
}

export const readField: BlockReader = async ({ number }, cursor, document) => {
  const field = takeField(cursor);
  if (field) await writeField(field.name, field.body, number, document);
  return field !== undefined;
};

export const readOption: BlockReader = async ({ text, number }, cursor, document) => {
  const marker = OPTIONS.exec(text);
  if (!marker || (marker[0] === text && !cursor.peek(1)?.indent)) return false;
  await writeEntry('option-list', `\`\`${marker[1]}\`\``, cursor.takeMarked(marker[0]), number, document);
  return true;
};

export const readDefinition: BlockReader = async ({ text, number }, cursor, document) => {
  if (!cursor.peek(1)?.indent) return false;
  cursor.take(1);
  await writeEntry('', text, cursor.takeIndented(), number, document);
  return true;
};
