import type { Element } from 'domhandler';
import { anchorOf, descendants, isBlock, isElement, isFurniture, lineOf, rawText } from './elements.js';
import { InlineText, inlineOf } from './inline.js';
import { type Block, codeSpans, type Section } from './page.js';
import { tableOf } from './table.js';

const HEADING = /^h[1-6]$/;
const TABS = /(?:^|[\s_-])tab(?:s|bed|panel)?(?:$|[\s_-])/i;

/** Cuts the content of a page into sections. */
export function sectionsOf(roots: Element[]): Section[] {
  const outline = new Outline();
  for (const root of roots) outline.read(root, false);
  return outline.finish();
}

class Outline {
  #section: Section = { heading: '', level: 0, aliases: [], blocks: [] };
  readonly #sections = [this.#section];
  readonly #inline = new InlineText();
  /** Anchors met since the last block. They belong to the heading or block that comes next. */
  #anchors: string[] = [];
  #line?: number;

  read(element: Element, inTabs: boolean): void {
    const { name, attribs } = element;
    const block = isBlock(element);
    if (block) this.#endParagraph();
    this.#line = lineOf(element) ?? this.#line;
    const anchor = anchorOf(element);
    if (anchor) this.#anchors.push(anchor);

    // The heading of a tab is a label within the section around it.
    if (block && !inTabs && HEADING.test(name)) this.#startSection(element);
    else if (name === 'pre') this.#addCode(element);
    else if (name === 'table' && !attribs.class?.includes('highlighttable')) this.#add(tableOf(element));
    else if (this.#inline.enter(element)) {
      const tabs = inTabs || (block && this.#section.level > 0 && TABS.test(`${attribs.class} ${attribs.role}`));
      for (const node of element.children) {
        if (node.nodeType === 3) this.#inline.add(node.data);
        else if (isElement(node) && !isFurniture(node)) this.read(node, tabs);
      }
      if (block) this.#endParagraph();
      else if (name === 'label') this.#inline.add(' ');
    }
  }

  finish(): Section[] {
    this.#endParagraph();
    return this.#sections.filter(({ heading, blocks }) => heading || blocks.length > 0);
  }

  #startSection(element: Element): void {
    const inner = descendants(element);
    const own = [element, ...inner].flatMap((each) => anchorOf(each) ?? []);
    const permalink = inner.map(({ attribs }) => attribs.href?.slice(1)).find((id) => id && this.#anchors.includes(id));
    const anchor = own[0] ?? permalink ?? this.#anchors.at(-1);
    const heading = inlineOf(element);
    this.#section = {
      heading: heading.text,
      headingCode: heading.code && codeSpans(heading),
      level: Number(element.name[1]),
      anchor,
      aliases: [...this.#anchors, ...own].filter((each) => each !== anchor),
      line: lineOf(element),
      blocks: [],
    };
    this.#sections.push(this.#section);
    this.#anchors = [];
  }

  #addCode(pre: Element): void {
    const text = rawText(pre).replaceAll('\r', '').replace(/^\n+/, '').trimEnd();
    const code = pre.children.find(isElement) ?? pre;
    const language = /\blanguage-([\w+#-]+)/.exec(`${code.attribs.class} ${pre.attribs.class}`)?.[1];
    if (text) this.#add({ kind: 'code', text, language, line: lineOf(code) ?? this.#line });
  }

  #endParagraph(): void {
    const inline = this.#inline.take();
    if (inline.text) this.#add({ kind: 'text', ...inline, line: this.#line });
  }

  #add(block: Block): void {
    this.#section.blocks.push(block);
    for (const anchor of this.#anchors.splice(0)) this.#section.aliases.push(anchor);
  }
}
