import { posix } from 'node:path';
import { append } from '../base/lists.js';
import { runMatch } from '../base/text-search.js';
import { plainValue } from '../base/value.js';
import { Evaluator } from '../code/evaluator/evaluator.js';
import { arithmetic, plain } from '../code/languages/plain.js';
import { type Literal, literalValue } from '../code/literal.js';
import { isCode } from '../code/paths.js';
import { Program } from '../code/program.js';
import { Scope } from '../code/scope.js';
import { literalOf } from '../code/values.js';
import { lineFinder, quoteAt } from '../formats/lines.js';
import { patternQuery } from '../upstream/source/queries/pattern.js';
import { Collected } from './collected.js';
import type { Project } from './project.js';
import type { Citation, Default, Setting } from './setting.js';

/** One declaration. Its parts are code, so a string has its quotes. */
interface Declaration {
  key: string;
  alias?: string;
  value?: string;
  citation: Citation;
}

const NOTHING = /^(null|nullptr|nil|none|undefined)$/i;
/** A call, or a member of a class. */
const IS_CODE = /\(|^[A-Z]\w*(\.|::)[A-Za-z]/;
const COMMENT_LINE = /^\s*(\/\/|\/\*|\* )/;

/** The settings that the watch's own `match` or `pattern` finds. */
export async function read(project: Project): Promise<Setting[]> {
  const { match, pattern = '' } = project.selection;
  const declarations = await (match ? byMatch(project, match) : byPattern(project, pattern));
  const constants = await constantsFor(project, declarations);
  const byKey = new Map<string, Setting[]>();
  for (const { key, alias, value, citation } of declarations) {
    const [name, other] = [key, alias].map((written) => nameOf(written, constants, citation));
    if (!name) continue;
    append(byKey, name, {
      key: name,
      aliases: other ? [other] : undefined,
      default: defaultOf(value, constants, citation),
      citation,
    });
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

/** What the code of a declaration comes to. `isDefined` tells a constant that was not followed from a mere word. */
type Constants = (written: string, path: string) => { literal?: Literal; isDefined: boolean };

/** Constants are looked for in the folders of the declarations, and in files that are named like their owners. */
async function constantsFor(project: Project, declarations: Declaration[]): Promise<Constants> {
  const folders = new Set(declarations.map(({ citation }) => posix.dirname(citation.path)));
  const files = [...new Set([...project.files, ...project.all.filter(({ path }) => isCode(path))])];
  const texts = new Map<string, string>();
  for (let wanted = files.filter(({ path }) => folders.has(posix.dirname(path))); ; ) {
    const defining = new Set(await project.containing(['=', 'define'], wanted));
    await Promise.all(
      wanted.map(async (file) => texts.set(file.path, defining.has(file) ? await project.text(file) : '')),
    );
    const program = new Program(
      files.map(({ path }) => [path, texts.get(path)]),
      plain,
      () => {
        throw new Error('plain text is not parsed');
      },
    );
    const [evaluator, byPath] = [new Evaluator(program), new Map(program.files.map((file) => [file.path, file]))];
    const constants: Constants = (written, path) => {
      const [declaration] = byPath.get(path)?.declarations ?? [];
      const value = declaration && evaluator.valueOf(arithmetic(written), new Scope(declaration));
      return { literal: literalOf(value), isDefined: /^\w+$/.test(written) && value?.path !== written };
    };
    // Working the declarations out shows which further owners they lead to.
    for (const { key, value = '', citation } of declarations)
      for (const written of [key, value]) constants(written, citation.path);
    wanted = files.filter(({ path }) => program.unread.get(path) === 'absent');
    if (wanted.length === 0) return constants;
  }
}

/** A name that is a constant, and could not be followed, is not what a user types. */
function nameOf(written: string | undefined, constants: Constants, { path }: Citation): string | undefined {
  if (!written || NOTHING.test(written)) return undefined;
  const { literal } = constants(written, path);
  if (literal?.kind === 'text') return literal.text;
  return IS_CODE.test(written) ? undefined : plainValue(written);
}

function defaultOf(written: string | undefined, constants: Constants, { path }: Citation): Default {
  if (written === undefined || NOTHING.test(written)) return { kind: 'none' };
  const { literal, isDefined } = constants(written, path);
  if (literal) return { kind: 'value', ...literalValue(literal) };
  // A word that nothing defines is the member of an enum, or plain text.
  return IS_CODE.test(written) || isDefined
    ? { kind: 'unknown', reason: 'its default is not a literal in the files that were read', written }
    : { kind: 'value', value: plainValue(written) };
}
