import { flagName } from '../../../setting.js';
import type { Library } from '../machine/library.js';
import { type Command, type Option, typeByName } from '../machine/option.js';
import type { Run } from '../machine/run.js';
import { itemsOf, textOf, textsOf, UNKNOWN, type Value, zeroOf } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';
import { OTHER_TYPE } from '../source/types.js';

const PACKAGES = /\/(urfave|codegangsta|minio)\/cli(\.v\d|\/v\d)?$/;

/** urfave/cli, whose flags are structs: `&cli.IntFlag{Name: "port", Value: 80}`. */
export const cli: Library = {
  declarations: (files) =>
    declarationsMatching(
      files.filter((file) => file.uses(PACKAGES)),
      /\w\.(\w+Flag|Command)\{/,
    ),

  /** Version 3 names variables in calls, which may be nested: `cli.NewValueSourceChain(cli.EnvVar("A"), …)`. */
  call({ from, name, given }) {
    if (!from || !PACKAGES.test(from) || !/^(EnvVars?|NewValueSourceChain|New\w+Slice)$/.test(name)) return undefined;
    return { kind: 'list', items: given.flatMap((each) => itemsOf(each) ?? each) };
  },

  composite(value, run) {
    const { type, site } = value;
    if (value.kind !== 'struct' || type?.kind !== 'outside' || !PACKAGES.test(type.from) || !site) return;
    const field = (name: string): Value | undefined => value.fields.get(name);
    // Version 1 lists several names in one text.
    const listed = (...names: string[]): string[] =>
      names.flatMap((name) => textsOf(field(name))).flatMap((text) => text.split(/ *, */));
    if (type.name === 'Command') noteCommand(value, run);
    if (!/\wFlag$/.test(type.name)) return;
    const flags = textOf(field('Name')) ? listed('Name', 'Aliases').map(flagName) : [];
    const variables = listed('EnvVar', 'EnvVars', 'Sources');
    const negated = type.name.startsWith('BoolWithInverse')
      ? flags.slice(0, 1).map((each) => each.replace('--', '--no-'))
      : [];
    const option: Option = {
      names: flags.length > 0 ? [...flags, ...negated, ...variables] : [],
      negated,
      value: field('Value') ?? (field('DefaultText') ? UNKNOWN : unset(type.name)),
      origin: field('Destination')?.origin,
      inputs: [field('Name'), field('Value')],
      type: typeByName(type.name.replace(/Flag$/, '')),
      description: textOf(field('Usage')),
      site,
    };
    value.option = option;
    run.seen.options.push(option);
  },
};

function noteCommand(value: Value, run: Run): void {
  const parent = commandOf(value);
  const items = (name: string): Value[] => (value.kind === 'struct' && itemsOf(value.fields.get(name))) || [];
  const children = [...items('Commands'), ...items('Subcommands')].flatMap((each) => commandOf(each) ?? []);
  if (!parent || value.kind !== 'struct') return;
  for (const child of children) run.seen.nestings.push({ parent, child });
  const isInherited = !value.fields.has('Action') || value.fields.has('Commands');
  for (const { option } of items('Flags')) {
    if (option && !option.command) Object.assign(option, { command: parent, isInherited });
  }
}

/** Only the program itself has a version, and its name is no part of a subcommand's. */
function commandOf(value: Value): Command | undefined {
  if (value.kind !== 'struct') return undefined;
  return { name: value.fields.has('Version') ? undefined : textOf(value.fields.get('Name')), site: value.site };
}

function unset(typeName: string): Value {
  if (typeName === 'BoolTFlag') return { kind: 'literal', literal: { kind: 'word', text: 'true' } };
  const kind = typeByName(typeName.replace(/Flag$/, ''));
  if (!kind || kind === 'table') return UNKNOWN;
  return zeroOf(kind === 'list' ? { kind, of: OTHER_TYPE } : { kind });
}
