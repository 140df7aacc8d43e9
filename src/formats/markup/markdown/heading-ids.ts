import type { Token } from 'markdown-it';
import { slugOf } from '../page.js';
import type { Generator } from '../source.js';

interface Scheme {
  slug(heading: string): string;
  /** What stands before the number of a repeated heading. */
  repeat: string;
}

const GITHUB: Scheme = { slug: slugOf, repeat: '-' };

/** The generators whose ids are not those of GitHub. */
const SCHEMES: Partial<Record<Generator, Scheme>> = {
  mkdocs: {
    slug: (heading) =>
      heading
        .normalize('NFKD')
        .replace(/[^\w\s-]/g, '')
        .trim()
        .toLowerCase()
        .replace(/[-\s]+/g, '-'),
    repeat: '_',
  },
  vitepress: {
    slug: (heading) =>
      heading
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
        .replace(/^-|-$/g, '')
        .replace(/^\d/, '_$&')
        .toLowerCase(),
    repeat: '-',
  },
};

/** Gives the headings of one page their ids. */
export class HeadingIds {
  readonly #schemes: { scheme: Scheme; taken: Map<string, number> }[];

  /** GitHub's ids lead to a heading too, as the source is read there. With no generator known, those of all do. */
  constructor(generator: Generator | undefined) {
    const schemes = generator ? [SCHEMES[generator] ?? GITHUB, GITHUB] : [GITHUB, ...Object.values(SCHEMES)];
    this.#schemes = [...new Set(schemes)].map((scheme) => ({ scheme, taken: new Map() }));
  }

  /** The heading's own id comes first. */
  next(heading: Token[], explicit?: string): string[] {
    if (explicit) return [explicit];
    const words = heading.filter(({ type }) => ['text', 'text_special', 'code_inline'].includes(type));
    const text = words.map(({ content }) => content).join('');
    const ids = this.#schemes.map(({ scheme, taken }) => {
      const slug = scheme.slug(text);
      const repeats = taken.get(slug) ?? 0;
      taken.set(slug, repeats + 1);
      return repeats > 0 ? `${slug}${scheme.repeat}${repeats}` : slug;
    });
    return [...new Set(ids)].filter(Boolean);
  }
}
