import { posix } from 'node:path';
import { escapeRegExp } from '../../../base/text-search.js';
import { linesBetween, linesIn, rangesOf, textBetween } from '../excerpt.js';
import { withoutFrontMatter } from '../front-matter.js';
import { mayBe } from './dialect.js';
import { type Expansion, LONG_FENCE, type Macro, type Place } from './macros.js';

/** The part of the first of these files that there is. What cannot be included is noted, and stays as written. */
async function included(
  paths: string[],
  place: Place,
  partOf: (text: string) => string | undefined,
  indent = '',
): Promise<Expansion | undefined> {
  const file = await place.source.include(paths, place.depth);
  const text = file && partOf(file.text);
  if (!file || text === undefined) return place.cannotExpand();
  return { path: file.path, text: text.replace(/\n$/, '').replace(/^(?=.)/gm, indent) };
}

function beside({ path }: Place, name: string): string {
  return posix.join(posix.dirname(path), name);
}

function word(name: string): string {
  return `${escapeRegExp(name)}(?![\\w-])`;
}

/** What follows the colon in `file:3:9` or `file:name`. */
function partNamed(text: string, part: string, marks: (name: string) => [RegExp, RegExp]): string | undefined {
  return /^[\d:,]*$/.test(part) ? linesIn(text, rangesOf(part, ':')) : linesBetween(text, ...marks(word(part)));
}

/** `--8<-- "file"` of MkDocs, or several names between two such marks. A name starts at the folder of the config. */
const snippet: Macro = {
  applies: (source) => mayBe(source, 'mkdocs'),
  pattern: /^([ \t>]*)-+8<-+(?: +(["'])(.+)\2 *$| *\n((?:(?![ \t]*-+8<).*\n)+)[ \t]*-+8<-+ *$)/gm,
  expander: () => (match, place) => {
    const [, indent = '', , target = '', list] = match;
    if (list) {
      const names = list.split('\n').map((name) => name.trim());
      const lines = names.map((name) => (/^[^;]/.test(name) ? `${indent}--8<-- "${name}"` : ''));
      return { text: lines.join('\n'), path: place.path };
    }
    const [, name = '', part = ''] = /^([^:]*):?(.*)$/.exec(target) ?? [];
    const marks = (section: string): [RegExp, RegExp] => [
      new RegExp(`8<-+ \\[ *start: *${section}`),
      new RegExp(`8<-+ \\[ *end: *${section}`),
    ];
    // One number is the first line.
    const partOf = (text: string): string | undefined =>
      partNamed(text, part.replace(/^\d+$/, '$&:'), marks)?.replace(/^.*-8<-+ \[.*\n?/gm, '');
    return included([posix.join(place.source.project, name), name], place, partOf, indent);
  },
};

/** `{% include "file" %}` of the MkDocs plugins, and `{! file !}` of markdown-include. */
const pluginInclude: Macro = {
  applies: ({ generator }) => generator === 'mkdocs',
  pattern: /^([ \t]*)(?:\{%-?\s*include(?:-markdown)?\s+["']([^"'\n]+)["']([^{}]*)%\}|\{!>? *([^\s!{}]+) *!\})/gm,
  expander:
    () =>
    ([, indent, quoted, options = '', name = quoted ?? ''], place) => {
      const [start, end] = ['start', 'end'].map((key) => new RegExp(`\\b${key}=(["'])(.*?)\\1`).exec(options)?.[2]);
      const paths = [beside(place, name), name, posix.join(place.source.project, name)];
      return included(paths, place, (text) => textBetween(withoutFrontMatter(text), start, end), indent);
    },
};

/** `{{#include file}}` of mdBook. Anything else of that form is for a preprocessor. */
const mdbookLink: Macro = {
  applies: (source) => mayBe(source, 'mdbook'),
  pattern: /\\?\{\{ *#(\w+) *([^{}\n]*)\}\}/g,
  expander:
    () =>
    ([whole, kind = '', argument = ''], place) => {
      const isKnown = place.source.generator === 'mdbook';
      if (whole[0] === '\\') return { text: whole.slice(1) };
      if (kind === 'title') return { text: '' };
      // Without mdBook, this is more likely an example of Handlebars.
      if (!/^(?:rustdoc_)?include$/.test(kind)) return isKnown ? place.cannotExpand() : undefined;
      const [, name = '', part = ''] = /^([^:]*):?(.*)$/.exec(argument.trim()) ?? [];
      const marks = (anchor: string): [RegExp, RegExp] => [
        new RegExp(`ANCHOR: *${anchor}`),
        new RegExp(`ANCHOR_END: *${anchor}`),
      ];
      const partOf = (text: string): string | undefined =>
        partNamed(text, part, marks)?.replace(/^.*ANCHOR(?:_END)?:.*\n?/gm, '');
      return included([beside(place, name)], place, partOf);
    },
};

/** `<!--@include: file-->` and, for code, `<<< file` of VitePress. */
const vitepressInclude: Macro = {
  applies: (source) => mayBe(source, 'vitepress'),
  pattern:
    /(?:<!-- *@include: *|^(<<<) +(?=[@.]))([^\s#{<>]+?)(?:#([\w-]+))?(?:\{([^{}\n]*)\})?(?: *-->|( +\[.*\])? *$)/gm,
  expander:
    () =>
    async ([, isCode, name = '', region, lines = '', title = ''], place) => {
      const partOf = (text: string): string | undefined => {
        if (region)
          return linesBetween(text, new RegExp(`#region ${word(region)}`), new RegExp(`#endregion ${word(region)}`));
        return isCode ? text : linesIn(withoutFrontMatter(text), rangesOf(lines.replace(',', '-'), '-'));
      };
      const part = await included(
        [name.startsWith('@') ? name.replace(/^@\/?/, '') : beside(place, name)],
        place,
        partOf,
      );
      return part && isCode
        ? { text: `${LONG_FENCE}${posix.extname(name).slice(1)}${title}\n${part.text}\n${LONG_FENCE}` }
        : part;
    },
};

/** A component of MDX that is another page, imported. */
const partial: Macro = {
  applies: (source) => mayBe(source, 'docusaurus'),
  pattern: /^([ \t]*)<([A-Z]\w*)(?:\s[^<>]*)?\/>[ \t]*$/gm,
  expander(text) {
    const imports = [...text.matchAll(/^import (\w+) from ['"]([^'"\n]+\.mdx?)['"]/gm)];
    const files = new Map(imports.map(([, component, name]) => [component, name]));
    return ([, indent, component], place) => {
      const name = files.get(component);
      if (!name) return undefined;
      const path = name.startsWith('@site/') ? name.replace('@site', () => place.source.project) : beside(place, name);
      return included([path], place, (part) => `\n${withoutFrontMatter(part)}\n\n`, indent);
    };
  },
};

/** Docusaurus reads what such a fence holds as if there were none. It keeps JSX from other Markdown tools. */
const mdxFence: Macro = {
  applies: ({ generator, path }) => generator === 'docusaurus' || path.endsWith('.mdx'),
  pattern: /^(`{3,})mdx-code-block\n((?:(?!\1).*\n)*)\1$/gm,
  expander: () => (match) => ({ text: `\n${match[2]}` }),
};

export const INCLUDES = [snippet, pluginInclude, mdbookLink, vitepressInclude, partial, mdxFence];
