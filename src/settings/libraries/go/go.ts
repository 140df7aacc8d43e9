import { append } from '../../../base/lists.js';
import { go } from '../../../code/languages/go/go.js';
import type { Texts } from '../../../code/program.js';
import { literalOf } from '../../../code/values.js';
import { mergeSettings } from '../../merge.js';
import { type Default, kindOfName, named, namesOf, type Setting } from '../../setting.js';
import { COMPUTED } from '../../shapes/facts.js';
import type { CodeReader, Context, Option } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';
import { cli, cobra, flag, handover, kingpin, openGroups } from './flags.js';
import { environment, gosettings, ini, viper } from './lookups.js';
import { parsers, withLargestParser } from './parsers.js';
import { decoders } from './structs/decoders.js';
import { FieldDefaults } from './structs/defaults.js';
import { structSettings } from './structs/fields.js';
import { rootsOf } from './structs/roots.js';

/** Generators and helpers of tests often stand among the code. */
const NOT_SHIPPED = /^\/\/(go:build| \+build) (ignore|tools|mage|generate|\w*(test|e2e|integration)\w*)$/m;
/** A package in such a folder may be part of the product, but a program there is for its developers. */
const TOOL_FOLDER = /(^|\/)(helpers?|(dev)?tools?|utils?|scripts?|hack|integration|(code|doc)?gen(erat(e|or))?)\//;
const TEST_LIBRARY = /^(import )?\s*(\S+ )?"(testing|.*\/(testify|ginkgo|gomega)\b.*)"$/m;
/** A release is built with other values for these than the source has. */
const SET_BY_LINKER = /^(app|git|build)?(version|commit|revision|sha|tag|date)$/i;

export const goReader: CodeReader = {
  language: go,
  libraries: [viper, cli, cobra, flag, kingpin, handover, ini, environment, gosettings, parsers, decoders],
  maxLineChars: 100_000,
  shipped: (texts): Texts => texts.filter(([path, text]) => isShipped(path, text)),
  follows: (code, areKnown) => areKnown || /^.*\) \*?(cobra|cli)\.Command \{/.test(code),
  distrusts(name, value, isConstant, evaluator) {
    if (!isConstant) return SET_BY_LINKER.test(name);
    // Users type the name that `String` gives a member of an enum. A size has that method too, but is larger.
    const literal = literalOf(value);
    const isSmall = literal?.kind === 'number' && !literal.unit && literal.number < 1000;
    return isSmall && value.type?.kind === 'integer' && evaluator.method(value.type, 'String') !== undefined;
  },
  // By custom, each folder of `cmd` is a program.
  programs(flags) {
    const folderOf = ({ site }: Option): string | undefined => /^cmd\/([^/]+)\//.exec(site.declaration.file.path)?.[1];
    return new Set(flags.flatMap((each) => folderOf(each) ?? [])).size > 1 ? folderOf : () => undefined;
  },
  settings,
};

function isShipped(path: string, text: string): boolean {
  const isTool = TOOL_FOLDER.test(path) && /^package main$/m.test(text);
  return !isTool && !NOT_SHIPPED.test(text) && !(/test/.test(path) && TEST_LIBRARY.test(text));
}

/** Flags, variables and keys are often stored in the fields of structs, so each may have its default from the other. */
function settings(given: Context): Setting[] {
  const defaults = new FieldDefaults(given);
  const options = [...given.options, ...openGroups(given.options)].map((each) => ({
    ...each,
    value: defaults.ofOption(each),
  }));
  const context: Context = { ...given, options, trace: (option) => defaults.traceOf(option) };
  const isViper = ({ library }: Option): boolean => library === viper;
  const keys = viper.settings?.(options.filter(isViper), context) ?? [];
  const declared = mergeSettings([
    keys,
    settingsOf(withLargestParser(options.filter((each) => !isViper(each))), context),
  ]);
  const fields = structSettings(rootsOf(context, defaults.initial), defaults);
  // A key of a file belongs to no subcommand, though its flag may.
  return mergeSettings([withDefaultsOf(declared, fields), declared]).map((each) =>
    kindOfName(each.key) === 'key' ? { ...each, program: undefined, command: undefined } : each,
  );
}

/** A struct that is filled from viper or from flags takes their defaults. viper spells its keys in any case. */
function withDefaultsOf(options: Setting[], fields: Setting[]): Setting[] {
  const byName = new Map<string, Setting[]>();
  for (const option of options) {
    if (option.ignoresCase || option.key.startsWith('-')) append(byName, option.key.toLowerCase(), option);
  }
  return fields.map((field) => {
    const [option, other] =
      namesOf(field)
        .map((name) => byName.get(name.toLowerCase()))
        .find(Boolean) ?? [];
    if (!option || other) return field;
    return { ...field, ...named([...namesOf(field), option.key]), default: decisive(field.default, option) };
  });
}

/** Which default holds where both a field and the flag or key that fills it have one. */
function decisive(own: Default, { default: given, ignoresCase: isViperKey }: Setting): Default {
  if (given.kind === 'none') return own;
  if (own.kind === 'value' && own.implied) return given;
  // An empty default leaves the field to whatever fills it in afterwards.
  const isFilledIn = (own.kind === 'value' && own.value !== '') || (own.kind === 'unknown' && own.reason === COMPUTED);
  if (isFilledIn && given.kind === 'value' && /^0?$/.test(given.value)) return own;
  return own.kind === 'value' && !isViperKey ? own : given;
}
