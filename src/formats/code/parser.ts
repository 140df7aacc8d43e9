import { setImmediate } from 'node:timers/promises';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import type { SgNode } from '@ast-grep/napi';
import { once } from '../../base/once.js';
import type { Language } from './language.js';

/** A tree takes some 30 times the size of its text. */
const KEPT_CHARS = 500_000;
const HAS_GRAMMARS = 'stilltrue has registered its grammars';

export type Parse = (language: Language, text: string) => SgNode;

/** ast-grep takes grammars only once in a process, so all are given together, and a later thread finds them there. */
export const loadParse = once(async (): Promise<Parse> => {
  const { parse, registerDynamicLanguage } = await import('@ast-grep/napi');
  if (!getEnvironmentData(HAS_GRAMMARS)) {
    const [rust, python, go] = await Promise.all([
      import('@ast-grep/lang-rust'),
      import('@ast-grep/lang-python'),
      import('@ast-grep/lang-go'),
    ]);
    registerDynamicLanguage({ rust: rust.default, python: python.default, go: go.default });
    setEnvironmentData(HAS_GRAMMARS, true);
  }
  return (language, text) => parse(language.name, text).root();
});

/** Parses files, and keeps the latest trees for as long as they are small. */
export class Parser {
  readonly #trees = new Map<string, SgNode>();
  #chars = 0;
  #queue: Promise<unknown> = Promise.resolve();

  /** `read` must keep no node, or the tree stays in memory. */
  withTree<T>(language: Language, id: string, text: string, read: (root: SgNode, parse: Parse) => T): Promise<T> {
    const result = this.#queue.then(async () => {
      const parse = await loadParse();
      const key = `${language.name} ${id}`;
      if (!this.#trees.has(key)) {
        if (this.#chars > 0 && this.#chars + text.length > KEPT_CHARS) await this.#release();
        this.#chars += text.length;
        this.#trees.set(key, parse(language, text));
      }
      return read(this.#trees.get(key) as SgNode, parse);
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * Trees live outside V8's heap and cannot be freed by hand, so V8 has no reason of its own to collect them. The
   * inspector can ask it to, with no port opened and no flag set for the whole process.
   */
  async #release(): Promise<void> {
    this.#trees.clear();
    this.#chars = 0;
    const session = new (await import('node:inspector/promises')).Session();
    session.connect();
    // A tree is held by its nodes, so it goes one collection after them. What is collected is freed in the next task.
    for (const _ of ['nodes', 'trees']) {
      await session.post('HeapProfiler.collectGarbage');
      await setImmediate();
    }
    session.disconnect();
  }
}
