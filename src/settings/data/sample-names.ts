import { ANY } from '../setting.js';

/** A name that a sample sets, or shows in a comment. */
export interface SampleName {
  key: string;
  line: number;
  quote: string;
  isTable: boolean;
}

interface Line {
  /** Without the mark of a comment, and the one space after it. */
  text: string;
  indent: number;
  isComment: boolean;
  /** The mark touches the text, as it does in a setting and never in prose. */
  isTight: boolean;
}

/** How a line sets a name, in each syntax. The first group is the name, and the second is the value. */
const SYNTAXES = {
  variable: /^(?:export +)?([A-Z][A-Z\d_]+)=(.*)/,
  assigned: /^"?([a-zA-Z_][\w.-]*)"? *=(?!=) *(.*)/,
  colon: /^"?([a-zA-Z_][\w.-]*)"?:(?:\s+(.*))?$/,
  spaced: /^([a-zA-Z][\w.-]*\w)(?:[ \t]+([^=:\s].*))?$/,
};
type Syntax = keyof typeof SYNTAXES;

const COMMENT = /^(\s*)(?:#+|;+|\/\/|%+)( ?)/;
const SECTION = /^(\[\[?)([\w.-]+)(?: +"[^"]*")?\]\]?\s*(?:[#;].*)?$/;
/** What opens a remark, in the same form as a setting. */
const LABEL =
  /^(notes?|defaults?|examples?|e\.g|eg|see|warning|todo|syntax|usage|format|https?|values?|options?|or|and|is|to|env)$/i;

/** The names in a sample config, in which any line may be commented out. In YAML, indentation makes tables. */
export function sampleNames(text: string, isYaml: boolean): SampleName[] {
  const lines = text.split('\n').map(lineOf);
  const syntax = isYaml ? 'colon' : likeliestSyntax(lines);
  const isNested = syntax === 'colon' && (isYaml || /^\s*\{/.test(text.replace(/^\s*\/\/.*/gm, '')));
  const names: SampleName[] = [];
  let open: { name: string; indent: number; isComment: boolean }[] = [];
  /** The indentation of the list or the block of text that is being passed over. */
  let passed: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const add = (name: string, isTable: boolean): number =>
      names.push({
        key: [...open.map((each) => each.name), name].join('.'),
        line: index + 1,
        quote: line.text,
        isTable,
      });
    if (line.text === '' || (passed && line.indent > passed.indent && (line.isComment || !passed.isComment))) continue;
    const [, brackets, section] = (syntax === 'assigned' && SECTION.exec(line.text)) || [];
    const [name, value = ''] = entryIn(lines, index, syntax) ?? [];
    passed = isNested && (/^-( |$)/.test(line.text) || (name && /^([|>][+-]?|\[)$/.test(value))) ? line : undefined;
    if (section) {
      open = [];
      add(section, true);
      open = [{ name: brackets === '[[' ? `${section}.${ANY}` : section, indent: -1, isComment: false }];
    } else if (syntax === 'assigned' && /^([\w.-]+) *[=:]? *\{$|^\},?$/.test(line.text)) {
      const block = /^[\w.-]+/.exec(line.text)?.[0];
      if (block) add(block, true);
      if (block) open.push({ name: block, indent: 0, isComment: false });
      else if (open.at(-1)?.indent === 0) open.pop();
    } else if (name) {
      if (isNested) open = open.filter((each) => each.indent < line.indent && (line.isComment || !each.isComment));
      const isTable = syntax === 'colon' && /^\{?$/.test(value);
      add(name, isTable);
      if (isNested && isTable) open.push({ name, indent: line.indent, isComment: line.isComment });
    }
  }
  return names;
}

function lineOf(written: string): Line {
  const [mark = '', before = '', space] = COMMENT.exec(written) ?? [];
  const rest = written.slice(mark.length);
  const indent = before.length + rest.length - rest.trimStart().length;
  // What is commented out may hold comments of its own.
  const text = mark && COMMENT.test(rest) ? '' : rest.trim();
  return { text, indent, isComment: mark !== '', isTight: space === '' && !/^\s/.test(rest) };
}

/** A line that is not commented out is worth more, since it cannot be prose. */
function likeliestSyntax(lines: Line[]): Syntax {
  const score = (syntax: Syntax): number =>
    lines.reduce((sum, { isComment }, index) => sum + (entryIn(lines, index, syntax) ? (isComment ? 1 : 3) : 0), 0);
  const all = Object.keys(SYNTAXES) as Syntax[];
  const scores = all.map((syntax) => score(syntax) * (syntax === 'variable' ? 1.2 : 1));
  return all[scores.indexOf(Math.max(...scores))] as Syntax;
}

function entryIn(lines: Line[], index: number, syntax: Syntax): [name: string, value: string] | undefined {
  const { text, isComment, isTight } = lines[index] as Line;
  const [, name, written = ''] = SYNTAXES[syntax].exec(text) ?? [];
  const value = written.replace(/(^|\s+)(#|\/\/ ).*/, '');
  if (!name) return undefined;
  if (!isComment || syntax === 'variable') return [name, value];
  const bare = value.replace(/"[^"]*"|'[^']*'|<[^<>]*>|\[.*\]|\{.*\}/g, '0');
  const isProse = /[a-z]{2,},? [a-z]{2,},? [a-z]{2}|[a-z)][.:]$/i.test(bare) || LABEL.test(name) || /\.$/.test(name);
  if (isProse || (/^[A-Z][a-z]*$|^[A-Z]+$/.test(name) && syntax !== 'assigned' && !isTight)) return undefined;
  if (syntax !== 'spaced' || isTight) return [name, value];
  // Any two words look like this, so it must stand apart from the prose, and not read like it.
  const above = lines[index - 1]?.text ?? '';
  const standsApart =
    above === '' || /[.:]$/.test(above) || above.startsWith(`${name} `) || /^\w+[-_]\S+ \S+$/.test(above);
  const isName = /[-_]|[a-z][A-Z]/.test(name)
    ? value !== ''
    : /^([\d/]\S*|yes|no|on|off|true|false)( \d+)*$/.test(bare);
  return standsApart && isName ? [name, value] : undefined;
}
