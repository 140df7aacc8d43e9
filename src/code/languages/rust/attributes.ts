import { namesIn } from '../../split.js';
import type { SyntaxNode } from '../../syntax.js';
import { partsOf } from '../../syntax.js';
import { at, type Entry, type Marked, named, other, type Term, type TermOf } from '../../terms.js';
import { call, entry, type Translator } from '../translator.js';

/** An item, field or variant, with what its attributes and doc comments say. */
export interface Attributed extends Marked {
  node: SyntaxNode;
  comment?: string;
  isTest: boolean;
}

/** These say nothing of a setting, and are too many to read. */
const UNREAD = /^#\[(cfg\(|cfg_attr\(\s*test\b|allow|expect|doc|schemars|builder|sqlx|prost|error)/;

/** Whether what bears this attribute is compiled for tests alone. */
export function marksTest(attribute: string): boolean {
  if (!/test|bench/.test(attribute)) return false;
  const text = attribute.replace(/"[^"]*"|\s/g, '').replace(/^#!?\[|\]$/g, '');
  if (!text.startsWith('cfg(')) return /^(\w+::)*(test|rstest|test_case|bench)(\(|$)/.test(text);
  // Each innermost group is reduced to `test` when it cannot hold without it.
  const reduce = (condition: string): string => {
    const reduced = condition.replace(/(\w*)\(([^()]*)\)/g, (_group, name: string, list: string) => {
      const terms = list.split(',').filter(Boolean);
      const needsTest = name === 'any' ? terms.every((term) => term === 'test') : terms.includes('test');
      return needsTest && name !== 'not' ? 'test' : 'other';
    });
    return reduced === condition ? reduced : reduce(reduced);
  };
  return reduce(text) === 'test';
}

/** The children of a list, each with what stands before it. */
export function attributed(list: SyntaxNode, it: Translator): Attributed[] {
  const found: Attributed[] = [];
  let [attributes, docs] = [[] as SyntaxNode[], [] as string[]];
  for (const node of list.namedChildren()) {
    if (node.kind() === 'attribute_item') attributes.push(node);
    else if (node.kind().endsWith('comment'))
      docs.push(/^\/\/\/(?!\/)(.*)|^\/\*\*(.*)\*\/$/s.exec(node.text())?.slice(1).join('') ?? '');
    else {
      const isRead = /^(struct_item|enum_item|field_declaration|enum_variant)$/.test(node.kind());
      const marks = attributes.flatMap((each) => (isRead && !UNREAD.test(each.text()) ? marksOf(each, it) : []));
      const comment = docs.join(' ').replace(/\s+/g, ' ').trim() || undefined;
      found.push({ node, marks, comment, isTest: attributes.some((each) => marksTest(each.text())) });
      [attributes, docs] = [[], []];
    }
  }
  return found;
}

/** `cfg_attr` is taken as met, since a config is read by a build that has its library. */
function marksOf(item: SyntaxNode, it: Translator): Term[] {
  const [path = item, list] = partsOf(partsOf(item)[0]);
  const name = path.text().split('::').pop() ?? '';
  if (!list) return [named(item, name)];
  if (list.kind() !== 'token_tree') return [call(item, named(item, name), [it.term(list)])];
  const mark = called(name, list, it);
  return name === 'cfg_attr' ? mark.given : [mark];
}

/** The tokens in brackets, such as `long, short = 'p', alias("b")`, as the arguments of a call. */
export function called(name: string, list: SyntaxNode, it: Translator): TermOf<'call'> {
  const callee = named(list, name);
  if (name === 'derive') {
    // rkyv has a `Deserialize` of its own, which reads no config file.
    const names = namesIn(list.text().replace(/\brkyv::\w+/g, ''), /\w+(?!\w|::)/g).map((each) => named(list, each));
    return at(list, { kind: 'call', callee, given: names });
  }
  const items: SyntaxNode[][] = [[]];
  for (const token of list.children().slice(1, -1)) {
    if (token.kind() === ',') items.push([]);
    else if (!token.kind().endsWith('comment')) items.at(-1)?.push(token);
  }
  const expression = ([first, ...others]: SyntaxNode[]): Term => {
    if (!first) return other(list);
    const last = others.at(-1) ?? first;
    const isWord = /^[a-zA-Z_]\w*$/.test(first.text()) && !/^(true|false|None)$/.test(first.text());
    if (others.length === 0 && (isWord || first.kind().endsWith('_literal')))
      return isWord ? named(first, first.text()) : it.term(first);
    if (isWord && others.length === 1 && last.text().startsWith('('))
      return { ...called(first.text(), last, it), start: first.start };
    return first.reparsed(last, 'const A: A = …;', (root) => it.term(partsOf(root)[0]?.field('value')));
  };
  const [given, entries]: [Term[], Entry[]] = [[], []];
  for (const [first, ...others] of items) {
    if (first && others[0]?.text() === '=') entries.push(entry(first, first.text(), expression(others.slice(1))));
    else if (first) given.push(expression([first, ...others]));
  }
  return at(list, { kind: 'call', callee, given, named: entries });
}
