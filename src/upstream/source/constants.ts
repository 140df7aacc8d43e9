import type { SgNode } from '@ast-grep/napi';
import { evaluate, type Literal, plainLiteral } from './evaluate.js';
import type { Expression } from './expression.js';
import { type Definition, fieldText, type Language, spanOf } from './language.js';

const ITSELF = /^(Self|self|this|cls)$/;
const SCOPES = /^(statement_block|block|declaration_list)$/;

/** Works out values from the definitions of one file. */
export class Constants {
  readonly #byName = new Map<string, Definition[]>();
  readonly #values = new Map<Definition, Literal | undefined>();

  constructor(
    private readonly language: Language,
    readonly definitions: Definition[],
    private readonly isTest: (offset: number) => boolean,
  ) {
    for (const definition of definitions) {
      const namesakes = this.#byName.get(definition.name) ?? [];
      namesakes.push(definition);
      this.#byName.set(definition.name, namesakes);
    }
  }

  valueOf(definition: Definition): Literal | undefined {
    if (!this.#values.has(definition)) {
      // A definition that leads back to itself finds this, and has no value.
      this.#values.set(definition, undefined);
      this.#values.set(definition, definition.value && this.valueAt(definition.value, definition.owner));
    }
    return this.#values.get(definition);
  }

  valueAt(node: SgNode, owner?: string): Literal | undefined {
    try {
      return evaluate(this.language.expression(node), (expression) => this.#resolve(expression, node, owner));
    } catch (error) {
      // Generated code can nest deeper than the stack.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  #resolve(expression: Expression, place: SgNode, ownerHere: string | undefined): Literal | undefined {
    if (expression.kind !== 'name' && expression.kind !== 'call') return undefined;
    const { name, owner } = expression;
    const named = [...(this.#byName.get(name) ?? []), ...(this.#byName.get(`${owner}.${name}`) ?? [])];
    if (named.length === 0) return undefined;
    const around = place.ancestors();
    const parameters = around.map((outer) => fieldText(outer, 'parameters') ?? fieldText(outer, 'parameter') ?? '');
    if (
      !owner &&
      parameters
        .join()
        .split(/[^\w$]+/)
        .includes(name)
    )
      return undefined;
    const wanted = owner && ITSELF.test(owner) ? ownerHere : owner;
    const values = named
      .filter((each) => (each.isFunction ?? false) === (expression.kind === 'call'))
      .filter((each) => this.isTest(spanOf(place)[0]) || !this.isTest(spanOf(each.node)[0]))
      .filter((each) => (owner ? each.name !== name || (wanted && each.owner === wanted) : isVisible(each, around)))
      .map((each) => this.valueOf(each));
    return new Set(values.map((value) => value && plainLiteral(value))).size === 1 ? values[0] : undefined;
  }
}

function isVisible({ node, owner }: Definition, around: SgNode[]): boolean {
  const scope = node.ancestors().find((outer) => SCOPES.test(String(outer.kind())));
  return scope ? around.some((outer) => outer.id() === scope.id()) : !owner;
}
