import { posix } from 'node:path';
import { append } from '../../base/append.js';
import { runMatch } from '../../base/text-search.js';
import { plainValue } from '../../base/value.js';
import { literalValue } from '../../formats/code/evaluate.js';
import { lineFinder, quoteAt } from '../../formats/lines.js';
import { patternQuery } from '../../upstream/source/queries/pattern.js';
import { Collected } from '../collected.js';
import type { Project } from '../project.js';
import type { Citation, Default, Setting } from '../setting.js';
import { TextConstants } from './own-way/constants.js';

/** One declaration. Its parts are code, so a string has its quotes. */
interface Declaration {
  key: string;
  alias?: string;
  value?: string;
  citation: Citation;
}

const NOTHING = /^(null|nullptr|nil|none|undefined)$/i;
const COMMENT_LINE = /^\s*(\/\/|\/\*|\* )/;

/** The settings that the watch's own `match` or `pattern` finds. */
export async function read(project: Project): Promise<Setting[]> {
  const { match, pattern = '' } = project.selection;
  const declarations = await (match ? byMatch(project, match) : byPattern(project, pattern));
  const constants = await constantsFor(project, declarations);
  const byKey = new Map<string, Setting[]>();
  for (const { key, alias, value, citation } of declarations) {
    const nameOf = (written: string): string => {
      const literal = constants.valueOf(written, citation.path);
      return literal?.kind === 'text' ? literal.text : plainValue(written);
    };
    const aliases = alias && !NOTHING.test(alias) ? [nameOf(alias)] : undefined;
    const given = defaultOf(value, constants, citation);
    append(byKey, nameOf(key), { key: nameOf(key), aliases, default: given, citation });
  }
  const found = new Collected();
  for (const twins of byKey.values()) {
    // A name that several files declare is a setting of each, as of a server and its client.
    const isShared = twins.some(({ citation }) => citation.path !== twins[0]?.citation.path);
    for (const each of twins) found.add(isShared ? { ...each, program: posix.parse(each.citation.path).name } : each);
  }
  return found.list();
}

async function byMatch(project: Project, expression: string): Promise<Declaration[]> {
  const inFiles = project.files.map(async (file) => {
    const text = await project.text(file);
    const lineOf = lineFinder(text);
    return runMatch(text, expression, 'source').flatMap((hit): Declaration | [] => {
      const part = (group: string): string | undefined => {
        const [start, end] = hit.indices?.groups?.[group] ?? [];
        if (start === undefined || end === undefined) return undefined;
        const isQuoted = /["']/.test(text[start - 1] ?? '') && text[start - 1] === text[end];
        return isQuoted ? text.slice(start - 1, end + 1) : text.slice(start, end).trim();
      };
      const key = part('key');
      const quote = quoteAt(text, [hit.index, hit.index + hit[0].length]);
      if (!key || COMMENT_LINE.test(quote)) return [];
      const citation = { path: file.path, line: lineOf(hit.index), quote };
      return { key, alias: part('alias'), value: part('default'), citation };
    });
  });
  return (await Promise.all(inFiles)).flat();
}

async function byPattern(project: Project, pattern: string): Promise<Declaration[]> {
  const found = await project.search(patternQuery(pattern));
  return found.flatMap(({ part, written, value, unit = '', path, line, quote }) => {
    if (part !== 'code' || !written?.key) return [];
    // The search follows the constants of the file itself, and knows the units of its language.
    const worked = value === plainValue(written.value ?? '') ? written.value : JSON.stringify(value + unit);
    return { key: written.key, value: written.value && worked, citation: { path, line, quote } };
  });
}

/** Constants are looked for in the folders of the declarations, and in files that are named like their owners. */
async function constantsFor(project: Project, declarations: Declaration[]): Promise<TextConstants> {
  const folders = new Set(declarations.map(({ citation }) => posix.dirname(citation.path)));
  const owners = new Set(declarations.flatMap(({ key, value }) => `${key} ${value}`.match(/\w+(?=\.|::)/g) ?? []));
  const near = project.all.filter(({ path }) => folders.has(posix.dirname(path)) || owners.has(posix.parse(path).name));
  const files = await project.containing(['=', 'define'], near);
  return new TextConstants(await Promise.all(files.map(async (file) => ({ ...file, text: await project.text(file) }))));
}

function defaultOf(written: string | undefined, constants: TextConstants, { path }: Citation): Default {
  if (written === undefined || NOTHING.test(written)) return { kind: 'none' };
  const literal = constants.valueOf(written, path);
  if (literal) return { kind: 'value', ...literalValue(literal) };
  // What is left is a call, a constant of a library, or a word such as the member of an enum.
  const isCode = /\(|^[A-Z]\w*(\.|::)[A-Za-z]/.test(written);
  return isCode
    ? { kind: 'unknown', reason: 'its default is not a literal in the files that were read', written }
    : { kind: 'value', value: plainValue(written) };
}
