import { matchFrom, merged, type Span, within } from '../../../formats/lines.js';
import type { Outline } from '../../outline.js';
import { marksTest } from './attributes.js';

/** A comment, a string or a character. Of a block comment it is only the start, since those nest. */
const NOT_CODE = /\/\/.*|\/\*|\b[bc]?r(#*)"[\s\S]*?"\1|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'(?:\\.[^'\n]*|[^'\\])'/gu;
const MARKS = /#(!?)\s*\[|\bmod\s+(?:r#)?(\w+)\s*([;{])/g;
/** In such an item a comma may stand outside of all brackets, as in `where A: B, C: D`. */
const ITEM =
  /\s*(?:pub\b(?:\s*\([^()]*\))?\s*)?(?:async|unsafe|extern|fn|impl|struct|enum|trait|type|const|static|let)\b/y;
/** What carries an expression or a pattern on after its closing brace. */
const GOES_ON = /\s*(?:[.?;,|=]|(?:else|as)\b|if\b(?=[^;{]*=>))/y;

/** Rust's tests stand among its code, so its files are large. A scan tells them apart ten times as fast as a parse. */
export function outline(text: string): Outline {
  const { comments, code } = withoutWords(text);
  const tests: Span[] = [];
  const modules: { name: string; end: number }[] = [];
  const declared: Omit<Outline['inclusions'][number], 'inTest'>[] = [];
  let path: { to?: string; end: number } | undefined;
  for (const { 0: mark, 1: isInner, 2: name, 3: next, index } of code.matchAll(MARKS)) {
    const inside = index + mark.length;
    while ((modules.at(-1)?.end ?? code.length) < index) modules.pop();
    if (name && next === '{') modules.push({ name, end: closing(code, inside) });
    else if (name) {
      const to = path && index < path.end ? path.to : undefined;
      declared.push({ name, within: modules.map((each) => each.name), path: to, at: index });
    } else {
      const end = closing(code, inside);
      const attribute = text.slice(index, end);
      const to = /^#\[\s*path\s*=\s*"([^"]+)"/.exec(attribute)?.[1];
      if (to) path = { to, end: endOfItem(code, end) };
      if (index < (tests.at(-1)?.[1] ?? 0) || !marksTest(attribute)) continue;
      // An inner attribute is about the whole block or file that it opens.
      tests.push(isInner ? [code.lastIndexOf('{', index) + 1, closing(code, end)] : [index, endOfItem(code, end)]);
    }
  }
  const spans = merged(tests);
  const isTest = within(spans);
  return { comments, tests: spans, inclusions: declared.map((each) => ({ ...each, inTest: isTest(each.at) })) };
}

/** The comments, and the text with spaces in place of those and of all strings. */
function withoutWords(text: string): { comments: Span[]; code: string } {
  const comments: Span[] = [];
  let code = '';
  for (let found = matchFrom(NOT_CODE, text, 0); found; found = matchFrom(NOT_CODE, text, code.length)) {
    const { 0: token, index } = found;
    const end = token === '/*' ? closing(text, index + 2, /(\/\*)|\*\//g) : index + token.length;
    if (token.startsWith('/')) comments.push([index, end]);
    code += text.slice(code.length, index) + ' '.repeat(end - index);
  }
  return { comments, code: code + text.slice(code.length) };
}

/** The offset after the bracket that closes the one which is open at `start`. An opening one is the first group. */
function closing(code: string, start: number, brackets = /([([{])|[)\]}]/g): number {
  brackets.lastIndex = start;
  for (let depth = 1; depth > 0; ) {
    const found = brackets.exec(code);
    if (!found) return code.length;
    depth += found[1] ? 1 : -1;
  }
  return brackets.lastIndex;
}

/** Where the item, statement, field or arm ends that follows an attribute. */
function endOfItem(code: string, start: number): number {
  const attribute = matchFrom(/\s*#\[/y, code, start);
  if (attribute) return endOfItem(code, closing(code, start + attribute[0].length));
  const isItem = matchFrom(ITEM, code, start) !== null;
  const signs = /[([{)\]};,]|(?<=[\w:])<|(?<![-=\s])>/g;
  let angles = 0;
  signs.lastIndex = start;
  for (let found = signs.exec(code); found; found = signs.exec(code)) {
    const { 0: sign, index } = found;
    if ('([{'.includes(sign)) signs.lastIndex = closing(code, index + 1);
    if (sign === '{' && !matchFrom(GOES_ON, code, signs.lastIndex)) return signs.lastIndex;
    if (sign === ';' || (sign === ',' && !isItem && angles <= 0)) return index + 1;
    if (')]}'.includes(sign)) return index;
    angles += Number(sign === '<') - Number(sign === '>');
  }
  return code.length;
}
