import type { Element } from 'domhandler';
import type { Definition, Section } from './page.js';

/** Sphinx writes a domain and then the directive, as in `std option`. */
const KIND = /(?:^|\s)(?:(field)-list|(option)-list|(?:std|py|js|c|cpp|rst|http) ([\w-]+))(?:\s|$)/;

/** Notes the entries of one `dl` in their sections, while it is read. */
export class DefinitionList {
  readonly #kind?: string;
  /** `isDefined` is set once the entry has text, so that the next term starts another. */
  #last?: { entry: Definition; section: Section; isDefined?: boolean };

  constructor(list?: Element) {
    this.#kind = KIND.exec(list?.attribs.class ?? '')
      ?.slice(1)
      .find(Boolean);
  }

  /** The term is about to be the section's next block. */
  addTerm(section: Section, term: string, anchors: string[]): void {
    const start = section.blocks.length;
    if (this.#last?.section !== section || this.#last.isDefined || this.#last.entry.end !== start) {
      this.#last = { section, entry: { terms: [], kind: this.#kind, anchors: [], start, end: start } };
      section.definitions ??= [];
      section.definitions.push(this.#last.entry);
    }
    const { entry } = this.#last;
    entry.terms.push(term);
    for (const anchor of anchors) entry.anchors.push(anchor);
    entry.end = start + 1;
  }

  /** An entry with a heading in it ends with its own section. */
  endText(): void {
    if (!this.#last) return;
    this.#last.entry.end = this.#last.section.blocks.length;
    this.#last.isDefined = true;
  }
}
