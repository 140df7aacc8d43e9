import type { Node } from 'web-tree-sitter';

/** What the nodes of one tree share. The tree is freed once nothing refers to this. */
export interface Source {
  text: string;
  /** Where the text starts in its file. */
  offset: number;
  /** Parses more code of the same language. */
  parse(text: string, offset: number): SyntaxNode;
}

/** A node of a syntax tree. Its offsets count characters. */
export class SyntaxNode {
  readonly #node: Node;
  readonly #source: Source;
  #parent: SyntaxNode | null | undefined;
  #children: SyntaxNode[] | undefined;
  #kind: string | undefined;
  #end: number | undefined;

  /** @internal The parser's own types do not compile without Emscripten's, so they stay out of the package's. */
  constructor(node: Node, source: Source, parent?: SyntaxNode) {
    this.#node = node;
    this.#source = source;
    this.#parent = parent;
  }

  get start(): number {
    return this.#source.offset + this.#node.startIndex;
  }

  get end(): number {
    this.#end ??= this.#source.offset + this.#node.endIndex;
    return this.#end;
  }

  /** The line of the parsed text that it starts on, counted from 1. */
  get line(): number {
    return this.#node.startPosition.row + 1;
  }

  get lastLine(): number {
    return this.#node.endPosition.row + 1;
  }

  id(): number {
    return this.#node.id;
  }

  kind(): string {
    this.#kind ??= this.#node.type;
    return this.#kind;
  }

  text(): string {
    const { text, offset } = this.#source;
    return text.slice(this.start - offset, this.end - offset);
  }

  /** False for punctuation and keywords. */
  isNamed(): boolean {
    return this.#node.isNamed;
  }

  field(name: string): SyntaxNode | null {
    const child = this.#node.childForFieldName(name);
    return child && new SyntaxNode(child, this.#source, this);
  }

  fieldChildren(name: string): SyntaxNode[] {
    return this.#wrapped(this.#node.childrenForFieldName(name), this);
  }

  children(): SyntaxNode[] {
    this.#children ??= this.#wrapped(this.#node.children, this);
    return this.#children;
  }

  namedChildren(): SyntaxNode[] {
    return this.#wrapped(this.#node.namedChildren, this);
  }

  child(index: number): SyntaxNode | null {
    return this.children()[index] ?? null;
  }

  parent(): SyntaxNode | null {
    if (this.#parent === undefined) this.#parent = this.#other(this.#node.parent);
    return this.#parent;
  }

  /** The nearest first. */
  ancestors(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let outer = this.parent(); outer; outer = outer.parent()) found.push(outer);
    return found;
  }

  prev(): SyntaxNode | null {
    return this.#other(this.#node.previousSibling);
  }

  /** The nodes of these kinds at any depth, this one among them, in the order of the text. */
  ofKind(...kinds: string[]): SyntaxNode[] {
    // The library finds nothing else when it is asked for errors too.
    const others = kinds.filter((kind) => kind !== 'ERROR');
    const found = others.length > 0 ? this.#node.descendantsOfType(others).filter((node) => node.isNamed) : [];
    if (others.length === kinds.length || !this.#node.hasError) return this.#wrapped(found);
    return this.#wrapped(
      [...found, ...this.#node.descendantsOfType('ERROR')].sort((a, b) => a.startIndex - b.startIndex),
    );
  }

  isMostOfTree(): boolean {
    return (this.end - this.start) * 2 > this.#source.text.length;
  }

  /** Reads code that the grammar left as bare tokens. It runs from this node to `last`, and stands for `…` in `context`. */
  reparsed<T>(last: SyntaxNode, context: string, read: (root: SyntaxNode) => T): T {
    const { text, offset, parse } = this.#source;
    const [before = '', after = ''] = context.split('…');
    const root = parse(before + text.slice(this.start - offset, last.end - offset) + after, this.start - before.length);
    try {
      return read(root);
    } finally {
      root.free();
    }
  }

  /** Frees the whole tree now, after which none of its nodes may be used. */
  free(): void {
    this.#node.tree.delete();
  }

  #other(node: Node | null): SyntaxNode | null {
    return node && new SyntaxNode(node, this.#source);
  }

  #wrapped(nodes: Node[], parent?: SyntaxNode): SyntaxNode[] {
    return nodes.map((node) => new SyntaxNode(node, this.#source, parent));
  }
}

type MaybeNode = SyntaxNode | null | undefined;

/** A node's named children, less its comments, or those of these kinds. */
export function partsOf(node: MaybeNode, kinds?: RegExp): SyntaxNode[] {
  const isPart = (kind: string): boolean => !kind.endsWith('comment') && (kinds?.test(kind) ?? true);
  return node?.namedChildren().filter((child) => isPart(child.kind())) ?? [];
}

export function fieldText(node: MaybeNode, field: string): string | undefined {
  return node?.field(field)?.text();
}

export function spanOf(node: SyntaxNode): [start: number, end: number] {
  return [node.start, node.end];
}
