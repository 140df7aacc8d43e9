import { posix } from 'node:path';
import { linesIn, rangesOf, textBetween } from '../excerpt.js';
import { codeBlockHtml } from '../written-html.js';
import { asWritten, type Directive } from './directive.js';
import type { Document } from './document.js';
import { dedented, linesOf, textOf } from './lines.js';

/** Sphinx looks from the page, even within an included file, or from the top of the docs after a slash. */
async function fileOf({ argument }: Directive, { source, includeDepth }: Document): Promise<string | undefined> {
  const path = posix.join(argument.startsWith('/') ? '.' : posix.dirname(source.path), argument);
  return (await source.include([path], includeDepth))?.text;
}

export async function include(directive: Directive, document: Document): Promise<void> {
  const { argument, options, line } = directive;
  // These are the lists of characters that come with docutils.
  if (argument.startsWith('<')) return;
  const [first, last] = ['start-line', 'end-line'].map((name) => Number(options.get(name)) || undefined);
  const file = (await fileOf(directive, document))?.split('\n').slice(first, last).join('\n');
  const text = file && textBetween(file, options.get('start-after'), options.get('end-before'));
  if (text === undefined || options.has('parser')) return document.source.cannotExpand(line, asWritten(directive));
  if (options.has('literal') || options.has('code'))
    return document.write(codeBlockHtml(text, options.get('code'), line));
  document.includeDepth++;
  await document.read(linesOf(text, line));
  document.includeDepth--;
}

export async function literalInclude(directive: Directive, document: Document): Promise<void> {
  const { options, line } = directive;
  const file = options.has('pyobject') || options.has('diff') ? undefined : await fileOf(directive, document);
  const part = file && markedPart(file.split('\n'), options);
  if (part === undefined) return document.source.cannotExpand(line, asWritten(directive));
  const code = linesIn(part, rangesOf(options.get('lines') ?? '-', '-'));
  const shown = options.has('dedent') ? textOf(dedented(linesOf(code))) : code;
  document.write(codeBlockHtml(shown, options.get('language') ?? document.language, line));
}

function markedPart(lines: string[], options: Map<string, string>): string | undefined {
  const start = options.get('start-after') ?? options.get('start-at');
  const end = options.get('end-before') ?? options.get('end-at');
  const found = start ? lines.findIndex((line) => line.includes(start)) : 0;
  const first = found + Number(options.has('start-after'));
  const last = end ? lines.findIndex((line, index) => index >= first && line.includes(end)) : lines.length;
  return found < 0 || last < 0 ? undefined : lines.slice(first, last + Number(options.has('end-at'))).join('\n');
}
