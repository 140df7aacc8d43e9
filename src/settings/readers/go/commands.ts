import { append } from '../../../base/append.js';
import type { Command, Option, Seen } from './machine/option.js';
import type { Program } from './source/program.js';

/** Names each subcommand as a user types it, with those above it: `config check`. */
export class Commands {
  readonly #parents = new Map<string, Command[]>();
  readonly #withChildren = new Set<string>();

  constructor(
    nestings: Seen['nestings'],
    private readonly program: Program,
  ) {
    for (const { parent, child } of nestings) {
      append(this.#parents, idOf(child), parent);
      this.#withChildren.add(idOf(parent));
    }
  }

  /** Undefined for a flag of the whole program. */
  of({ command, isInherited }: Option): string | undefined {
    if (!command || (isInherited && !this.#parents.has(idOf(command)))) return undefined;
    return this.#wordsOf(command, new Set()).join(' ') || undefined;
  }

  #wordsOf(command: Command, below: Set<string>): string[] {
    const id = idOf(command);
    const [parent, ...others] = this.#parents.get(id) ?? [];
    if (!parent && this.#isProgram(command)) return [];
    const isCertain = parent && !below.has(id) && others.every((other) => idOf(other) === idOf(parent));
    return [isCertain ? this.#wordsOf(parent, below.add(id)) : [], command.name ?? []].flat();
  }

  /** The command at the top bears the program's name or, by custom, is called the root. */
  #isProgram(command: Command): boolean {
    const isRoot = command.site?.declaration.names.some((name) => /root|^main$/i.test(name)) ?? false;
    return this.program.isProgramName(command.name ?? '') || (isRoot && this.#withChildren.has(idOf(command)));
  }
}

/** One function may make several commands, each with the name that it is given. */
function idOf({ name, site }: Command): string {
  return `${site?.declaration.file.path} ${site?.declaration.start} ${site?.at} ${name}`;
}
