import { cached } from '../../base/once.js';
import type { File } from '../../code/declaration.js';
import { shell } from '../../code/languages/shell.js';
import { namesIn } from '../../code/split.js';
import { pathOf, type Term } from '../../code/terms.js';
import { habit, NONE, type Offer, UNTRACED } from '../habits/habit.js';
import { parsers } from '../habits/parsers.js';
import { ENTRY_POINT } from '../main-language.js';
import { described } from '../setting.js';
import type { CodeReader, Library } from '../shapes/library.js';
import { isOwnVariable } from '../variables.js';

const OF_THE_SHELL =
  /^(BASH\w*|FUNCNAME|LINENO|RANDOM|SECONDS|IFS|OPT(ARG|IND)|REPLY|PIPESTATUS|[EP]?[UP]ID|OLDPWD|OSTYPE|PS\d|EDITOR|PAGER)$/;
/** The name in an assignment, unless that starts from the variable's own value. */
const NEW_VALUE = String.raw`([A-Z]\w+)\+?=(?!["']?(?:\$\(\w+ "?)?\$\{?\1\b)`;
const ASSIGNED = new RegExp(String.raw`(?<![\w$\{:-])${NEW_VALUE}|\bfor ([A-Z]\w+) in\b`, 'g');
const ASSIGNED_AT_TOP = new RegExp(`^(?:export |readonly )?${NEW_VALUE}`, 'gm');
const DECLARED = /\b(?:local|read|mapfile|readarray|declare)(?: +-\w+)* +[A-Z][\w ]*/g;
const EXPORTS_ALL = /\bset +(-\w*a|-o allexport)/;
const USES = new RegExp(
  String.raw`(?:\b(?:export|declare -\w*x|if|case|test) |\[ |^[ \t]*${NEW_VALUE})(?:.*\\\n)*.*`,
  'gm',
);
const HANDS_OVER = /^[ \t]*exec +(?![\d<>&{])(?:.*\\\n)*.*/gm;

/**
 * Beside a program in another language, an entry point's fallback may be only its own guess at that program's default.
 * It holds if the script hands the variable on, makes another from it, or branches on it.
 */
const keptFromProgram = cached(({ text, program }: File) => {
  const isBeside = !EXPORTS_ALL.test(text) && program.files.every(({ path }) => ENTRY_POINT.test(path));
  const commands = isBeside ? text.match(HANDS_OVER) : null;
  const used = new Set([commands, text.match(USES)].join().match(/\w+/g));
  return (name: string): boolean => commands !== null && !used.has(name);
});

/** A script's variables come from the environment, unless it assigns them itself. */
const variables = habit('environment', (passages) => {
  const { files } = passages.evaluator.program;
  const declared = (text: string): string[] => text.match(DECLARED)?.flatMap((line) => line.split(' ')) ?? [];
  const own = new Map(files.map((file) => [file, new Set([...namesIn(file.text, ASSIGNED), ...declared(file.text)])]));
  const anywhere = new Set([...own.values()].flatMap((names) => [...names]));
  const atTop = new Set(files.flatMap(({ text }) => namesIn(text, ASSIGNED_AT_TOP)));
  const operandsOf = (term: Term | undefined, operator: string): Term[] =>
    term?.kind === 'operation' && term.operator === operator ? term.operands : [];
  return passages.matching(/\$\{?[A-Z]/).flatMap((passage) => {
    const { contents, file, scope } = passage;
    const offer = (variable: Term | undefined, value?: Term, isRead = true): Offer[] => {
      const name = pathOf(variable) ?? '';
      if (!variable || !isOwnVariable(name) || OF_THE_SHELL.test(name) || passage.isLocal(name)) return [];
      const given = !value ? NONE : keptFromProgram(file)(name) ? UNTRACED : passage.defaultOf(value, name);
      return [{ names: [name], site: scope.site(variable), default: given, isRead }];
    };
    const keeping = contents.writes.filter(
      ({ target, value }) => pathOf(operandsOf(value, 'or')[0]) === pathOf(target),
    );
    const kept = new Set(keeping.map(({ value }) => value));
    const fallbacks = contents.terms.flatMap((term) => {
      const [variable, value] = operandsOf(term, 'or');
      const isOwn = [own.get(file), atTop].some((names) => names?.has(pathOf(variable) ?? ''));
      return kept.has(term) || !isOwn ? offer(variable, value, !kept.has(term)) : [];
    });
    // `[ -z "$NAME" ] && NAME=value`
    const filled = contents.writes.flatMap(({ target, value, conditions }) => {
      const isUnset = pathOf(operandsOf(conditions.at(-1), 'not')[0]) === pathOf(target);
      return isUnset && file.text.split(`${pathOf(target)}=`).length === 2 ? offer(target, value) : [];
    });
    const plain = contents.terms.flatMap((term) =>
      term.kind === 'name' && !anywhere.has(term.name) && /[${]/.test(scope.declaration.text[term.start - 1] ?? '')
        ? offer(term)
        : [],
    );
    return [...fallbacks, ...filled, ...plain];
  });
});

/** A fallback that is kept from the program only shows the name, as a sample does, so a page may give the default. */
const environment: Library = {
  ...variables,
  settings: (options, context) =>
    variables.settings(options, context).map((each) => (each.default === UNTRACED ? described(each) : each)),
};

export const shellReader: CodeReader = {
  language: shell,
  libraries: [environment, parsers],
  shipped: (texts) => texts.filter(([path, text]) => path.endsWith('sh') || /^#!.*\b(ba|a|da)?sh\b/.test(text)),
};
