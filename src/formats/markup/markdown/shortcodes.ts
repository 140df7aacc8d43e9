import { mayBe } from './dialect.js';
import { LONG_FENCE, type Macro, type Place } from './macros.js';

const SHORTCODE =
  /\{\{([<%])(?:\/\*((?:(?!\{\{[<%])[\s\S])*?)\*\/|\s*(?:(\/)\s*)?([\w.-]+(?:\/[\w.-]+)*)(?![\w.-]|\/[\w.-])((?:(?!\{\{[<%])[\s\S])*?))([>%])\}\}/g;

/** The arguments of a shortcode, by name or by position. */
function argumentsOf(written: string): Map<string | number, string> {
  const matches = [...written.matchAll(/(?:(?<![\w-])([\w-]+)=)?(?:"((?:[^"\\]|\\.)*)"|`([^`]*)`|([^\s"`]+))/g)];
  return new Map(matches.map(([, name, quoted, raw, bare], index) => [name ?? index, quoted ?? raw ?? bare ?? '']));
}

/** The shortcodes that come with Hugo. */
function builtIn(name: string, given: Map<string | number, string>, { matter }: Place): string | undefined {
  const first = given.get(0) ?? '';
  if (name === 'ref' || name === 'relref') return given.get('path') ?? first;
  if (name === 'figure') return [given.get('title'), given.get('caption')].filter(Boolean).join('\n\n');
  if (['youtube', 'vimeo', 'instagram', 'x', 'qr'].includes(name)) return '';
  const value = name === 'param' ? { ...matter, ...(matter.params as object) }[first] : undefined;
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** Any other shortcode of Hugo is a template of the site. One that holds text is taken to show that, under its label. */
export const shortcodes: Macro = {
  applies: (source) => mayBe(source, 'hugo'),
  pattern: SHORTCODE,
  expander(text) {
    const paired = new Set([...text.matchAll(SHORTCODE)].flatMap(([, , , closes, name]) => (closes ? [name] : [])));
    return ({ 1: opening, 2: example, 3: closes, 4: name = '', 5: written = '', 6: closing, index }, place) => {
      if (example !== undefined) return { text: `{{${opening}${example}${closing}}}` };
      const given = argumentsOf(written);
      const indent = /(?:^|\n)([ \t]*)$/.exec(text.slice(Math.max(0, index - 80), index))?.[1];
      if (name === 'highlight') {
        const language = closes ? '' : (given.get(0) ?? '');
        return { text: indent === undefined ? '`' : LONG_FENCE + language };
      }
      if (closes) return { text: '' };
      if (paired.has(name) && !written.endsWith('/')) {
        const label = ['title', 'header', 'name', 'tabName', 'summary'].map((key) => given.get(key)).find(Boolean);
        return { text: label && indent !== undefined ? `\n${indent}${label}\n\n${indent}` : '' };
      }
      return { text: builtIn(name, given, place) ?? place.cannotExpand() ?? given.get('text') ?? '' };
    };
  },
};
