import type { SgNode } from '@ast-grep/napi';
import type { Expression } from './expression.js';

/** Offsets in a file's text: the first, and the one after the last. */
export type Span = [start: number, end: number];

/** A constant, or a function whose result may be one. */
export interface Definition {
  name: string;
  /** The type, class or object that it belongs to. */
  owner?: string;
  node: SgNode;
  /** Undefined when there is no single expression that gives its value. */
  value?: SgNode;
  isFunction?: boolean;
}

/** A declaration that makes another file part of this one, as Rust's `mod name;` does. */
export interface Inclusion {
  name: string;
  /** The modules around it in the same file, outermost first. */
  within: string[];
  path?: string;
  at: number;
}

/** What differs between the languages that are parsed. */
export interface Language {
  /** The name that ast-grep knows it by. */
  name: string;
  paths: RegExp;
  testPaths: RegExp;
  /** A backslash at the end of a line, with what it swallows. */
  continuation?: RegExp;
  /** Code to put round a pattern that does not parse alone, with `…` for the pattern. */
  contexts: string[];
  comments(root: SgNode): SgNode[];
  /** Tests that stand among the code. */
  tests?(root: SgNode): Span[];
  inclusions?(root: SgNode): Inclusion[];
  definitions(root: SgNode): Definition[];
  expression(node: SgNode | null | undefined): Expression;
  /** Other patterns that a user means by this one. */
  variants?(pattern: string): string[];
  /** Code that the grammar leaves as bare tokens, made fit to parse alone. `offset` is where `text` would start. */
  embedded?(root: SgNode): { text: string; offset: number }[];
}

export function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return [start.index, end.index];
}

export function ofKind(root: SgNode, ...kinds: string[]): SgNode[] {
  return root.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

/** A node's named children, less its comments. */
export function partsOf(node: SgNode | null | undefined): SgNode[] {
  return node?.namedChildren().filter((child) => !String(child.kind()).endsWith('comment')) ?? [];
}

export function onlyPart(node: SgNode | null | undefined): SgNode | undefined {
  const parts = partsOf(node);
  return parts.length === 1 ? parts[0] : undefined;
}

export function fieldText(node: SgNode | null | undefined, field: string): string | undefined {
  return node?.field(field)?.text();
}
