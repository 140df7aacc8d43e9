import { append } from '../../base/lists.js';
import { remembered } from '../../base/once.js';
import type { Declaration, File } from '../declaration.js';
import { Run } from '../run.js';
import { Scope } from '../scope.js';
import { EVERYTHING, type Field, type Statement } from '../terms.js';
import type { StructType, Type } from '../types.js';
import { agreed, copyOf, isUnknown, UNKNOWN, unknownOf, type Value } from '../values.js';
import type { Evaluator } from './evaluator.js';

/** A statement at the top of a file that gives a name its value. A function is not parsed for this. */
interface Binder {
  declaration: Declaration;
  position: number;
  statement?: Statement;
  /** It is null while it is being worked out, so that a definition which leads back to itself has no value. */
  value?: Value | null;
}

const ITSELF = ['this', 'self', 'cls', 'Self'];

/** What the names at the top of files and classes stand for. Each is worked out when it is first asked for. */
export class Globals {
  readonly #binders = new Map<File, Map<string, Binder[]>>();
  readonly #named = new Map<File, Map<string, Value>>();
  readonly #packages = new WeakMap<File[], Map<string, File[]>>();
  readonly #fields = new Map<Field, Value>();
  readonly #opening = new Set<File>();
  /** How many definitions are being worked out. What is seen meanwhile may lack those, and so is not remembered. */
  #depth = 0;

  constructor(private readonly evaluator: Evaluator) {}

