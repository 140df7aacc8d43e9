import { childrenOf, isTable } from '../formats/data/entries.js';
import type { DataDocument, DataPath } from '../formats/data/format.js';
import type { Place } from './instance.js';

/** A document, and where it stands. One inside another file starts after the line `start`. */
export interface Source {
  file: string;
  text: string;
  document: DataDocument;
  /** The name of its format. */
  format: string;
  start: number;
  /** It was encoded, so all of it stands on the line `start`. */
  isOneLine?: boolean;
  /** The line of a template's expression that may stand for any keys. */
  templatedAt?: number;
}

/** A place in a document of the user's. Nothing need be there, so that a reader can ask for any path. */
export class Node {
  constructor(
    readonly source: Source,
    readonly parent?: Node,
    readonly path: DataPath = [],
    readonly data: unknown = parent ? undefined : source.document.data,
  ) {}

  get file(): string {
    return this.source.file;
  }

  get name(): string {
    return String(this.path.at(-1) ?? '');
  }

  get exists(): boolean {
    return this.data !== undefined;
  }

  get isTable(): boolean {
    return isTable(this.data);
  }

  get isList(): boolean {
    return Array.isArray(this.data);
  }

  /** A scalar as text. */
  get text(): string | undefined {
    return this.data === undefined || typeof this.data === 'object' ? undefined : String(this.data);
  }

  /** The entries of a table or the items of a list. YAML's aliases can make a table hold itself, which has none. */
  get children(): Node[] {
    for (let above = this.parent; above; above = above.parent) if (above.data === this.data) return [];
    return childrenOf(this.data).map(([name]) => this.get(this.isList ? Number(name) : name));
  }

  /** The items of a list, or else itself, where a format takes one thing or several. */
  get items(): Node[] {
    return this.isList ? this.children : this.exists && this.data !== null ? [this] : [];
  }

  /** Its line within its own document. */
  get ownLine(): number | undefined {
    const { document } = this.source;
    return document.originOf?.(this.path)?.line ?? document.lineOf(this.path);
  }

  get place(): Place {
    const { file, start, isOneLine } = this.source;
    return { file, line: start + (isOneLine ? 0 : (this.ownLine ?? 1)) };
  }

  /** YAML's tag, such as `!include`. */
  get tag(): string | undefined {
    return this.source.document.originOf?.(this.path)?.tag;
  }

  get(...names: DataPath): Node {
    return names.reduce((node: Node, name) => {
      const data = node.data;
      const has = typeof data === 'object' && data !== null && Object.hasOwn(data, name);
      return new Node(this.source, node, [...node.path, name], has ? Reflect.get(data, name) : undefined);
    }, this);
  }

  /** The first of these entries that is there. */
  either(...names: string[]): Node {
    return this.get(names.find((name) => this.get(name).exists) ?? names[0] ?? '');
  }
}

/** What the last of some layers that has this path has there. */
export function lastIn(layers: Node[], ...path: DataPath): Node | undefined {
  return layers.map((layer) => layer.get(...path)).findLast(({ exists }) => exists);
}
