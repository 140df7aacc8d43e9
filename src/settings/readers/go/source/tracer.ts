import { append } from '../../../../base/append.js';
import { fingerprint } from '../../../../base/digest.js';
import { once } from '../../../../base/once.js';
import type { Program } from './program.js';
import { statementAt, withoutComments, withoutTexts } from './statement.js';
import type { Site, Unit } from './unit.js';

/** How many definitions are followed, one from the other. */
const MAX_DEPTH = 4;
/** Further off, only constants and variables still bear on a default. */
const MAX_FUNCTION_DEPTH = 2;
/** A longer function does the program's own work, so what it calls in turn is no part of a default. */
const SHORT_FUNCTION_CHARS = 600;

const ASSIGNED = /^[ \t]*(?:var |const |if )?([\w.]+(?:, [\w.]+)*)(?: +[\w.*[\]]+)? *(?:[:+]?=|(:)) /gm;
/** A name with its members. A key, or a member that is being written, is not read. */
const READ = /(?<![\w.])[A-Za-z_]\w*(?:(?:\.\w+)+(?! = )|)(?![\w.:])/g;

/** Errors and logs are reworded often, and give no default. */
const MESSAGE = /^.*(\berrors\.New|\.(Debug|Info|Warn(ing)?|Error|Fatal|Print|Msg|Wrap)(f|ln)?)\(.*\n/gm;

/** A flag's declaration names its command, which holds all of that command's work. */
const MAKES_COMMAND = /^.*= &?\w+\.Command\{/;

/** A statement or, without `at`, a whole function. */
type Definition = Pick<Site, 'unit'> & Partial<Site>;

/**
 * Fingerprints the code behind a default that could not be worked out: some statements, and the definitions of what
 * they read. Where that stays the same from one version to the next, so does the default.
 */
export class Tracer {
  readonly #assignments = new Map<Unit, Map<string, Site[]>>();
  readonly #traces = new Map<string, string[]>();

  constructor(private readonly program: Program) {}

  /** `help` is a text that may stand in the statements, and has no bearing on the default. */
  trace(sites: Site[], help?: string): string {
    const traces = sites.map((site) => {
      const code = statementAt(site);
      return this.#traced(help ? code.replace(help, '') : code, site, 0);
    });
    return fingerprint([...new Set(traces)].sort());
  }

  #traced(whole: string, { unit, at }: Definition, depth: number): string {
    const code = whole.replace(MESSAGE, '');
    const goesOn = depth < MAX_DEPTH && (at !== undefined || code.length < SHORT_FUNCTION_CHARS);
    const paths = new Set(goesOn ? withoutTexts(code).match(READ) : []);
    const read = [...paths].flatMap((path) => this.#tracesOf(path, unit, depth + 1));
    return fingerprint([code.replace(/\s+/g, ' '), [...new Set(read)].sort()]);
  }

  #tracesOf(path: string, reader: Unit, depth: number): string[] {
    const id = `${reader.file.path} ${reader.start} ${path} ${depth}`;
    const traces =
      this.#traces.get(id) ??
      this.#definitions(path, reader).flatMap(({ unit, at }) => {
        if (at === undefined && depth > MAX_FUNCTION_DEPTH) return [];
        const code = at === undefined ? withoutComments(unit.text) : statementAt({ unit, at });
        return MAKES_COMMAND.test(code) ? [] : this.#traced(code, { unit, at }, depth);
      });
    this.#traces.set(id, traces);
    return traces;
  }

  #definitions(path: string, reader: Unit): Definition[] {
    const [first = '', ...members] = path.split('.');
    if (/^(_|err|ok|ctx)$/.test(first)) return [];
    const from = members.length > 0 && this.program.imported(reader.file, first);
    if (from) return this.#inPackage(this.program.folderOf(from) ?? '').get(members[0] ?? '') ?? [];
    const name = memberName(path);
    const local = this.#assignedIn(reader);
    return local.get(path) ?? local.get(name) ?? this.#inPackage(reader.file.folder).get(name) ?? [];
  }

  /** By the path that is assigned to. A key of a literal has a dot before it. */
  #assignedIn(unit: Unit): Map<string, Site[]> {
    let sites = this.#assignments.get(unit);
    if (sites) return sites;
    sites = new Map();
    for (const { 1: targets = '', 2: isKey, index } of unit.text.matchAll(ASSIGNED)) {
      for (const target of targets.split(', ')) {
        append(sites, isKey ? `.${target}` : target, { unit, at: index });
      }
    }
    this.#assignments.set(unit, sites);
    return sites;
  }

  /** A package's functions, methods, constants and variables, and the fields of its defaults. */
  readonly #inPackage = once((folder: string): Map<string, Definition[]> => {
    const found = new Map<string, Definition[]>();
    for (const unit of this.program.filesOf(folder).flatMap(({ units }) => units)) {
      if (unit.keyword === 'func') append(found, memberName(unit.names[0] ?? ''), { unit });
      if (unit.keyword === 'type' || (unit.keyword === 'func' && !/default|^init$/i.test(unit.name))) continue;
      for (const [name, sites] of this.#assignedIn(unit)) {
        const isShared = name.includes('.') || unit.keyword !== 'func' || unit.name === 'init';
        if (isShared) for (const site of sites) append(found, memberName(name), site);
      }
    }
    return found;
  });
}

/** A field or method goes by its own name with a dot before it, whatever it belongs to. */
function memberName(path: string): string {
  return path.replace(/^.*\./, '.');
}
