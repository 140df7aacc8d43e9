import { Cursor, type Line, textOf } from './lines.js';
import { takeField } from './lists.js';

export interface Directive {
  name: string;
  line: number;
  /** What follows the name, up to the options or a blank line. In a note and the like, it is the start of the text. */
  head: Line[];
  argument: string;
  options: Map<string, string>;
  body: Line[];
  /** Whether a section title comes next. */
  precedesTitle?: boolean;
}

/** `lines` start with what follows the directive's name. */
export function parseDirective(name: string, lines: Line[]): Directive {
  const blank = lines.findIndex(({ text }, index) => index > 0 && !text);
  const end = blank < 0 ? lines.length : blank;
  const cursor = new Cursor(lines.slice(0, end));
  const head = [...cursor.take(1), ...cursor.takeWhile(({ text }) => !/^:[\w -]+:(?: |$)/.test(text))];
  const options = new Map<string, string>();
  for (let field = takeField(cursor); field; field = takeField(cursor)) {
    options.set(field.name, textOf(field.body).trim());
  }
  const rest = [...cursor.takeWhile(() => true), ...lines.slice(end)];
  const firstFilled = rest.findIndex(({ text }) => text);
  const body = rest.slice(Math.max(0, firstFilled));
  const line = lines[0]?.number ?? 0;
  return { name: name.toLowerCase(), line, head, argument: textOf(head).trim(), options, body };
}

export function hasBody({ body }: Directive): boolean {
  return body.some(({ text }) => text);
}

/** The directive's first line, by which a message names it. */
export function asWritten({ name, head }: Directive): string {
  return `.. ${name}:: ${head[0]?.text ?? ''}`;
}
