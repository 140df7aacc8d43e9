import type { Source } from '../source.js';

/** The id that docutils makes of a title or label. */
export function idOf(name: string): string {
  const ascii = name
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[^ -~\s]/g, '');
  return ascii.replace(/[^a-z\d]+/g, '-').replace(/^[-\d]+|-$/g, '');
}

/** Names match whatever their case and spacing. */
function keyOf(name: string): string {
  return name.trim().replace(/\s+/g, ' ').toLowerCase();
}

/** What a page defines by name: sections, labels, link targets and substitutions. */
export class Names {
  readonly #targets = new Map<string, string>();
  readonly #titles = new Map<string, string>();
  readonly #substitutions = new Map<string, string>();
  readonly #labelIds = new Set<string>();
  readonly #sectionIds = new Set<string>();
  #numbered = 0;

  constructor(readonly source: Source) {}

  /** Gives the section's id. One that is taken, or has no Latin letter, is numbered. */
  addSection(title: string): string {
    const shown = title.replace(/(?<![\w:.+-]):[\w:.+-]+:`|(?<=\S)\s<[^<>]*>`_{0,2}|[`*\\]/g, '');
    const plain = idOf(shown);
    const isFree = plain !== '' && !this.#sectionIds.has(plain);
    if (!isFree || this.#labelIds.has(plain)) this.#numbered++;
    const id = isFree ? plain : `id${this.#numbered}`;
    this.#sectionIds.add(id);
    if (!this.#targets.has(keyOf(shown))) this.addTarget(shown, `#${id}`);
    return id;
  }

  /** `title` is that of the section which the label stands before. */
  addLabel(name: string, title?: string): void {
    this.#labelIds.add(idOf(name));
    this.addTarget(name, `#${idOf(name)}`);
    if (title) this.#titles.set(keyOf(name), title);
  }

  addTarget(name: string, address: string): void {
    this.#targets.set(keyOf(name), address);
  }

  addSubstitution(name: string, text: string): void {
    this.#substitutions.set(keyOf(name), text);
  }

  /** A target may name another, by ending in an underscore. */
  target(name: string): string | undefined {
    const address = this.#targets.get(keyOf(name));
    return address?.endsWith('_') ? this.#targets.get(keyOf(address.replace(/`|_$/g, ''))) : address;
  }

  title(label: string): string | undefined {
    return this.#titles.get(keyOf(label));
  }

  substitution(name: string): string | undefined {
    return this.#substitutions.get(keyOf(name));
  }
}
