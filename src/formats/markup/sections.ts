import type { Element } from 'domhandler';
import { codeBlockOf, codeCellsOf } from './code-block.js';
import {
  anchorOf,
  anchorsWithin,
  childrenNamed,
  descendants,
  isBlock,
  isElement,
  isHeading,
  lineOf,
} from './elements.js';
import { isFurniture } from './furniture.js';
import { InlineText, inlineOf } from './inline.js';
import { type Block, codeSpans, type Definition, type Section } from './page.js';
import { layoutCellsOf, tableOf } from './table.js';
import { isPanel, isTabs, labelPanels } from './tabs.js';

/** Cuts the content of a page into sections. The first is the text before any heading, even if there is none. */
export function sectionsOf(roots: Iterable<Element>): Section[] {
  const writer = new SectionWriter();
  for (const root of roots) writer.read(root, false);
  return writer.finish();
}

/** The one of these anchors that a heading's permalink leads to. */
function linkedAmong(anchors: string[], heading: Element): string | undefined {
  const targets = new Set(descendants(heading).map(({ attribs }) => attribs.href?.slice(1)));
  return anchors.find((anchor) => targets.has(anchor));
}

class SectionWriter {
  #section: Section = { heading: '', level: 0, aliases: [], blocks: [] };
  readonly #sections = [this.#section];
  readonly #inline = new InlineText();
  /** Anchors met since the last block. They belong to the heading or block that comes next. */
  #anchors: string[] = [];
  #line?: number;
  #list = new DefinitionList();

  read(element: Element, inTabs: boolean): void {
    const { name } = element;
    const block = isBlock(element);
    if (block) this.#endParagraph();
    this.#line = lineOf(element) ?? this.#line;
    const anchor = anchorOf(element);
    if (anchor) this.#anchors.push(anchor);

    // The heading of a tab is a label within the section around it.
    if (block && !inTabs && isHeading(element)) this.#startSection(element);
    else if (name === 'pre') this.#addCode(element);
    else if (name === 'table') this.#addTable(element, inTabs);
    else if (name === 'dt') this.#addTerm(element);
    else if (name === 'dl') this.#readList(element, inTabs);
    else if (this.#inline.enter(element)) this.#readChildren(element, inTabs);
    if (name === 'dd') this.#list.endText();
  }

  finish(): Section[] {
    this.#endParagraph();
    this.#takeAnchors();
    return this.#sections;
  }

  #readChildren(element: Element, inTabs: boolean): void {
    const block = isBlock(element);
    const startsTabs = block && isTabs(element);
    if (startsTabs) labelPanels(element);
    const tabs = !isPanel(element) && (inTabs || (startsTabs && this.#section.level > 0));
    for (const node of element.children) {
      if (node.nodeType === 3) this.#inline.add(node.data);
      else if (isElement(node) && !isFurniture(node)) this.read(node, tabs);
      else if (isElement(node) && node.attribs.id) this.#anchors.push(node.attribs.id);
    }
    if (block) this.#endParagraph();
    else if (element.name === 'label') this.#inline.add(' ');
  }

  #startSection(element: Element): void {
    const own = anchorsWithin(element);
    const anchor = own[0] ?? linkedAmong(this.#anchors, element) ?? this.#anchors.at(-1);
    const heading = inlineOf(element);
    this.#section = {
      heading: heading.text,
      headingCode: heading.code && codeSpans(heading),
      level: Number(element.name[1]),
      anchor,
      aliases: [...this.#anchors, ...own].filter((each) => each !== anchor),
      line: this.#line,
      blocks: [],
    };
    this.#sections.push(this.#section);
    this.#anchors = [];
  }

  #addCode(pre: Element): void {
    const code = codeBlockOf(pre);
    if (code.text) this.#add({ ...code, line: code.line ?? this.#line });
  }

  #addTable(table: Element, inTabs: boolean): void {
    const cells = codeCellsOf(table) ?? layoutCellsOf(table);
    for (const part of cells ?? childrenNamed(table, 'caption')) this.read(part, inTabs);
    if (cells) return;
    this.#noteAnchorsIn(table);
    this.#add(tableOf(table));
  }

  #readList(list: Element, inTabs: boolean): void {
    const outer = this.#list;
    this.#list = new DefinitionList(list);
    this.#readChildren(list, inTabs);
    this.#list = outer;
  }

  #addTerm(term: Element): void {
    const inline = inlineOf(term);
    this.#noteAnchorsIn(term);
    if (!inline.text) return;
    this.#list.addTerm(this.#section, inline.text, this.#anchors);
    this.#add({ kind: 'text', ...inline, line: this.#line });
  }

  #endParagraph(): void {
    const inline = this.#inline.take();
    if (inline.text) this.#add({ kind: 'text', ...inline, line: this.#line });
  }

  #add(block: Block): void {
    this.#section.blocks.push(block);
    this.#takeAnchors();
  }

  #noteAnchorsIn({ children }: Element): void {
    for (const child of children) if (isElement(child)) anchorsWithin(child, this.#anchors);
  }

  #takeAnchors(): void {
    for (const anchor of this.#anchors.splice(0)) this.#section.aliases.push(anchor);
  }
}

/** Sphinx writes a domain and then the directive, as in `std option`. */
const KIND = /(?:^|\s)(?:(field)-list|(option)-list|(?:std|py|js|c|cpp|rst|http) ([\w-]+))(?:\s|$)/;

/** Notes the entries of one `dl` in their sections, while it is read. */
class DefinitionList {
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
