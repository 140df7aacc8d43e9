import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import type { Attributes } from './rust/attributes.js';
import { byProgram } from './rust/by-program.js';
import { flagOf } from './rust/clap-flag.js';
import { Defaults, valueTypeOf } from './rust/defaults.js';
import type { Shape, TypeItem, TypeName } from './rust/items.js';
import { withProgram } from './rust/load.js';
import { clapName, spelled } from './rust/names.js';
import type { Located, Program } from './rust/program.js';

const PARSERS = /^(Parser|StructOpt|Clap)$/;
/** Flattened structs that hold one another can spell more flags than any program has. */
const MAX_FLAGS = 20_000;

/** The flags of the structs and enums that derive clap's or structopt's parser. */
export async function read(project: Project): Promise<Setting[]> {
  const seeds = await project.containing(
    ['Parser', 'StructOpt', 'Clap'],
    await project.containing(['clap', 'structopt']),
  );
  const paths = new Set(seeds.map(({ path }) => path));
  return withProgram(project, seeds, (program) => {
    const parsers = program
      .types()
      .filter(({ path, derives }) => paths.has(path) && derives.some((name) => PARSERS.test(name)));
    const inner = new Set<TypeItem>();
    const walks = parsers.map((item) => ({ item, path: item.path, settings: new Walk(program, inner).from(item) }));
    return byProgram(walks.filter(({ item }) => !inner.has(item)));
  });
}

function textIn({ clap }: Attributes, name: string): string | undefined {
  const [given] = clap?.[name] ?? [];
  return given?.kind === 'text' ? given.text : undefined;
}

class Walk {
  readonly #flags: Setting[] = [];
  readonly #defaults: Defaults;
  #steps = 0;

  /** `inner` gathers the types that are parts of another parser. */
  constructor(
    private readonly program: Program,
    private readonly inner: Set<TypeItem>,
  ) {
    this.#defaults = new Defaults(program);
  }

  from(item: Located<TypeItem>, command: string[] = [], around: TypeItem[] = []): Setting[] {
    const inside = [...around, item];
    this.#shape(item, item, command, inside);
    for (const variant of item.variants) {
      const name = textIn(variant, 'name') ?? clapName(variant.name);
      this.#shape(variant, item, variant.clap?.flatten ? command : [...command, name], inside);
    }
    return this.#flags;
  }

  #shape({ inner, fields = [] }: Shape, item: Located<TypeItem>, command: string[], around: TypeItem[]): void {
    if (inner) this.#part(inner, item, command, around);
    for (const field of fields) {
      const { clap: given = {}, doc, line, quote } = field;
      if (given.flatten || given.subcommand) this.#part(field.type, item, command, around);
      if (given.flatten || given.subcommand || given.skip) continue;
      const type = this.program.type(field.type, item);
      const name =
        textIn(field, 'name') ?? textIn(field, 'id') ?? spelled(field.name, textIn(item, 'rename_all') ?? 'kebab-case');
      const isSwitch =
        type.kind === 'scalar' && type.zero === 'false' && !JSON.stringify(given.action ?? '').includes('SetFalse');
      const flag = flagOf({ given, name, type, isSwitch, doc, line, quote }, item, this.#defaults);
      if (flag) this.#flags.push({ type: valueTypeOf(type), ...flag, command: command.join(' ') || undefined });
    }
  }

  #part(name: TypeName, scope: Located<TypeItem>, command: string[], around: TypeItem[]): void {
    const held = this.program.type(name, scope);
    const type = held.kind === 'option' ? held.of : held;
    if (type.kind !== 'declared' || around.includes(type.item) || this.#steps++ > MAX_FLAGS) return;
    this.inner.add(type.item);
    this.from(type.item, command, around);
  }
}
