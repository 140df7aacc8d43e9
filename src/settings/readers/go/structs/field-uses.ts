import { append } from '../../../../base/append.js';
import { once } from '../../../../base/once.js';
import type { Field } from '../../../../formats/code/languages/go/syntax.js';
import type { FieldNotes } from '../machine/field-notes.js';
import type { Machine } from '../machine/machine.js';
import type { Value } from '../machine/values.js';
import { literalTypeAt, statementAt, withoutTexts } from '../source/statement.js';
import type { Struct } from '../source/types.js';
import type { Site, Unit } from '../source/unit.js';

const MEMBER = String.raw`(?<![\w.])([\w.]*\.[A-Z]\w*)`;

/** Code that may bear on the default of a field. Each pattern's group is the field, with what stands before it. */
const USES = {
  tested: new RegExp(String.raw`${MEMBER}\)? (?:[=!<>]=|[<>]) (?:[01]\b|""|nil)`, 'g'),
  /** A copy of it is tested, or it is given to something that may fill it in. */
  lent: new RegExp(
    [
      String.raw`= (?:[\w.]+\()?${MEMBER}\)?(?:\n\s*if|;) (?:len\()?(?!err)\w+\)? [=!<>]`,
      String.raw`&${MEMBER}(?![\w.{[])`,
      String.raw`(?:[oO]r|[dD]efault)\w*\(${MEMBER},`,
    ].join('|'),
    'g',
  ),
  passed: new RegExp(String.raw`(?:: +|\w = |\.(?:With|Set|New)\w*\()(?:[\w.]+\()?\*?${MEMBER}(?=[,)}\n])`, 'g'),
  written: /(?<![\w.])((?:[\w.]*\.)?[A-Z]\w*)(?::| =) /g,
};

/** A function this long names many types, so that naming one is no sign of using its fields. */
const LONG_FUNCTION_CHARS = 2000;

