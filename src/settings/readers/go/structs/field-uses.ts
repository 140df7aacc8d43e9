import { append } from '../../../../base/append.js';
import { once } from '../../../../base/once.js';
import type { Field } from '../../../../formats/code/languages/go/syntax.js';
import type { FieldNotes } from '../machine/field-notes.js';
import type { Machine } from '../machine/machine.js';
import type { Value } from '../machine/values.js';
import { literalTypeAt, statementAt } from '../source/statement.js';
import type { Site, Unit } from '../source/unit.js';
import { isLikely, mayFill, mayReach, mayWriteDefault, type Owned, USES, type Use } from './use.js';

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

  writers(owned: Owned, which: 'constant' | 'any'): Site[] {
    return this.#named(owned, 'written').filter((use) => mayWriteDefault(use, which) && this.#isAbout(use, owned));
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
