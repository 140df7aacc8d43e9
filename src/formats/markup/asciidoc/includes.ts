import { posix } from 'node:path';
import { type Cursor, Extensions, IncludeProcessor, type PreprocessorReader, type Registry } from '@asciidoctor/core';
import { linesIn, rangesOf } from '../excerpt.js';
import { assertFits } from '../limits.js';
import type { Source } from '../source.js';

/** Antora names a file by its module and family, as in `admin:partial$limits.adoc`. */
const RESOURCE = /^(?:([\w-]+):)?(partial|example|page)\$(.+)$/;
const TAG = /\b(tag|end)::(\S+?)\[\](?= |$)/;

/** Follows the `include::` lines of one page. */
export class AsciidocIncludes extends IncludeProcessor {
  /** The line of the page that each file was included at. */
  readonly #lines = new Map<string, number>();
  readonly #headings = new Map<string, number>();
  #length = 0;

  constructor(
    private readonly source: Source,
    page: string,
  ) {
    super();
    this.#count(page);
  }

  registry(): Registry {
    const registry = Extensions.create();
    registry.includeProcessor(this);
    return registry;
  }

  lineOf({ file, lineno }: Cursor): number {
    return this.#lines.get(file ?? '') ?? lineno;
  }

  override async process(
    _document: unknown,
    reader: PreprocessorReader,
    target: string,
    attributes: Record<string, string>,
  ): Promise<void> {
    const line = this.lineOf(reader.cursorAtPrevLine());
    const file = await this.source.include(
      [this.#pathOf(target, reader.file ?? this.source.path)],
      reader.includeDepth,
    );
    if (!file) return this.source.cannotExpand(line, `include::${target}[]`);
    const { lines, tag, tags = tag } = attributes;
    const text = lines ? linesIn(file.text, rangesOf(lines, '..')) : tags ? tagged(file.text, tags) : file.text;
    this.#count(text);
    this.#lines.set(file.path, line);
    reader.pushInclude(text, file.path, file.path, 1, attributes);
  }

  /** The limits hold for the page together with all that it includes. */
  #count(text: string): void {
    this.#length += text.length;
    assertFits('asciidocKib', this.#length / 1024);
    for (const [title] of text.matchAll(/(?<=^[=#]{2,6} ).+/gm)) {
      const repeats = (this.#headings.get(title) ?? 0) + 1;
      this.#headings.set(title, repeats);
      assertFits('repeats', repeats);
    }
  }

  #pathOf(target: string, from: string): string {
    const [, module, family, name = ''] = RESOURCE.exec(target) ?? [];
    if (!family) return posix.isAbsolute(target) ? target : posix.join(posix.dirname(from), target);
    // The docs folder is the module's `pages`, or holds it.
    const own = /^(.*\/)?pages\//.exec(this.source.path)?.[0] ?? '.';
    return posix.join(own, '..', module ? `../${module}` : '.', `${family}s`, name);
  }
}

/** The lines within the regions that are named, and outside those named with `!`. `*` is any, and `**` is every line. */
function tagged(text: string, written: string): string {
  const wanted = new Map(written.split(/[;,]/).map((name) => [name.replace(/^!/, ''), !name.startsWith('!')]));
  const open = [wanted.get('**') ?? ![...wanted.values()].includes(true)];
  const lines = text.split('\n').filter((line) => {
    const [, mark, name = ''] = TAG.exec(line) ?? [];
    if (mark === 'tag') open.push(wanted.get(name) ?? wanted.get('*') ?? open.at(-1) ?? false);
    if (mark === 'end' && open.length > 1) open.pop();
    return !mark && open.at(-1);
  });
  return lines.join('\n');
}
