import type { CodeBlock } from '../formats/markup/page.js';

/** A line of a config example that sets a key or opens a table. */
export interface ExampleKey {
  /** From the top of the example, with `*` for an item of a list. */
  path: string[];
  /** As written. It is empty where a table opens. */
  value: string;
  /** The comments above it and beside it. */
  comment: string;
  isCommentedOut: boolean;
  text: string;
  /** From 0, within the block. */
  offset: number;
}

const LANGUAGES = /^(ya?ml|toml|json[c5]?|ini|cfg|conf|env|dotenv|properties|text|txt|plaintext|none|)$/i;
const HEADER = /^\[(\[?)([\w.<>"'-]+)\]\]?$/;
const ASSIGNMENT = /^([A-Za-z_"][\w."-]*) *= *(.*)$/;
/** A reference in the form of a config file puts what is optional in brackets. */
const MAPPING = /^((?:- +)*)(\[ *|\{ *)?["']?([\w$<][\w./<>-]*)["']?(?: *:(?: +|$)|(?<=") *:| (?=<))(.*)$/;
const COMMENT = /^(?:#+|\/\/|;) ?(.*)$/;
const VALUE_AND_COMMENT = /^((?:"[^"]*"|'[^']*'|[^"'])*?)(?:(?:^|\s)(?:#|\/\/) ?(.*))?$/;
const LONGEST_LINE = 1000;

/**
 * The keys of an example in YAML, JSON, TOML or INI. It goes line by line, since examples are often fragments, with
 * gaps and placeholders, that no parser takes.
 */
export function exampleKeys({ text: whole, language = '' }: CodeBlock): ExampleKey[] {
  if (!LANGUAGES.test(language)) return [];
  const keys: ExampleKey[] = [];
  let table: string[] = [];
  let open: { indent: number; name: string }[] = [];
  let comments: string[] = [];
  let isInValue = (_text: string, _indent: number): boolean => false;

  for (const [offset, line] of whole.split('\n').entries()) {
    const text = line.trim().slice(0, LONGEST_LINE);
    const indent = line.search(/\S/);
    if (text && isInValue(text, indent)) continue;
    if (text) isInValue = () => false;
    const comment = COMMENT.exec(text)?.[1];
    const add = (path: string[], rest: string): string => {
      const [, written = rest, beside = ''] = VALUE_AND_COMMENT.exec(rest) ?? [];
      const value = written.trim().replace(/,$/, '');
      const isCommentedOut = comment !== undefined;
      keys.push({ path, value, comment: [...comments, beside].join(' ').trim(), isCommentedOut, text, offset });
      return value;
    };
    const header = HEADER.exec(comment ?? text);
    const assignment = ASSIGNMENT.exec(comment ?? text);
    const mapping = MAPPING.exec(text);
    if (header) {
      table = [...segmentsOf(header[2]), ...(header[1] ? ['*'] : [])];
      add(table, '');
    } else if (assignment && !/^ya?ml$/i.test(language)) {
      const value = add([...table, ...segmentsOf(assignment[1])], assignment[2] ?? '');
      if (comment === undefined) isInValue = untilClosed(value);
    } else if (comment !== undefined) {
      comments.push(comment);
      continue;
    } else if (mapping) {
      const [, dashes = '', bracket = '', name = '', rest = ''] = mapping;
      const depth = indent + dashes.length + (bracket.startsWith('{') ? bracket.length : 0);
      open = open.filter((each) => each.indent < (dashes ? indent + 1 : depth));
      if (dashes) open.push({ indent: indent + 1, name: '*' });
      const written = bracket.startsWith('[') ? rest.replace(/ *\]$/, '') : rest;
      const value = add([...table, ...open.map((each) => each.name), name], written);
      if (/^(&\S+|\{|\[ *\{?|)$/.test(value)) {
        open.push({ indent: depth, name }, ...(value.startsWith('[') ? [{ indent: depth, name: '*' }] : []));
      } else isInValue = (_, next) => next > depth + bracket.length;
    } else if (text === '---') open = [];
    comments = [];
  }
  return keys;
}

function segmentsOf(key = ''): string[] {
  return (key.match(/"[^"]*"|'[^']*'|[^."']+/g) ?? []).map((segment) => segment.replace(/^["']|["']$/g, ''));
}

/** Tells, line after line, whether a value that opened a bracket or a long string still goes on. */
function untilClosed(value: string): (text: string) => boolean {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  let [depth, quotes] = [0, 0];
  const take = (text: string): void => {
    depth += count(text, /[[{]/g) - count(text, /[\]}]/g);
    quotes += count(text, /"""|'''/g);
  };
  take(value);
  return (text) => {
    const isOpen = depth > 0 || quotes % 2 === 1;
    take(text);
    return isOpen;
  };
}
