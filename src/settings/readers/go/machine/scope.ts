import type { Declaration } from '../source/declaration.js';
import type { Type, TypeScope } from '../source/types.js';
import type { Value } from './values.js';

/** The names that are declared in one block of a function. */
export class Scope implements TypeScope {
  readonly variables = new Map<string, Value>();
  readonly types = new Map<string, Type>();

  constructor(
    readonly declaration: Declaration,
    private readonly outer?: Scope,
  ) {}

  inner(): Scope {
    return new Scope(this.declaration, this);
  }

  /** The variables that this name is among. */
  holderOf(name: string): Map<string, Value> | undefined {
    return this.variables.has(name) ? this.variables : this.outer?.holderOf(name);
  }

  localType(name: string): Type | undefined {
    return this.types.get(name) ?? this.outer?.localType(name);
  }
}
