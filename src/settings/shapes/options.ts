import { append, groupBy } from '../../base/lists.js';
import { citationOf } from '../../code/declaration.js';
import { retirementOf } from '../../code/deprecation.js';
import { switchOf } from '../../code/unset.js';
import { agreed, isImplied, isZero } from '../../code/values.js';
import { eitherDefault, sameDefault } from '../collected.js';
import { mergeSettings } from '../merge.js';
import { type Default, kindOfName, named, type Setting, type Trace } from '../setting.js';
import { defaultOf, statusOf, typeNamed } from './facts.js';
import { type Command, type Context, type Option, optionsOf } from './library.js';

/** A warning that a setting is no longer used is looked for in so many characters after its read. */
const WARNING_CHARS = 300;

/** The settings that these places declare, with all that is said of one name put together. */
export function settingsOf(options: Option[], context: Context): Setting[] {
  const declared = options.filter(({ names, row, opaque }) => names[0] && (row?.declares !== 'table' || opaque));
  const isFlag = ({ names: [name = ''] }: Option): boolean => name.startsWith('-');
  const commandOf = commandsIn(context.options);
  const programOf = context.reader.programs?.(context.options.filter(isFlag));
  const merge = (group: Option[]): Setting[] => {
    const whole = (): Setting[] => [
      settingOf(
        group.filter(({ fills }) => !fills).map((each) => filledIn(each, group)),
        context,
      ),
    ];
    if (!isFlag(group[0] as Option) && !group[0]?.program) return group.every(({ fills }) => fills) ? [] : whole();
    const amendments = group.filter(({ amends, fills }) => amends && !fills);
    const scopeOf = (flag: Option): Pick<Setting, 'program' | 'command'> => ({
      program: flag.program ?? programOf?.(flag),
      command: commandOf(flag),
    });
    const byScope = groupBy(
      group.filter(({ amends }) => !amends).map((flag) => filledIn(flag, group)),
      (flag) => JSON.stringify(scopeOf(flag)),
    );
    const scoped = [...byScope.values()].map((some) => ({
      ...settingOf([...some, ...amendments], context),
      ...scopeOf(some[0] as Option),
    }));
    const [first, ...others] = scoped;
    // A flag that many subcommands share is one setting, unless their defaults differ.
    if (!first || others.length === 0 || !others.every((each) => sameDefault(each.default, first.default)))
      return scoped;
    const program = others.every((each) => each.program === first.program) ? first.program : undefined;
    return whole().map((each) => ({
      ...each,
      program,
      sharedBy: scoped.map(({ program, command }) => ({ program, command })),
    }));
  };
  // A variable that is a flag's default is one with that flag.
  const kinds = [declared.filter(isFlag), declared.filter((each) => !isFlag(each))];
  return mergeSettings(kinds.map((some) => [...groupBy(some, mainName).values()].flatMap(merge)));
}

/** An empty default leaves a flag to the code that fills it in afterwards. */
function filledIn(flag: Option, group: Option[]): Option {
  const isAbout = ({ fills }: Option): boolean => fills?.term !== undefined && fills.term === flag.call?.term;
  const values = isZero(flag.value) ? group.filter(isAbout).flatMap(({ value }) => value ?? []) : [];
  return values.length > 0 ? { ...flag, value: agreed(values) } : flag;
}

function mainName({ names, ignoresCase }: Option): string {
  const { key } = named(names);
  return ignoresCase ? key.toLowerCase() : key;
}

export function settingOf(group: Option[], context: Context): Setting {
  const first = group.find(({ value }) => value) ?? (group[0] as Option);
  const said = <Key extends keyof Option>(key: Key): Option[Key] | undefined => group.find((each) => each[key])?.[key];
  const all = (of: (option: Option) => string[] | undefined): string[] => [
    ...new Set([first, ...group].flatMap((each) => of(each) ?? [])),
  ];
  const own = all(({ names }) => names);
  const type = said('type') ?? (first.wrapper ? typeNamed(first.wrapper) : undefined);
  const negated = all((each) => each.negated);
  return {
    ...named([...own, ...all(({ variables }) => variables), ...all(readFrom)]),
    default: agreedDefault(group, named(own).key, type === 'boolean', context),
    type,
    choices: said('choices'),
    description: said('description'),
    opaque: said('opaque'),
    ignoresCase: said('ignoresCase'),
    required: group.every(({ required }) => required) || undefined,
    keepsDefault: said('keepsDefault'),
    ...statusOf(
      own,
      said('description'),
      all(({ deprecated }) => deprecated),
    ),
    ...(negated.length > 0 && { negated }),
    ...(group.every(retiredAt) && { retired: retiredAt(first) }),
    citation: citationOf(first.site),
  };
}

