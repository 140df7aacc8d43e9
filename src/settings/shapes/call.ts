import { once } from '../../base/once.js';
import type { File, Site } from '../../code/declaration.js';
import { plainLiteral } from '../../code/literal.js';
import type { Observer, Run } from '../../code/run.js';
import { pathOf } from '../../code/terms.js';
import {
  type Call,
  isNil,
  isParameter,
  literalOf,
  textOf,
  textsOf,
  truthOf,
  UNKNOWN,
  type Value,
} from '../../code/values.js';
import { flagName, keyBelow } from '../setting.js';
import { isOwnVariable } from '../variables.js';
import { nameOf, typeNamed } from './facts.js';
import { type Library, type Option, optionsOf, type Role, type Row } from './library.js';

// Three shapes are one piece of code: a call that declares a setting, a chain of builders after it, and a lookup.

/** Notes the calls that fit the rows of these libraries. */
export function rowsObserver(libraries: Library[]): Observer {
  const all = libraries.flatMap((library) => (library.rows ?? []).map((row) => ({ library, row })));
  const rowsNamed = once((name: string) => all.filter(({ row }) => row.call?.test(name) ?? true));
  const commanding = all.flatMap(({ library, row }) => (row.declares === 'command' ? library : []));
  const hasCommands = (library: Library, { program }: File): boolean =>
    commanding.some(
      (each) => each === library || (each.guesses === 'program' && each.mention && program.mentions(each.mention)),
    );
  return {
    call(call, run) {
      const [option] = optionsOf(call.receiver);
      const role = option?.row?.chain && Object.hasOwn(option.row.chain, call.name) && option.row.chain[call.name];
      if (option && role) {
        option.said?.set(call.name, call.given[0] ?? UNKNOWN);
        apply(option, role, call.given, run);
        return call.receiver;
      }
      const found = rowsNamed(call.name).find((each) => fits(call, each.row, each.library));
      if (!found) {
        option?.row?.step?.(option, call);
        return undefined;
      }
      const { row, library } = found;
      const options = row
        .each?.(call)
        ?.map((each) => run.note({ ...each, library, row, call, command: option?.command })) ?? [
        declare(call, row, library, run),
      ];
      // Only the callers of a function know which command it is given.
      if (/flag|command|group/.test(row.declares) && hasCommands(library, call.site.declaration.file))
        for (const each of options)
          each.inputs.push(call.receiver, ...(option?.inputs.filter(isParameter).slice(0, 1) ?? []));
      const target = call.term.kind === 'call' ? call.term.given[row.takes?.indexOf('target') ?? -1] : undefined;
      // The variable now stands for the setting, so that code which fills it in gives the default.
      const variable = pathOf(target)?.match(/^\w+$/)?.[0];
      const holder = variable && call.scope.holderOf(variable);
      if (holder && holder.get(variable)?.kind === 'literal')
        run.write(holder, variable, { kind: 'unknown', findings: options });
      return resultOf(call, row, options);
    },
  };
}

export function isUsedIn(file: File, { mention, guesses }: Library): boolean {
  return !mention || (guesses === 'program' ? file.program.mentions(mention) : file.mentions(mention));
}

function fits(call: Call, row: Row, library: Library): boolean {
  const { from, receiver, site } = call;
  if (library.from && (call.isOwn || !(from ? library.from.test(from) : library.guesses && receiver))) return false;
  // What a key holds may be a section, or a text whose methods, such as `equals`, name no key.
  const looksUp = row.call !== undefined || call.term.kind !== 'call';
  const isNested = row.declares !== 'variable' && looksUp && tableOf(call, library) !== undefined;
  if (row.path && !isNested && !row.path.test(writtenPath(call))) return false;
  return (row.accepts?.(call) ?? true) && (Boolean(library.from && from) || isUsedIn(site.declaration.file, library));
}

function writtenPath({ name, path, receiver, term }: Call): string {
  if (term.kind === 'call') return path ?? pathOf(term.callee) ?? name;
  return term.kind === 'member' || term.kind === 'index' ? `${receiver?.path ?? pathOf(term.of)}[]` : name;
}

/** The section that a key is asked of. */
function tableOf({ receiver }: Call, library: Library | undefined): Option | undefined {
  return optionsOf(receiver).find(
    (each) =>
      each.library === library && (each.row?.declares === 'table' || (each.row?.declares === 'key' && each.isRead)),
  );
}

/** A setting of which nothing is said yet. */
export function optionAt(site: Site, row: Row): Option {
  return { names: [], inputs: [], said: new Map(), site, row };
}

/** Notes what a call says, by the roles that the row gives its arguments. */
export function declare(call: Call, row: Row, library: Library, run?: Run): Option {
  const { given, receiver, site } = call;
  const { command } = optionsOf(receiver)[0] ?? {};
  const type = row.type === 'name' ? typeNamed(call.name) : row.type;
  const option: Option = {
    ...optionAt(site, row),
    library,
    call,
    type,
    command,
    isRead: Boolean(row.reads),
    ...row.facts,
  };
  if (row.declares === 'command') Object.assign(option, { command: { site }, parent: command });
  for (const [index, role] of (row.takes ?? []).entries()) {
    const values = role.endsWith('...') ? given.slice(index) : given.slice(index, index + 1);
    if (values.length > 0) apply(option, role.replace('...', '') as Role, values, run);
  }
  applyNamed(option, call.named, run);
  const table = row.declares === 'key' || row.declares === 'table' ? tableOf(call, library) : undefined;
  if (table || row.needsTable) {
    const [above] = table?.names ?? [];
    option.names = above === undefined ? [] : option.names.map((name) => keyBelow(above, name));
    option.inputs.push(table ? table.inputs[0] : receiver);
  }
  return run ? run.note(option) : option;
}