  /** What a name that is no local variable means in a scope. One that is declared nowhere is a path. */
  named(name: string, scope: Scope, isType = false): Value {
    const { declaration, owner, position } = scope;
    const { file } = declaration;
    const { modules, language } = this.evaluator.program;
    if (owner && ITSELF.includes(name)) return { kind: 'type', of: owner };
    const seesMembers = owner && (language.seesMembers || (!isType && scope.root === owner.scope.root));
    for (const { type } of seesMembers ? this.#seenFrom(owner) : []) {
      const field = this.evaluator.types.field(type, name);
      const value = field?.value && type.kind === 'struct' && this.ofField(field, type);
      if (value && value !== UNKNOWN) return value;
    }
    const earlier = position !== undefined && language.runsInOrder && this.#inFiles([file], name, position);
    if (earlier) return earlier;
    const known = remembered(this.#named, file, () => new Map<string, Value>());
    const cached = known.get(name);
    if (cached) return cached;
    const from = modules.imported?.(file, name);
    const found = from ? undefined : (this.#inFiles(this.#around(file, name), name) ?? this.#starred([file], name));
    const value = found ?? { kind: 'unknown', from, path: from ?? name, importer: file };
    if (found || this.#depth === 0) known.set(name, value);
    return value;
  }

  /** What a module has by a name. It is undefined if that is not in the program. */
  exported(from: string, name: string, importer: File): Value | undefined {
    return this.#exported(this.evaluator.program.modules.filesOf(from, name, importer), name);
  }

  /** What is declared beside a type as `Type.name`. */
  member({ named }: Type, name: string): Value | undefined {
    const full = `${named?.name}.${name}`;
    return named && this.#inFiles(this.#around(named.declaration.file, full), full);
  }

  /** The value that a class gives a member. */
  ofField(field: Field, owner: StructType): Value {
    if (!this.#fields.has(field) && field.value) {
      this.#fields.set(field, UNKNOWN);
      const value = this.evaluator.valueOf(field.value, owner.scope);
      this.#fields.set(field, value.kind === 'function' ? { ...value, name: field.name } : value);
    }
    return this.#fields.get(field) ?? UNKNOWN;
  }

  /** Whether some method assigns to a member. */
  isChanged(field: Field, { scope: { declaration }, named }: StructType): boolean {
    const { program } = this.evaluator;
    const { file, start } = declaration;
    const isInside = (offset: number): boolean =>
      !named || (offset > start + named.start && offset < start + named.end);
    const owners = [...ITSELF, named?.name ?? ''].flatMap((each) => program.writesTo(file, each));
    const bare = program.language.seesMembers ? program.writesTo(file, field.name) : [];
    return [...owners.filter((each) => each.field === field.name), ...bare].some(
      ({ offset }) => isInside(offset) && (offset < start + field.start || offset > start + field.end),
    );
  }

  /** A class with those that it extends, and then the same for each class around it. */
  #seenFrom(owner: StructType): { type: Type }[] {
    const outer = this.evaluator.program.language.seesMembers ? owner.scope.outer?.owner : undefined;
    return [...this.evaluator.types.lineage(owner), ...(outer ? this.#seenFrom(outer) : [])];
  }

  #around(file: File, name: string): File[] {
    const others = this.evaluator.program.modules.filesOf('', name, file);
    return others.includes(file) || this.#bindersOf(file, name).length === 0 ? others : [file];
  }

  #exported(files: File[], name: string): Value | undefined {
    const { wholeModule } = this.evaluator.program.language;
    const whole = wholeModule && this.#inFiles(files, wholeModule);
    const part = whole && whole.kind === 'record' ? whole.fields.get(name) : undefined;
    const own = part ?? this.#inFiles(files, name) ?? (name === wholeModule ? undefined : this.#starred(files, name));
    return own ?? (whole && name === 'default' ? whole : undefined);
  }

  #starred(files: File[], name: string): Value | undefined {
    for (const file of files.filter((each) => !this.#opening.has(each))) {
      for (const { term } of file.declaring(EVERYTHING).flatMap((each) => each.bindings().get(EVERYTHING) ?? [])) {
        if (term?.kind !== 'import' || term.name) continue;
        this.#opening.add(file);
        const found = this.exported(term.from, name, file);
        this.#opening.delete(file);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** With `before`, it is the value that the name has at that position. */
  #inFiles(files: File[], name: string, before = Number.POSITIVE_INFINITY): Value | undefined {
    const all = this.#declaring(files, name).flatMap((file) => this.#bindersOf(file, name));
    if (!this.evaluator.program.language.runsInOrder) {
      const values = all.flatMap((binder) => this.#bound(binder, name, files, all) ?? []);
      return values.length > 0 ? agreed(values) : undefined;
    }
    let value: Value | undefined;
    for (const binder of all) {
      if (binder.position < before) value = this.#bound(binder, name, files, all, value) ?? value;
    }
    return value;
  }

  /** A large package is asked for many names, each of which few of its files have. */
  #declaring(files: File[], name: string): File[] {
    if (files.length < 10) return files;
    const byName = remembered(this.#packages, files, () => {
      const found = new Map<string, File[]>();
      for (const file of files)
        for (const each of new Set(file.declarations.flatMap(({ names }) => names))) append(found, each, file);
      return found;
    });
    return byName.get(name) ?? [];
  }

  #bindersOf(file: File, name: string): Binder[] {
    if (file.declaring(name).length === 0) return [];
    const known = remembered(this.#binders, file, () => new Map<string, Binder[]>());
    return remembered(known, name, () =>
      file.declaring(name).flatMap((declaration): Binder[] => {
        const { start, keyword } = declaration;
        if (keyword === 'function') return [{ declaration, position: start }];
        const indexes = new Set((declaration.bindings().get(name) ?? []).map(({ index }) => index));
        return [...indexes].map((at) => ({
          declaration,
          position: start + at,
          statement: declaration.statements()[at],
        }));
      }),
    );
  }

  #bound(binder: Binder, name: string, files: File[], all: Binder[], earlier?: Value): Value | undefined {
    if (binder.value !== undefined) return binder.value ?? undefined;
    const { declaration, position, statement } = binder;
    const scope = new Scope(declaration, position);
    if (!statement) {
      binder.value = { kind: 'function', name: name.split('.').pop() ?? '', scope };
      return binder.value;
    }
    if (earlier) scope.variables.set(name, copyOf(earlier));
    binder.value = null;
    this.#depth++;
    try {
      this.evaluator.execute([statement], scope, new Run(this.evaluator));
    } finally {
      this.#depth--;
      binder.value = UNKNOWN;
    }
    // A statement may only change a member of something outside, as `process.env.A = 1` does.
    const value = scope.variables.get(name);
    binder.value = null;
    if (!value) return undefined;
    const isData = statement.kind !== 'type' && value.kind !== 'function' && (value.kind !== 'unknown' || !value.from);
    binder.value = isData ? this.#trusted(value, name, statement, files, all) : value;
    return binder.value;
  }

  /** What some function assigns to has no one value. */
  #trusted(value: Value, name: string, statement: Statement, files: File[], all: Binder[]): Value {
    const { program, options } = this.evaluator;
    const isConstant = statement.kind === 'assign' && statement.declares === 'constant';
    if (options.distrusts?.(name, value, isConstant, this.evaluator))
      return { ...unknownOf(value.type), site: value.site };
    if (isConstant && value.kind !== 'record') return value;
    const isBinding = (file: File, offset: number): boolean =>
      all.some(({ declaration, statement: own }) => {
        const { start = 0, end = declaration.text.length } = own && 'start' in own ? own : {};
        return declaration.file === file && offset >= declaration.start + start && offset <= declaration.start + end;
      });
    const changed = files.flatMap((file) =>
      program.writesTo(file, name).flatMap(({ field, offset }) => (isBinding(file, offset) ? [] : field)),
    );
    const isUnset = statement.kind === 'assign' && statement.values.length === 0;
    if (isUnset || (!isConstant && changed.includes(''))) {
      return { ...unknownOf(value.type), from: value.from, initial: isUnset ? undefined : value } as Value;
    }
    if (value.kind !== 'record' || changed.length === 0 || isUnknown(value)) return value;
    const fields = new Map(value.fields);
    for (const field of new Set(changed)) fields.set(field, { kind: 'unknown', initial: value.fields.get(field) });
    return { ...value, fields };
  }
}