/** A setting whose default is read from a variable or key is another name for that. */
function readFrom({ value, isRead }: Option): string[] {
  const sources = isRead
    ? []
    : optionsOf(value).filter(({ row }) => row?.declares === 'variable' || row?.declares === 'key');
  return sources.flatMap(({ names }) => names.slice(0, 1));
}

/** A setting may be read only to tell the user that it is gone, in a warning or an error. */
function retiredAt({ isRead, retired, names: [name = ''], site: { declaration, end } }: Option): Setting['retired'] {
  if (retired) return retired;
  const after = isRead ? declaration.text.slice(end, end + WARNING_CHARS) : '';
  const at = after.indexOf(name);
  if (at < 0) return undefined;
  const stops = /\b(raise|throw|panic!?|bail!)[ (][^;"']*["'`][^\n]*$/.test(after.slice(0, at));
  if (stops && retirementOf(after, at, at + name.length)?.says === 'removed') return 'refused';
  const isWarnedOf = /^\W.*(no effect|ignored|no longer|been removed)/.test(after.slice(at + name.length));
  return kindOfName(name) === 'variable' && isWarnedOf ? 'ignored' : undefined;
}

/** A setting is often tested in one place and read in another. Only defaults that are written can disagree. */
function agreedDefault(group: Option[], name: string, isSwitch: boolean, { trace }: Context): Default {
  const hasChoices = group.some((option) => option.hasChoices);
  const all = group.flatMap((option): Default | [] => {
    if (option.default || !option.value) return option.default ?? [];
    if (hasChoices && isImplied(option.value)) return [];
    const given = defaultOf(option.value, name, { trace: trace && (() => trace(option)) });
    if (!option.isRead || given.kind !== 'value') return given.kind === 'none' && option.isRead ? [] : given;
    // Where other reads do without it, a domain that is reserved for examples only fills a gap in one text.
    if (/\bexample\.(com|org|net)\b/.test(given.value) && group.some(({ value }) => !value))
      return { kind: 'unknown', reason: 'only some of its reads fall back on an example', written: given.value };
    const isOn = isSwitch ? switchOf(given.value) : undefined;
    // An empty default mostly just spares the code a test for nothing, so it proves nothing against the docs.
    if (given.value === '') return option.library?.isOpen ? [] : { ...given, implied: true };
    return isOn === undefined ? given : { ...given, value: String(isOn) };
  });
  const written = all.filter((each) => each.kind !== 'value' || !each.implied);
  const [first, ...others] = written.length > 0 && group.some(({ isRead }) => isRead) ? written : all;
  if (first) return others.reduce(eitherDefault, first);
  if (!group.some(({ library }) => library?.isOpen)) return { kind: 'none' };
  const traces = group.map((option): Trace => trace?.(option) ?? { written: name });
  return {
    kind: 'unknown',
    reason: 'no default stands where it is read',
    written: [...new Set(traces.map((each) => each.written))].sort().join(),
    ...(trace && { pieces: traces.flatMap(({ pieces = [] }) => pieces) }),
  };
}

/** Names each subcommand as a user types it, with those above it: `config check`. The whole program has no name. */
export function commandsIn(options: Option[]): (option: Option) => string | undefined {
  // One function may make several commands, each with the name that it is given.
  const idOf = ({ name, site }: Command): string =>
    `${site?.declaration.file.path} ${site?.declaration.start} ${site?.start} ${name}`;
  const parents = new Map<string, Command[]>();
  const withChildren = new Set<string>();
  const libraries = new Map<string, Option['library']>();
  for (const { command, parent, library, row } of options) {
    if (command && row?.declares === 'command') libraries.set(idOf(command), library);
    if (!command || !parent) continue;
    append(parents, idOf(command), parent);
    withChildren.add(idOf(parent));
    libraries.set(idOf(parent), library);
  }
  const wordsOf = (command: Command, below: Set<string>, library?: Option['library']): string[] => {
    const id = idOf(command);
    const [parent, ...others] = parents.get(id) ?? [];
    if (!parent && (libraries.get(id) ?? library)?.isProgram?.(command, withChildren.has(id))) return [];
    const isCertain = parent && !below.has(id) && others.every((other) => idOf(other) === idOf(parent));
    return [isCertain ? wordsOf(parent, below.add(id)) : [], command.name ?? []].flat();
  };
  return ({ command, isInherited, library }) => {
    if (!command || (isInherited && !parents.has(idOf(command)))) return undefined;
    return wordsOf(command, new Set(), library).join(' ') || undefined;
  };
}