const WRITES_CONSTANT = /^\S+(?: =)? +(?:true|[1-9]|"[^"]|[\w.]*[dD]efault)/;
const SETS_UP = /default|^(new|init|main$)/i;
const DECODES = /Unmarshal|Decode/;
const NAMES_CONFIG = /^(\w+\.)?\w*(conf|cfg|opt|setting)\w*\.|^[co]\.\w+$/i;
/** `handler = limited(handler, c.Limit)` adds to what is there, and replaces no default. */
const WRAPS = /\b(\w+) = (?!append)[\w.]+\(\1,/g;
const GIVES_UP =
  /^(return( (.*, )?(nil|false|true)|.*\b(err|Err|errors\.|fmt\.Errorf).*)?|continue|break)$|panic\(|Fatal/;

interface Use extends Site {
  path: string;
  /** Where the code that was matched ends. */
  end: number;
}

/** A field with the struct that declares it. */
export interface Owned {
  field: Field;
  owner: Struct;
  /** The field that holds that struct, where one is known. */
  holder?: Field;
}

/** Finds the code that uses a field by its name, and then drops what the types show to be about another. */
export class FieldUses {
  readonly #notes = new Map<Unit, FieldNotes>();

  constructor(private readonly machine: Machine) {}

  /** The places that may put something else in the place of an empty field. */
  fillers(owned: Owned): Site[] {
    const { name } = owned.field;
    const uses = [...this.#named(owned, 'tested').filter((use) => mayFill(use, name)), ...this.#named(owned, 'lent')];
    const ours = uses.filter((use) => this.#isAbout(use, owned));
    const copies = ours.length < uses.length ? this.#copies(owned) : [];
    // Another struct's field of this name may be a copy, and be filled in there, unless it is filled in from this one.
    const fillsCopy = (use: Use): boolean =>
      copies.length > 0 && !copies.some(({ path }) => statementAt(use).includes(path));
    const found = uses.filter((use) => ours.includes(use) || fillsCopy(use));
    // The test of a copy stands on the line after.
    return found.flatMap(({ unit, at, end }) => [at, end].map((each) => ({ unit, at: each })));
  }

  /** The places that write a constant to it or, with `any`, anything while they set the program up. */
  writers(owned: Owned, which: 'constant' | 'any'): Site[] {
    const isWanted = ({ unit, at, path }: Use): boolean => {
      const setsUp = unit.keyword === 'var' || SETS_UP.test(unit.name) || DECODES.test(unit.text);
      // A struct that the program writes out in the course of its work is not the one that a config is read into.
      return WRITES_CONSTANT.test(unit.text.slice(at, at + 200))
        ? setsUp || path.includes('.')
        : setsUp && which === 'any';
    };
    return this.#named(owned, 'written').filter((use) => isWanted(use) && this.#isAbout(use, owned));
  }

  isMentioned({ field, owner }: Owned): boolean {
    const files = this.machine.program.filesSeeing(owner.scope.unit.file.folder);
    return files.some(({ text }) => text.includes(`.${field.name}`));
  }

  isHandedOver(owned: Owned): boolean {
    const hands = (use: Use): boolean => mayReach(use, owned) && this.#notesOf(use.unit).handedOver.has(owned.field);
    return this.#named(owned, 'passed').some(hands);
  }

  /** What the field replaces at each of these places. It is undefined for a place that does something else. */
  replacedAt(sites: Site[], field: Field): (Value | undefined)[] {
    return sites.flatMap(({ unit }) => this.#notesOf(unit).replaced.get(field) ?? [undefined]);
  }

  #copies(owned: Owned): Use[] {
    const copy = new RegExp(`^(\\w[\\w.]*\\.)?${owned.field.name}(:| =) `);
    return this.#named(owned, 'passed').filter(
      (use) => isLikely(use, owned) && copy.test(statementAt(use)) && this.#isAbout(use, owned),
    );
  }

  #isAbout(use: Use, owned: Owned): boolean {
    const [{ unit, path }, { field, owner }] = [use, owned];
    const type = owner.named?.name ?? '';
    if (path === field.name) return unit.text.includes(type) && (!type || (literalTypeAt(use) ?? type) === type);
    return mayReach(use, owned) && (this.#notesOf(unit).isField(path, field) ?? isLikely(use, owned));
  }

  #notesOf(unit: Unit): FieldNotes {
    const notes = this.#notes.get(unit) ?? this.machine.read(unit).fields;
    this.#notes.set(unit, notes);
    return notes;
  }

  #named({ field, owner }: Owned, kind: keyof typeof USES): Use[] {
    const folders = this.machine.program.foldersSeeing(owner.scope.unit.file.folder);
    return folders.flatMap((folder) => this.#usesIn(folder, kind).get(field.name) ?? []);
  }

  readonly #usesIn = once((folder: string, kind: keyof typeof USES): Map<string | undefined, Use[]> => {
    const uses = new Map<string | undefined, Use[]>();
    for (const unit of this.machine.program.filesOf(folder).flatMap(({ units }) => units)) {
      if (unit.keyword === 'type' || /^DeepCopy/.test(unit.name)) continue;
      for (const match of unit.text.matchAll(USES[kind])) {
        const path = match.slice(1).join('');
        append(uses, path.split('.').pop(), { unit, at: match.index, end: match.index + match[0].length, path });
      }
    }
    return uses;
  });
}

/** What decides where the types do not tell whose field it is. */
function isLikely({ unit, path }: Use, { owner, holder }: Owned): boolean {
  const isAtHome = unit.file.folder === owner.scope.unit.file.folder;
  const names = [owner.named, holder].flatMap((each) => each?.name.toLowerCase() ?? []);
  const before = path.toLowerCase().split('.').at(-2) ?? '';
  return isAtHome || NAMES_CONFIG.test(path) || (before.length > 2 && names.some((name) => name.endsWith(before)));
}

/** Parsing is slow, so a declaration that shows no sign of the struct is passed over. */
function mayReach(use: Use, owned: Owned): boolean {
  const signs = [owned.owner.named, owned.holder].flatMap((each) => each?.name ?? []);
  const { text } = use.unit;
  return isLikely(use, owned) || (text.length < LONG_FUNCTION_CHARS && signs.some((name) => text.includes(`.${name}`)));
}

/** A test that only refuses a value, or only turns some work on, leaves a zero as it is. */
function mayFill(use: Use, name: string): boolean {
  const code = withoutTexts(statementAt(use));
  const opening = code.search(/\{\s/);
  if (opening < 0) return code.startsWith('case ');
  const arms = code.slice(opening + 1, code.lastIndexOf('}')).trim();
  const hasElse = arms.includes('} else');
  if (!hasElse && !arms.includes(' = ') && GIVES_UP.test(arms.split('\n').pop()?.trim() ?? '')) return false;
  const asksIfSet = /^\)? (!=|>)/.test(use.unit.text.slice(use.at + use.path.length).slice(0, 5));
  return !asksIfSet || new RegExp(`((?<!err :?)=|return) .*\\.${name}\\b`).test(arms.replace(WRAPS, ''));
}
