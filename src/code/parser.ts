import { createRequire } from 'node:module';
import type { Tree, Parser as TreeSitter } from 'web-tree-sitter';
import { once } from '../base/once.js';
import { SyntaxNode } from './syntax.js';

/** A tree takes some 30 times the size of its text. */
const KEPT_CHARS = 500_000;
/** The parser asks for the text in pieces, and again for each step back, so small ones cost less to hand over. */
const PIECE_CHARS = 512;

/** A language, by the name of its file in `dist/grammars`. */
export interface Grammar {
  name: string;
}

/** `offset` is added to those of the nodes, for a text that is part of a file. */
export type Parse = (language: Grammar, text: string, offset?: number) => SyntaxNode;

/** What to do before the first parse. Reading code may then go on for seconds, in which no timer runs. */
export const beforeParsing: (() => Promise<void>)[] = [];

const runtime = once(async () => {
  const library = await import('web-tree-sitter');
  await library.Parser.init();
  for (const work of beforeParsing) await work();
  return library;
});

const parsers = new Map<string, TreeSitter>();
const load = once(async (name: string): Promise<void> => {
  const { Language, Parser } = await runtime();
  const file = createRequire(import.meta.url).resolve(`#grammars/${name.toLowerCase()}`);
  parsers.set(name, new Parser().setLanguage(await Language.load(file)));
});

/** Trees live outside the heap of JavaScript, so each has to be freed. */
const unreferenced = new FinalizationRegistry<Tree>((tree) => tree.delete());

function parse({ name }: Grammar, text: string, offset = 0): SyntaxNode {
  const tree = parsers.get(name)?.parse((at) => {
    // A piece must not end in the first half of a character.
    const isWide = (text.codePointAt(at + PIECE_CHARS - 1) ?? 0) > 0xffff;
    return text.slice(at, at + PIECE_CHARS + Number(isWide));
  });
  if (!tree) throw new Error(`the grammar of ${name} is not loaded`);
  const source = { text, offset, parse: (more: string, at: number) => parse({ name }, more, at) };
  unreferenced.register(source, tree);
  return new SyntaxNode(tree.rootNode, source);
}

/** Loads these grammars. A tree from the function that it gives lasts for as long as one of its nodes is kept. */
export async function loadParse(...languages: [Grammar, ...Grammar[]]): Promise<Parse> {
  for (const { name } of languages) await load(name);
  return parse;
}

/** Parses files, and keeps the latest trees for as long as they are small. */
export class Parser {
  readonly #trees = new Map<string, SyntaxNode>();
  #chars = 0;

  /** `read` must keep no node, since the tree is freed later. */
  async withTree<T>(
    language: Grammar,
    id: string,
    text: string,
    read: (root: SyntaxNode, parse: Parse) => T,
  ): Promise<T> {
    await loadParse(language);
    const key = `${language.name} ${id}`;
    let tree = this.#trees.get(key);
    if (!tree) {
      if (this.#chars + text.length > KEPT_CHARS) this.#release();
      this.#chars += text.length;
      tree = parse(language, text);
      this.#trees.set(key, tree);
    }
    return read(tree, parse);
  }

  #release(): void {
    for (const tree of this.#trees.values()) tree.free();
    this.#trees.clear();
    this.#chars = 0;
  }
}
