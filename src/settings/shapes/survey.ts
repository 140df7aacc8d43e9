import { remembered } from '../../base/once.js';
import { escapeRegExp } from '../../base/text-search.js';
import { type Declaration, declarationsMatching } from '../../code/declaration.js';
import { Run } from '../../code/run.js';
import type { Scope } from '../../code/scope.js';
import type { Func, Place } from '../../code/terms.js';
import { type FunctionValue, isParameter, type Value } from '../../code/values.js';
import { isUsedIn } from './call.js';
import type { Context, Library, Option } from './library.js';

/** How many wrappers may stand between a library and the place that names a setting. */
const MAX_WRAPPERS = 6;

/**
 * Goes through each declaration that uses a library. Where a name or default turns out to be a parameter, the function
 * is a wrapper, and its callers are gone through in turn.
 */
export function survey(libraries: Library[], context: Context): Option[] {
  const { evaluator, files } = context;
  const wrapperCalls = new Map<string, RegExp>();
  const ownSigns = new Map<Declaration, RegExp[]>();
  // A function that is known to be a wrapper leads to no other, so it is gone through again only when all are known.
  const [known, putOff] = [new Set<Declaration>(), new Set<Declaration>()];
  const enters = ({ start, end }: Place, { declaration, variables }: Scope): boolean => {
    const signs = remembered(ownSigns, declaration, () =>
      libraries.flatMap((each) => {
        const applies = (each.from || isUsedIn(declaration.file, each)) && (each.picks?.(declaration, context) ?? true);
        return (applies && each.signs) || [];
      }),
    );
    const code = declaration.text.slice(start, end);
    // A wrapper may get a function that reads the setting, and return another that gives that one its default.
    const isCalled = ([name, { kind }]: [string, Value]): boolean => kind === 'function' && code.includes(`${name}(`);
    if (known.has(declaration) && [...variables].some(isCalled)) return true;
    return signs.some((sign) => sign.test(code)) || [...wrapperCalls.values()].some((call) => call.test(code));
  };
  const isOurs = new Set(files);
  const runs = new Map<Declaration, Run>();
  /** The functions that were followed with all the wrappers that are known now. */
  const current = new Set<Func | undefined>();
  const read = (declaration: Declaration): Run => {
    const run = evaluator.read(declaration, new Run(evaluator, true, undefined, enters));
    runs.set(declaration, run);
    for (const func of run.followed) current.add(func);
    return run;
  };
  let declarations = libraries.flatMap((library) => picked(library, context));
  for (let round = 0; round <= MAX_WRAPPERS && declarations.length > 0; round++) {
    for (const each of declarations) if (known.has(each)) putOff.add(each);
    const fresh = [...new Set(declarations)].filter((each) => !known.has(each)).map(read);
    const wrappers = new Set(fresh.flatMap(({ findings }) => findings.flatMap(askedOfCallers)));
    declarations = [...wrappers].flatMap((wrapper) => {
      if (!wrapper.name || wrapper.scope.root.position === undefined || !evaluator.addWrapper(wrapper)) return [];
      current.clear();
      if (wrapper.scope.declaration.keyword === 'function') known.add(wrapper.scope.declaration);
      const isMethod = !evaluator.program.language.seesMembers && (wrapper.func?.receiver ?? wrapper.scope.owner);
      const needsArguments = wrapper.func?.parameters.some(({ value, rest }) => !value && !rest);
      const name = escapeRegExp(wrapper.name);
      // A search is much quicker where its pattern starts with a word.
      const before = isMethod ? `(?<=[.:>]\\s*${name})` : `(?<!(?:func |def |function |fn |\\w)${name})`;
      const call = new RegExp(`${name}${before}(?:::)?[([<]${needsArguments ? '(?!\\))' : ''}`);
      wrapperCalls.set(call.source, call);
      const seeing = evaluator.program.seeing(wrapper.scope.declaration.file);
      return declarationsMatching(
        seeing.filter((file) => isOurs.has(file)),
        call,
      );
    });
  }
  // The callers come first, since a wrapper that one of them has followed since then has nothing more to show.
  for (const declaration of [...known].reverse()) {
    if (putOff.has(declaration) && !current.has(declaration.func)) read(declaration);
  }
  const all = [...runs]
    .sort(([a], [b]) => (a.file === b.file ? a.start - b.start : a.file.path < b.file.path ? -1 : 1))
    .map(([, run]) => run);
  const followed = new Set<Func | undefined>(all.flatMap((run) => [...run.followed]));
  const found: Option[] = all.flatMap(({ findings }) => findings);
  // What a wrapper's callers say of a setting replaces what the wrapper alone showed.
  const whole = new Set(found.filter((each) => !askedOfCallers(each).some(({ func }) => followed.has(func))));
  const names = new Set([...whole].map((each) => each.names[0]));
  const options = found.filter((each) => whole.has(each) || (each.names[0] && !names.has(each.names[0])));
  for (const option of options) option.row?.finish?.(option);
  return options;
}

function picked(library: Library, context: Context): Declaration[] {
  if (!library.signs) return [];
  const users = (library.searchesAll ? context.evaluator.program.files : context.files).filter((file) =>
    isUsedIn(file, library),
  );
  return declarationsMatching(users, library.signs).filter((each) => library.picks?.(each, context) ?? true);
}

/** The functions whose callers know more of a setting. */
function askedOfCallers({ inputs }: Option): FunctionValue[] {
  return inputs.flatMap((input) => (isParameter(input) && input?.fromCaller) || []);
}
