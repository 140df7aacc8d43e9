import type { Catalog } from '../../settings/catalog.js';

/**
 * How surely a token is a name. `code` can be nothing else. A `compound`, such as `dry-run` or `MaxSize`, is one where
 * the source declares it. A `word` is one only beside its value.
 */
export type NameKind = 'code' | 'compound' | 'word';

export interface Token {
  name: string;
  kind: NameKind;
  start: number;
  end: number;
}

export interface Quotation {
  text: string;
  /** It is set off as a message would be, and not as a command or a turn of phrase. */
  isMessage: boolean;
}

/** Chinese and Japanese put no space around a name, so only Latin letters continue one. */
const NAME = /(?<![\w\p{sc=Latin}/\\@-])-{0,2}[A-Za-z_]\w*(?:[.-](?:\w+|<\w+>|\*(?=\.)))*(?![\w\p{sc=Latin}])/gu;
const FILE_OR_HOST =
  /\.(md|txt|toml|ya?ml|json|ini|conf|cfg|env|lock|log|html?|[jt]sx?|rs|go|py|sh|exe|com|org|net|io|dev)$/;
const CODE = /^--[a-z]|[a-z\d]_+[a-z\d]|^[a-z]{2,}[A-Z][a-z]/;
const COMPOUND = /^-|\w[.-]\w|[a-z][A-Z]|^[A-Z\d]{3,}$/;
const QUOTES = [
  /`([^`]+)`/g,
  /"([^"]+)"/g,
  /(?<!\w)'([^']+)'(?!\w)/g,
  /[「『«„]([^「『«„」』»"]+)[」』»"]/g,
  /(\[[^[\]]+\])/g,
];
const COMMAND = /(^| )--?[a-z]|^\$ | [=+*|&] /;
const IDEOGRAPHS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

export function tokensIn(text: string, catalog: Catalog): Token[] {
  return [...text.matchAll(NAME)].map(({ 0: name, index: start }) => {
    const end = start + name.length;
    return { name, kind: kindOfToken(name, text[start - 1] === '`' && text[end] === '`', catalog), start, end };
  });
}

function kindOfToken(name: string, isInBackticks: boolean, catalog: Catalog): NameKind {
  if (FILE_OR_HOST.test(name)) return 'compound';
  const isUnderTable = name.includes('.') && catalog.isTable(name.slice(0, name.indexOf('.')));
  const isJoined = /\w[.-]\w/.test(name);
  if (CODE.test(name) || /^[A-Z\d]+_[A-Z\d]/.test(name) || isUnderTable || (isInBackticks && isJoined)) return 'code';
  return isInBackticks || COMPOUND.test(name) ? 'compound' : 'word';
}

/** What stands in quotes, backticks or square brackets, and is more than one word. */
export function quotationsIn(text: string): Quotation[] {
  const quotations = new Map<string, Quotation>();
  for (const { 0: whole, 1: inner = '' } of QUOTES.flatMap((quotes) => [...text.matchAll(quotes)])) {
    const quoted = inner.replace(/^"(.*)"$/, '$1').trim();
    if (wordCount(quoted) < 2 || COMMAND.test(quoted) || quoted.includes('`')) continue;
    quotations.set(quoted, { text: quoted, isMessage: !whole.startsWith('`') || /^[^a-z]|: /.test(quoted) });
  }
  return [...quotations.values()];
}

/** Where no spaces are written, two characters count as a word. */
export function wordCount(text: string): number {
  const spaced = text
    .replace(IDEOGRAPHS, ' ')
    .split(' ')
    .filter((word) => /\p{L}/u.test(word));
  return spaced.length + (text.match(IDEOGRAPHS)?.length ?? 0) / 2;
}
