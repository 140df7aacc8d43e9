import { append } from '../../../../base/lists.js';
import { once, remembered } from '../../../../base/once.js';
import { codeAt, type Declaration, type Site } from '../../../../code/declaration.js';
import type { Evaluator } from '../../../../code/evaluator/evaluator.js';
import { Run } from '../../../../code/run.js';
import type { Field } from '../../../../code/terms.js';
import type { StructType } from '../../../../code/types.js';
import { isUse, type Use, watcher } from './watcher.js';

/** A field with the struct that declares it. */
export interface Reached {
  /** The fields that lead to it, with itself last. */
  path: Field[];
  owner: StructType;
}

/** The places that show a sign, by the name of the field. */
type Signs = Map<string | undefined, Site[]>;

const MEMBER = String.raw`(?<![\w.])([\w.]*\.\w+)`;
const ZERO = String.raw`(?:[01]\b|""|nil|[\w.]+\(0\)|\w*(?:EMPTY|[eE]mpty|[zZ]ero|[nN]one|[uU]nset))`;
const CONVERTED = String.raw`(?:[\w.]+\()?\*?`;

/** The text that shows where each use may be. The last group is the field, with what stands before it. */
const SIGNS: Record<Use['does'], string> = {
  fills: [
    // A field that is asked to be set matters only if it is soon passed on.
    String.raw`${MEMBER}\)? (?:!=|>=?) ${ZERO}(?=[\s\S]{0,400}?(?:=|return) .*\1\b)`,
    String.raw`${MEMBER}\)? (?:==|<=?) ${ZERO}`,
    String.raw`= ${CONVERTED}${MEMBER}\)?(?:\n\s*if|;) (?:len\()?(?!err)\w+\)? [=!<>]`,
    String.raw`&(?<!Var\w*\(&)${MEMBER}(?![\w.{[])`,
    String.raw`(?:[oO]r|[dD]efault|Deref)\w*\(${MEMBER},`,
  ].join('|'),
  handsOver: String.raw`(?:: +|\w = |\.(?:With|Set|New)\w*\()${CONVERTED}${MEMBER}(?=[,)}\n])`,
  copies: String.raw`\b([A-Z]\w*)(?::| =) +${CONVERTED}([\w.]*\.\1)\b`,
  writes: String.raw`(?<![\w.])((?:[\w.]*\.)?[A-Z]\w*)(?::| =) `,
};

/** A function this long names many types, so that naming one is no sign of using its fields. */
const LONG_FUNCTION_CHARS = 2000;
const NAMES_CONFIG = /^(\w+\.)?\w*(conf|cfg|opt|setting)\w*\.|^[co]\.\w+$/i;

/** What the program does with a field. Its name picks the declarations, and the evaluator tells it from its namesakes. */
export class FieldUses {
  readonly #seen = new Map<string, Signs[]>();
  readonly #read = new Map<Declaration, Use[]>();

  constructor(private readonly evaluator: Evaluator) {}

  /** `counts` picks among the places by their text, and so spares the others a parse. */
  of(reached: Reached, does: Use['does'], counts?: (site: Site) => boolean): Use[] {
    const field = reached.path.at(-1);
    // Where the types do not tell whose field it is, it may be this one.
    return this.#named(reached, does, counts).filter(({ origin }) => !origin || origin.at(-1) === field);
  }

  /** The places that may put something else in the place of an empty field, or of its copy in another struct. */
  fillers(reached: Reached): Use[] {
    const own = this.of(reached, 'fills');
    // A copy is tested after it is made. A test before that fills in the other field from this one.
    const isOfCopy = ({ origin, site: test }: Use): boolean =>
      this.of(reached, 'copies').some(
        ({ copy, site }) =>
          copy === origin?.at(-1) && (site.declaration !== test.declaration || site.start < test.start),
      );
    const ofCopies = this.#named(reached, 'fills').filter((use) => !own.includes(use) && !use.value && isOfCopy(use));
    return [...own, ...ofCopies.map((use) => ({ ...use, replaces: undefined }))];
  }

  /** The uses of any field of this name. */
  #named(reached: Reached, does: Use['does'], counts = (_: Site) => true): Use[] {
    const name = reached.path.at(-1)?.name;
    const { file } = reached.owner.scope.declaration;
    const folders = (): Set<string> => new Set(file.program.seeing(file).map(({ folder }) => folder));
    const signs = remembered(this.#seen, `${does} ${file.folder}`, () =>
      [...folders()].map((each) => this.#signsIn(each, does)),
    )
      .flatMap((index) => index.get(name) ?? [])
      .filter((site) => mayReach(site, reached) && counts(site));
    return [...new Set(signs.map(({ declaration }) => declaration))]
      .flatMap((declaration) => this.#usesIn(declaration))
      .filter((use) => use.does === does && (use.origin?.at(-1)?.name ?? use.names[0]) === name && counts(use.site));
  }

  #usesIn(declaration: Declaration): Use[] {
    return remembered(this.#read, declaration, () => {
      const { evaluator } = this;
      const observers = [watcher, ...(evaluator.options.observers ?? [])];
      const { findings, fallbacks } = evaluator.read(declaration, new Run(evaluator, true, observers));
      const site = { declaration, start: 0, end: 0 };
      const filled = fallbacks.map((each): Use => ({ ...each, does: 'fills', names: [], inputs: [], site }));
      return [...findings.filter(isUse), ...filled];
    });
  }

  readonly #signsIn = once((folder: string, does: Use['does']): Signs => {
    const [sign, found] = [new RegExp(SIGNS[does], 'g'), new Map<string | undefined, Site[]>()];
    for (const declaration of this.evaluator.program.inFolder(folder).flatMap(({ declarations }) => declarations)) {
      if (declaration.keyword === 'type' || declaration.name.startsWith('DeepCopy')) continue;
      for (const match of declaration.text.matchAll(sign)) {
        const path = match.findLast(Boolean) ?? '';
        const start = match.index + match[0].lastIndexOf(path);
        append(found, path.split('.').pop(), { declaration, start, end: start + path.length });
      }
    }
    return found;
  });
}

/** Parsing is slow, so a declaration that shows no sign of the struct is passed over. */
function mayReach(site: Site, { path, owner }: Reached): boolean {
  const [written, { file, text }] = [codeAt(site), site.declaration];
  const before = written.toLowerCase().split('.').at(-2);
  if (before === undefined) return text.includes(owner.named?.name ?? '');
  if (file.folder === owner.scope.declaration.file.folder || NAMES_CONFIG.test(written)) return true;
  return [owner.named?.name ?? [], path.at(-2)?.name ?? []]
    .flat()
    .some(
      (name) =>
        (before.length > 2 && name.toLowerCase().endsWith(before)) ||
        (text.length < LONG_FUNCTION_CHARS && text.includes(`.${name}`)),
    );
}
