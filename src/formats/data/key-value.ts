import {
  brokenAt,
  type DataDocument,
  type DataFormat,
  filledLines,
  type NestedEntry,
  nestedDocument,
} from './format.js';

export const OPENS_BLOCK = /^[ \t]*(?![#;])(?:[^\n=:]*(?::\S[^\n=]*)?[ \t])?\{[ \t]*$/m;

const ENTRY = /^([a-z_][\w.-]*)(?:(:)?(?:\s*=\s*|\s+)(.*)|(:))?$/is;
const STATEMENT =
  /(?:#|\/\/).*|(?<text>(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\[[^[\]{}]*\]|[^\s;{}]\{[^{}\n]*\}|\{[\w$.:>-]+\}|[^\s;{}]|[ \t]+(?![#\s]|\/\/))+)|[{}]/g;

/** A name and its value on each line, with a space between them. A section is `name:`, or `name` and braces. */
export const keyValue: DataFormat = {
  name: '"key value" lines',
  paths: /\.(conf|cfg)$/i,
  parse: async (text) => [OPENS_BLOCK.test(text) ? inBlocks(text) : inLines(text)],
};

function inLines(text: string): DataDocument {
  let section: string[] = [];
  const entries = filledLines(text, /^[#;]/).map(([line, offset]): NestedEntry => {
    const [, name, , value = '', opens] = ENTRY.exec(line) ?? [];
    if (!name) throw brokenAt(text, offset, 'expected a key, a space and a value');
    if (opens) section = [name];
    return opens ? [section, {}, offset] : [[...section, name], value, offset];
  });
  return nestedDocument(text, entries);
}

/** What follows a block's name, such as a host, is a value. A block with no name adds nothing to the path. */
function inBlocks(text: string): DataDocument {
  const entries: NestedEntry[] = [];
  const open: { path: NestedEntry[0]; offset: number }[] = [];
  let last: NestedEntry | undefined;
  for (const { 0: token, groups, index } of text
    .replace(/^[ \t]+/gm, (gap) => ';'.repeat(gap.length))
    .matchAll(STATEMENT)) {
    const path = open.at(-1)?.path ?? [];
    const [, name, , value = ''] = ENTRY.exec(groups?.text?.trim() ?? '') ?? [];
    if (token === '}' && !open.pop()) throw brokenAt(text, index, 'this brace closes no block');
    if (token === '{') open.push({ path: last?.[0] ?? path, offset: index });
    if (token === '{' && last) last[1] = {};
    last = name ? [[...path, name], value, index] : undefined;
    if (last) entries.push(last);
  }
  if (open[0]) throw brokenAt(text, open[0].offset, 'a block is not closed');
  return nestedDocument(text, entries);
}
