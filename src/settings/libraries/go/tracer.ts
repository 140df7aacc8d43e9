import { fingerprint } from '../../../base/digest.js';
import { append } from '../../../base/lists.js';
import { once, remembered } from '../../../base/once.js';
import { codeAt, type Declaration, type Site } from '../../../code/declaration.js';
import type { Program } from '../../../code/program.js';
import type { Trace } from '../../setting.js';

/** How many definitions are followed, one from the other. */
const MAX_DEPTH = 4;
/** Further off, only constants and variables still bear on a default. */
const MAX_FUNCTION_DEPTH = 2;
/** A longer function or block does the program's own work, so what it calls in turn is no part of a default. */
const SHORT_CHARS = 600;
/** What decides a default stands near the start of a statement, and a table of data may go on for megabytes. */
const MAX_CHARS = 4000;
/** So many assignments to a local variable count, on each side of a place that reads it. */
const MAX_ASSIGNMENTS = 6;

const TOKENS = /\/\/.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|[-+*&|.]\n|[(){}\n]/g;
const TEXT_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|`[^`]*`)|\/\/.*/g;
const ASSIGNED = /^[ \t]*(?:var |const |if )?([\w.]+(?:, [\w.]+)*)(?: +([\w.*[\]]+))? *(?:[-+*:]?=|(:)) (iota)?/gm;
/** A name with its members. A key, or a member that is being written, is not read. */
const READ = /(?<![\w.])[A-Za-z_]\w*(?:(?:\.\w+)+(?! = )|)(?![\w.:])/g;
/** Errors and logs are reworded often, and give no default. */
const MESSAGE = /^.*(\berrors\.New|\.(Debug|Info|Warn(ing)?|Error|Fatal|Print|Msg|Wrap)(f|ln)?)\(.*\n/gm;
const BRANCHES = /^\s*(\} else|if|switch|for) /;
/** `if err != nil { return err }` gives nothing in the place of what failed. */
const MENDS = /^\s*(switch |if (?!err\b)|if [\s\S]* = )/;

/** Texts, numbers, switches and units of time, and the one word that a constant is. */
const LITERAL = /"(?:[^"\\]|\\.)*"|\b(?:\d[\w.]*|true|false|time\.\w+)\b|(?<= = )[\w.]+$/g;

/** `values` is what else the default rests on. */
export function traceFrom(pieces: string[], values: unknown[]): Trace {
  const sorted = [...new Set(pieces)].sort();
  return {
    written: fingerprint([...sorted, ...new Set(values.map((each) => JSON.stringify(each)).sort())].join('\n')),
    pieces: sorted.flatMap((code) => {
      const form = code.replace(LITERAL, '_');
      return form === code ? [] : [[fingerprint(form), fingerprint(code)]];
    }),
  };
}

/**
 * Gives a piece of code, and the definitions of what it reads. A value shows only the parts that were worked out,
 * and not the conditions, helpers and later assignments that were passed over.
 */
export class Tracer {
  readonly #assignments = new Map<Declaration, Map<string, Site[]>>();
  readonly #traces = new Map<Site, string[][]>();

  constructor(private readonly program: Program) {}

  /** A place that reads or tests a setting, with what follows while that is empty. */
  ofUse(site: Site): string[] {
    const statement = statementAt(site);
    const gap =
      /^(\s|\/\/.*)*/.exec(site.declaration.text.slice(statement.end, statement.end + SHORT_CHARS))?.[0] ?? '';
    const following = statementAt({ ...site, start: statement.end + gap.length });
    const [code, next] = [codeAt(statement), codeAt(following)];
    const goesOn = BRANCHES.test(code) ? /\breturn\b/.test(code) && /^\s*return /.test(next) : MENDS.test(next);
    return [statement, ...(goesOn ? [following] : [])].flatMap((each) => this.#traced(each, 0));
  }

  ofAssignment(site: Site): string[] {
    return this.#traced(withCondition(site), 0);
  }

  /** Only the names among a declaration's arguments, since its texts are mostly help. */
  ofArguments(site: Site): string[] {
    const start = site.start + (/^(\(\)|[^({])*/.exec(codeAt(site))?.[0].length ?? 0);
    return this.ofNames({ ...statementAt(site), start });
  }

  ofNames(site: Site): string[] {
    return this.#behind(codeAt(site), site, 0);
  }

  ofCode(site: Site): string[] {
    return this.#traced({ ...site, end: Math.min(site.end, site.start + MAX_CHARS) }, 0);
  }

  #traced(reader: Site, depth: number, own?: string): string[] {
    const written = `${codeAt(reader).replace(TEXT_OR_COMMENT, '$1')}\n`;
    const code = written.replace(MESSAGE, '').replace(/\s+/g, ' ').trim();
    const reach = code.length < SHORT_CHARS ? depth : Math.max(depth, MAX_FUNCTION_DEPTH);
    return [code, ...this.#behind(code, reader, reach, own)];
  }

  /** `own` is the name that the code defines. */
  #behind(code: string, reader: Site, depth: number, own = ''): string[] {
    const paths = new Set(depth < MAX_DEPTH ? code.replace(TEXT_OR_COMMENT, '""').match(READ) : []);
    paths.delete(own);
    const traced = (site: Site, path: string): string[] => {
      const isFunction = site.start === 0 && site.declaration.keyword === 'function';
      if (isFunction && depth >= MAX_FUNCTION_DEPTH) return [];
      const byDepth = remembered(this.#traces, site, (): string[][] => []);
      byDepth[depth] ??= this.#traced(isFunction ? site : withCondition(site), depth + 1, path);
      return byDepth[depth];
    };
    return [
      ...new Set([...paths].flatMap((path) => this.#definitions(path, reader).flatMap((site) => traced(site, path)))),
    ];
  }

  /** Whole functions, and the starts of assignments. */
  #definitions(path: string, { declaration, end }: Site): Site[] {
    const [first = '', member] = path.split('.');
    const { file, keyword } = declaration;
    const { modules } = this.program;
    // Nearly every type has a method `String`, which only describes it.
    if (/^(_|err|ok|ctx)$/.test(first) || path.endsWith('.String')) return [];
    const from = member && modules.imported?.(file, first);
    if (from) return this.#inPackage(modules.filesOf(from, '', file)[0]?.folder ?? '').get(member) ?? [];
    const [name, locals] = [memberName(path), keyword === 'function' ? this.#assignedIn(declaration) : undefined];
    const local = locals?.get(path) ?? locals?.get(name);
    return local ? inForceAt(end, local) : (this.#inPackage(file.folder).get(name) ?? []);
  }

  /** By the path that is assigned to. A key of a literal has a dot before it. An enum stands for its first member. */
  #assignedIn(declaration: Declaration): Map<string, Site[]> {
    return remembered(this.#assignments, declaration, () => {
      const sites = new Map<string, Site[]>();
      for (const { 0: head, 1: targets = '', 2: type, 3: isKey, 4: isFirst, index } of declaration.text.matchAll(
        ASSIGNED,
      )) {
        for (const target of [...targets.split(', '), ...(type && isFirst ? [type] : [])])
          append(sites, isKey ? `.${target}` : target, { declaration, start: index, end: index + head.length });
      }
      return sites;
    });
  }

  /** A package's functions, methods, constants and variables, and the fields of its defaults. */
  readonly #inPackage = once((folder: string): Map<string, Site[]> => {
    const found = new Map<string, Site[]>();
    for (const declaration of this.program.inFolder(folder).flatMap(({ declarations }) => declarations)) {
      const { keyword, names, name, text } = declaration;
      if (keyword === 'function')
        append(found, memberName(names[0] ?? ''), { declaration, start: 0, end: text.length });
      if (keyword === 'type' || (keyword === 'function' && !/default|^init$/i.test(name))) continue;
      for (const [path, sites] of this.#assignedIn(declaration)) {
        const isShared = path.includes('.') || keyword !== 'function' || name === 'init';
        if (isShared) for (const site of sites) append(found, memberName(path), site);
      }
    }
    return found;
  });
}

/** A function may use one name, such as `v`, for many variables, or one variable for many settings. */
function inForceAt(offset: number, assignments: Site[]): Site[] {
  const next = assignments.findLastIndex(({ start }) => start <= offset) + 1;
  const [before, after] = [
    assignments.slice(Math.max(0, next - MAX_ASSIGNMENTS), next),
    assignments.slice(next, next + MAX_ASSIGNMENTS),
  ];
  const declares = (site: Site): boolean => /^\s*var |:=/.test(codeAt(site));
  const [from, to] = [before.findLastIndex(declares), after.findIndex(declares)];
  return [...before.slice(Math.max(0, from)), ...(to < 0 ? after : after.slice(0, to))];
}

/** A field or method goes by its own name with a dot before it, whatever it belongs to. */
function memberName(path: string): string {
  return path.replace(/^.*\./, '.');
}

/** From the start of a site's line to where the brackets that open there are closed. */
function statementAt({ declaration, start: within }: Site): Site {
  const start = declaration.text.lastIndexOf('\n', within - 1) + 1;
  const text = declaration.text.slice(start, within + MAX_CHARS);
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if (token === '(' || token === '{') depth++;
    else if (token === ')' || token === '}') depth = Math.max(0, depth - 1);
    else if (token === '\n' && depth === 0) return { declaration, start, end: start + index };
  }
  return { declaration, start, end: start + text.length };
}

/** An assignment or, where it stands in a short branch, all of that. */
function withCondition(site: Site): Site {
  const { text, keyword } = site.declaration;
  let depth = 0;
  for (let start = site.start - 1; keyword === 'function' && start > site.start - SHORT_CHARS; start--) {
    if (text[start] === '}') depth++;
    if (text[start] !== '{' || depth-- > 0) continue;
    const around = statementAt({ ...site, start });
    return around.end - around.start < SHORT_CHARS && BRANCHES.test(codeAt(around)) ? around : statementAt(site);
  }
  return statementAt(site);
}
