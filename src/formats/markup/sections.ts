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

/** Sphinx writes a domain and then the directive, as in `std option`. */
const DEFINITION_KIND = /(?:^|\s)(?:(field)-list|(option)-list|(?:std|py|js|c|cpp|rst|http) ([\w-]+))(?:\s|$)/;

/** Cuts the content of a page into sections. The first is the text before any heading, even if there is none. */
export function sectionsOf(roots: Iterable<Element>): Section[] {
  const outline = new Outline();
  for (const root of roots) outline.read(root, false);
  return outline.finish();
}

/** The one of these anchors that a heading's permalink leads to. */
function linkedAmong(anchors: string[], heading: Element): string | undefined {
  const targets = new Set(descendants(heading).map(({ attribs }) => attribs.href?.slice(1)));
  return anchors.find((anchor) => targets.has(anchor));
}

/** One list of definitions, while it is read. */
interface DefinitionList {
  kind?: string;
  entry?: Definition;
  /** Whether the next term starts a new entry. */
  isDefined?: boolean;
  section?: Section;
}

class Outline {
  #section: Section = { heading: '', level: 0, aliases: [], blocks: [] };
  readonly #sections = [this.#section];
  readonly #inline = new InlineText();
  /** Anchors met since the last block. They belong to the heading or block that comes next. */
  #anchors: string[] = [];
  #line?: number;
  #list: DefinitionList = {};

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
    if (name === 'dd') this.#endDefinition();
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
    this.#list = {
      kind: DEFINITION_KIND.exec(list.attribs.class ?? '')
        ?.slice(1)
        .find(Boolean),
    };
    this.#readChildren(list, inTabs);
    this.#list = outer;
  }

  #addTerm(term: Element): void {
    const inline = inlineOf(term);
    const list = this.#list;
    const section = this.#section;
    this.#noteAnchorsIn(term);
    if (!inline.text) return;
    const start = section.blocks.length;
    if (!list.entry || list.isDefined || list.section !== section || list.entry.end !== start) {
      list.entry = { terms: [], kind: list.kind, anchors: [], start, end: start };
      Object.assign(list, { isDefined: false, section });
      section.definitions ??= [];
      section.definitions.push(list.entry);
    }
    list.entry.terms.push(inline.text);
    for (const anchor of this.#anchors) list.entry.anchors.push(anchor);
    list.entry.end = start + 1;
    this.#add({ kind: 'text', ...inline, line: this.#line });
  }

  /** An entry with a heading in it ends with its own section. */
  #endDefinition(): void {
    const { entry, section } = this.#list;
    if (entry && section) entry.end = section.blocks.length;
    this.#list.isDefined = true;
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
