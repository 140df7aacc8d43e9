import { unitAround } from '../base/units.js';
import { plainValue } from '../base/value.js';
import { clip } from '../base/words.js';
import { withoutComment } from '../code/search.js';
import type { Citation } from '../settings/setting.js';
import { blocksAround } from './blocks.js';

// What one line of code gives a name, in any language and with no parser.

interface Given {
  /** What the line looks up, and then what it assigns to. */
  names: string[];
  /** The expression, as it is written. */
  written: string;
  /** The arguments after the name, where the line is a call or a row of a table. `written` is the first of them. */
  args: string[];
  /** Whether it is the fallback of a lookup by name, such as `get("port", 80)`. */
  isLookup: boolean;
  /** Whether that lookup is in the environment. */
  isVariable: boolean;
}

/** A line that gives a name a value. */
export interface ValueLine extends Given, Citation {
  /** The lines that open the blocks around it, the innermost first. */
  blocks: string[];
  /** It stands among others of its sort, as in a table or a function of defaults. */
  isInRun: boolean;
  /** It is a row of several columns in a table, which any file may have. */
  isInTable: boolean;
}

export interface Line {
  path: string;
  lines: string[];
  row: number;
  /** Trimmed, and without its comment. */
  code: string;
}

const QUOTED = String.raw`["':]-{0,2}([A-Za-z][\w.-]*)["']?`;
/** The first group of each is the name, and its fallback starts where the match ends. */
const LOOKUPS = [
  new RegExp(String.raw`\(${QUOTED},.*?\bdefault(?:_?value)?\s*[=:]\s*`, 'i'),
  new RegExp(
    String.raw`(?:env|get|fetch|opt|conf|setting|default|flag|prop|param|define)\w*!?\((?:[&\w.]+, )?${QUOTED},\s*`,
    'i',
  ),
  new RegExp(String.raw`[([]${QUOTED}[)\]]+\s*(?:(?:\|\||\?\?|\?:|or)\s*|\.(?:unwrap_or|or_?[eE]lse|getOrElse)\()`),
  /\benv\.([A-Z][A-Z\d_]+)\)?\s*(?:\|\||\?\?)\s*/,
];
/** In a shell, and in the placeholders of Spring and its kin. */
const PLACEHOLDER = /\$\{([A-Za-z][\w.-]*)(?::[-=]?|=)([^{}$?+][^{}$]*)\}/;
/** A row of a table of settings: `{"port", INT, 80}` or `SETTING("port", INT, 80)`. */
const ROW = /^(?:[\w.]+\(|\{) ?"([A-Za-z][\w.-]*)",\s*/;
const ASSIGNMENTS = [
  /^\.(default\w*)\(/i,
  /^#\s*define\s+(\w+)\s+/,
  /^\$?[\w.>-]*\[["':]([\w.-]+)["']?\]\s*(?:\|\|)?=(?!=)\s*/,
  /^\{([a-z]\w+),\s*/,
  /^(?:[\w<>[\]*&?]+\s+)*[$@*]*(?:\w+(?:\.|->|::))*([A-Za-z_]\w*)(?:\s*:\s*[\w&<>[\]| .']+?|\s*\{ get;.*\})?\s*(?::|\|\||\?\?)?=(?![=>~])\s*/,
  /^["':]?([A-Za-z][\w.-]*)["']?\s*(?::(?!:)|=>)\s*/,
];

/** `line` is trimmed, and has no comment. */
export function givenIn(line: string): Given | undefined {
  const assignment = firstMatch(ASSIGNMENTS, line);
  const lookup = firstMatch(LOOKUPS, line);
  const placeholder = lookup ? undefined : PLACEHOLDER.exec(line);
  const found = lookup ?? placeholder ?? assignment ?? ROW.exec(line);
  if (!found) return undefined;
  const all = placeholder
    ? [JSON.stringify(placeholder[2]?.replace(/^["']|["']$/g, ''))]
    : expressionsAt(line, found.index + found[0].length);
  const [written] = all;
  const args = /,\s*$/.test(found[0]) || (/:\s*$/.test(found[0]) && line.endsWith(';')) ? all : all.slice(0, 1);
  const names = [...new Set([found[1], assignment?.[1]])].filter((name) => name !== undefined);
  const isLookup = found === lookup || found === placeholder;
  const isVariable = isLookup && /^[A-Z][A-Z\d_]+$/.test(names[0] ?? '') && (/env/i.test(line) || Boolean(placeholder));
  return written ? { names, written, args, isLookup, isVariable } : undefined;
}

function firstMatch(patterns: RegExp[], line: string): RegExpExecArray | undefined {
  return patterns.map((pattern) => pattern.exec(line)).find((match) => match !== null);
}

/** The expressions that commas part, up to the end of the statement or of the brackets that they stand in. */
function expressionsAt(line: string, start: number): string[] {
  const found: string[] = [];
  let [depth, from] = [0, start];
  for (const { 0: token, index } of line.slice(start).matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()[\]{},;]|$/g)) {
    if (token && '([{'.includes(token)) depth += 1;
    else if (depth > 0) depth -= token && ')]}'.includes(token) ? 1 : 0;
    else if (token.length < 2) {
      found.push(line.slice(from, start + index).trim());
      if (token !== ',') break;
      from = start + index + 1;
    }
  }
  return found.filter(Boolean);
}

export function valueLine({ path, lines, row, code }: Line): ValueLine | undefined {
  const given = continued(givenIn(code), code, () => nameAbove(lines, row));
  if (!given) return undefined;
  const indent = lines[row]?.search(/\S/);
  const beside = (step: number): string[] =>
    Array.from({ length: 30 }, (_, index) => lines[row + step * (index + 1)] ?? '')
      .filter((each) => withoutComment(each).trim())
      .slice(0, 2);
  const isInRun = [...beside(-1), ...beside(1)].some((each) => each.search(/\S/) === indent && givenIn(each.trim()));
  const isInTable = isInRun && given.args.length > 1 && ROW.test(code) && /[)}],$/.test(code);
  const blocks = blocksAround(lines, row).slice(0, 4);
  return { ...given, path, line: row + 1, quote: clip(code), blocks, isInRun, isInTable };
}

/** A setting may be declared in several lines, of which one has `default: 5`, or nothing but arguments. */
function continued(given: Given | undefined, code: string, owner: () => string | undefined): Given | undefined {
  const isLabelled = /^(default_?(value)?|value|initial)$/i.test(given?.names[0] ?? '');
  if (given && !isLabelled) return given;
  const args = given?.args ?? (/^(-?\d|true|false)/i.test(code) ? expressionsAt(code, 0) : []);
  const [written] = args;
  const name = written && (given || literalOf(written) !== undefined) ? owner() : undefined;
  // The last argument of a call is a default more often than a limit is.
  const isLookup = given !== undefined || (args.length === 1 && /\);?$/.test(code));
  return name && written
    ? { names: [name], written, args: isLookup ? args : [...args, ''], isLookup, isVariable: false }
    : given;
}

const NAMES =
  /(?:\b(?:name|key|id|long)["']?\s*[:=(]\s*|^[^"']*[({,] ?)["']-*([A-Za-z][\w.-]*)["']|^\s*["']-*([A-Za-z][\w.-]*)["'],/i;

/** The name that the declaration around a line starts with. */
function nameAbove(lines: string[], row: number): string | undefined {
  const indent = lines[row]?.search(/\S/) ?? 0;
  let name: string | undefined;
  for (const line of lines.slice(Math.max(0, row - 10), row).reverse()) {
    const own = line.search(/\S/);
    if (own < 0 || (own === indent && /[;}],?$/.test(line) && !/^\s*\{"/.test(line))) break;
    name = NAMES.exec(line)?.slice(1).find(Boolean) ?? name;
    if (own < indent) return name ?? /^\s*["':]?([\w.-]+)["']?\s*(?::|=>?)/.exec(line)?.[1];
  }
  return name;
}

/** The constant that an expression is, if it is one by its looks. */
export function constantIn(written: string): string | undefined {
  return /^(?:\w+(?:\.|::))*([A-Z][A-Z\d_]{2,}|\w*[Dd]efault\w+)$/.exec(written)?.[1];
}

const STRING = /^(?:"(?:\\.|[^"\\])*"|'[^']*')$/;
/** What turns a literal into the type of its setting, and leaves its value. */
const WRAPPER =
  /^(?:new )?(?:strn?dup|\w*[Ss]tr(?:ing)?(?:::from|\.valueOf)?|Some|\w*[Pp]tr\w*|u?int\d*|Integer|Number|array|Duration[.:]+\w+|TimeSpan\.\w+)\((.*)\)$|^(".*")\.(?:to_string|to_owned|into|freeze)(?:\(\))?$|^(?:\(\w+\) ?)?\((.*)\)$/;

/** The value of a literal or a product of numbers, in plain form. It is null for none, and undefined for other code. */
export function literalOf(written: string): string | null | undefined {
  if (/^(nil|null|none|undefined)$/i.test(written)) return null;
  if (/^(true|false)$/i.test(written) || /^\[("[^"]*"|'[^']*'|[\d., ])*\]$/.test(written)) return plainValue(written);
  if (STRING.test(written)) return /^".*[$#]\{/.test(written) ? undefined : written.slice(1, -1);
  if (/^:\w+$/.test(written)) return written.slice(1);
  const factors = written
    .replace(/ ?\* ?time\.\w+$/, '')
    .split('*')
    .map((each) => plainValue(each.trim().replace(/(?<=\d)[uUlLfF]+$/, '')));
  if (factors.every((each) => /^-?[\d.]+$/.test(each))) {
    const unit = /time\.\w+$/.test(written) ? unitAround(`1 * ${written.split(/\* ?/).at(-1)}`, 0, 1) : undefined;
    return `${factors.reduce((product, each) => product * Number(each), 1)}${unit ?? ''}`;
  }
  const inner = WRAPPER.exec(written)
    ?.slice(1)
    .find((each) => each !== undefined);
  if (inner === undefined) return undefined;
  const value = literalOf(written.startsWith('array') ? `[${inner}]` : inner);
  const start = written.indexOf(inner);
  return value && /^\d/.test(value) ? value + (unitAround(written, start, start + inner.length) ?? '') : value;
}