function applyNamed(option: Option, named: Map<string, Value>, run?: Run): void {
  const { keys = {} } = option.row ?? {};
  for (const [key, value] of named) {
    option.said?.set(key, value);
    if (Object.hasOwn(keys, key)) apply(option, keys[key] as Role, [value], run);
  }
  const unknown = named.get('...');
  if (unknown && !option.value) apply(option, 'default', [unknown]);
}

export function apply(option: Option, role: Role, values: Value[], run?: Run): void {
  const [first = UNKNOWN] = values;
  const texts = values.flatMap(textsOf);
  if (role === 'name' || role === 'flags' || role === 'default') option.inputs.push(...values);
  switch (role) {
    case 'name':
      addNames(option, texts, first);
      return;
    case 'flags':
      for (const usage of texts.filter((each) => /^\s*\/?-/.test(each))) {
        const [on = [], off = []] = usage
          .replace(/[<[=].*/, '')
          .split('/')
          .map((side) => side.match(/(?<![\w-])--?[\w?][\w.:-]*/g) ?? []);
        option.names = [...option.names, ...on, ...off].sort(
          (a, b) => Number(b.startsWith('--')) - Number(a.startsWith('--')),
        );
        if (off.length > 0) Object.assign(option, { negated: off, type: 'boolean' });
      }
      return;
    case 'variable':
      option.variables = [...(option.variables ?? []), ...texts.flatMap((each) => each.split(/ *, */))];
      return;
    case 'default':
      option.value = values.length > 1 ? { kind: 'list', items: values } : first;
      return;
    case 'help':
      option.description = textOf(first)?.replace(/\s+/g, ' ').trim() || undefined;
      return;
    case 'type':
      option.type = typeNamed(nameOf(first)) ?? option.type;
      return;
    case 'choices':
      option.choices = choicesOf(values.length > 1 ? { kind: 'list', items: values } : first);
      return;
    case 'deprecated':
      if (truthOf(first) !== false) option.deprecated = option.names;
      return;
    case 'target':
      option.origin = first.origin;
      return;
    case 'options':
      if (first.kind === 'record') applyNamed(option, first.fields, run);
      else if (first.kind === 'unknown' && first.fromCaller) option.inputs.push(first);
      return;
    case 'holds':
      for (const held of values.flatMap((each) => (each.kind === 'list' ? each.items : each)).flatMap(optionsOf))
        hold(option, held, run);
  }
}

function addNames(option: Option, texts: string[], first: Value): void {
  const { names, row, command } = option;
  if (row?.declares === 'command' && command) command.name = commandName(first);
  else if (row?.declares === 'flag') {
    // A short name is no flag where the main one is not known.
    option.isNameless ||= names.length === 0 && texts.length === 0;
    const words = option.isNameless ? [] : texts.flatMap((each) => each.split(/ *, */));
    names.push(...words.filter((word) => /^\w\S*$/.test(word)).map(flagName));
  } else if (row?.declares === 'variable') names.push(...texts.filter(isOwnVariable));
  else {
    option.isNameless ||= texts.length === 0 && textOf(first) === undefined;
    option.names = option.isNameless ? [] : [[...names, ...texts].join('.')];
  }
}

/** The first word of a usage such as `serve <port>`. */
export function commandName(usage: Value | undefined): string | undefined {
  return /^[\w:-]+/.exec(textsOf(usage)[0] ?? '')?.[0];
}

function hold(owner: Option, held: Option, run?: Run): void {
  const { command, site, library } = owner;
  if (!command || held.isRead) return;
  const isOfCommand =
    held.row?.declares === 'command' || optionsOf(held.call?.receiver).some((each) => each.command === held.command);
  if (held.row?.declares === 'flag' && !held.command) held.command = command;
  else if (isOfCommand && held.command && held.command !== command)
    run?.note<Option>({ names: [], inputs: [], site, library, command: held.command, parent: command });
}

/** The plain values of a list whose every item is known. A choice may also be an object that describes its `value`. */
export function choicesOf(value: Value | undefined): string[] | undefined {
  const items = value?.kind === 'list' ? value.items : [];
  const literals = items.map((item) => literalOf(item.kind === 'record' ? item.fields.get('value') : item));
  return literals.length > 0 && literals.every((each) => each !== undefined) ? literals.map(plainLiteral) : undefined;
}

function resultOf(call: Call, { declares, reads }: Row, findings: Option[]): Value {
  const [option] = findings;
  if (declares === 'group' && call.receiver) return { ...call.receiver, call };
  if (!reads || !option) return { kind: 'unknown', from: call.from, call, findings };
  // The system's own variables are set, to something that cannot be known.
  if (declares === 'variable' && option.names.length === 0 && textOf(option.inputs[0])) return UNKNOWN;
  const result = option.value && !isNil(option.value) ? option.value : reads;
  const marked = (value: Value): Value => ({ ...value, findings: [...findings, ...optionsOf(value)] });
  return result.kind === 'list' && result.isTuple ? { ...result, items: result.items.map(marked) } : marked(result);
}
