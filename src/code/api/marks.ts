import { clip } from '../../base/words.js';
import { annotationIn } from '../deprecation.js';
import type { SyntaxNode } from '../syntax.js';
import type { Declaration } from './declarations.js';
import type { Family } from './text.js';

const ABOVE = /comment$|^(attribute_item|decorator)$/;
/** The comment of a declaration stands above the statement that it opens. */
const WRAPS = /^(export|expression)_statement$|^(lexical|variable|ambient|type|var|const)_declaration$/;
const WARNS = /^[\w.]*(?:deprecat[\w.]*\(|warn\w*\(.*deprecat)/is;
const FORWARDS_AND_WARNS = /^(?=[\s\S]*\bgetattr\()[\s\S]*\n {4}([\w.]*warn\w*\(.*)/;
const RUNS_ON_USE = /^(__init__|__new__|__getattribute__|constructor)$/;

/** The words with which a declaration is marked as deprecated, or warns of it whenever it is used. */
export function markOf(node: SyntaxNode, family: Family): string | undefined {
  const mark = annotationIn(textAbove(node)) ?? (/^(go|rust)$/.test(family) ? undefined : warningIn(node));
  return mark && asOneLine(mark.replace(/\*\/|^\s*(\*|\/\/)/gm, ''));
}

function asOneLine(text: string): string {
  return clip(text.replace(/\s+/g, ' ').trim());
}

function textAbove(node: SyntaxNode): string {
  const texts: string[] = [];
  for (let before = node.prev(); before && ABOVE.test(before.kind()); before = before.prev())
    texts.unshift(before.text());
  const parent = node.parent();
  return texts.length === 0 && parent && WRAPS.test(parent.kind()) ? textAbove(parent) : texts.join('\n');
}

function statementsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren().filter((each) => each.kind() !== 'comment') ?? [];
}

function warningIn(node: SyntaxNode): string | undefined {
  if (node.field('name')?.text() === '__getattr__') return FORWARDS_AND_WARNS.exec(node.text())?.[1];
  if (!/deprecat/i.test(node.text())) return undefined;
  const value = node.field('value') ?? node.field('right');
  if (value && WARNS.test(value.text())) return value.text();
  for (const [index, statement] of statementsOf((value ?? node).field('body')).entries()) {
    const text = statement.text();
    // Sphinx's directive is about the whole where it is indented no further than the docstring.
    const indent = index === 0 ? /\n( *)(?:"""|''')$/.exec(text)?.[1] : undefined;
    const directive = indent && new RegExp(`^${indent}\\.\\. deprecated::.*(\\n${indent} .*)*`, 'm').exec(text)?.[0];
    const inner = RUNS_ON_USE.test(statement.field('name')?.text() ?? '') ? warningIn(statement) : undefined;
    const warning = directive || inner || (WARNS.test(text) && text);
    if (warning) return warning;
  }
  return undefined;
}

/** Marks the parameters of a Python function that warns as soon as one is given, in its body or by a decorator. */
export function markedParameters(node: SyntaxNode, parameters: Declaration[]): void {
  const decorators = textAbove(node);
  if (!/deprecat/i.test(decorators + node.text())) return;
  const warnings = statementsOf(node.field('body')).flatMap((statement) => {
    const name = /^if (\w+)(?: is not [\w.]+)?:/.exec(statement.text())?.[1];
    const warning = name && statementsOf(statement.field('consequence')).find((each) => WARNS.test(each.text()));
    return warning ? [[warning.text(), name]] : [];
  });
  const byDecorator = decorators.matchAll(/^@[\w.]*deprecat\w*_(?:kw)?(?:arg|param)\w*\(\s*(?:\w+=)?["'](\w+)["'].*/gm);
  for (const [mark = '', name] of [...warnings, ...byDecorator]) {
    for (const each of parameters) if (each.name === name) each.mark = asOneLine(mark);
  }
}
