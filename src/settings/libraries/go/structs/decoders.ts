import type { Declaration, Site } from '../../../../code/declaration.js';
import { forget } from '../../../../code/evaluator/members.js';
import { importsOf } from '../../../../code/languages/go/packages.js';
import type { Run } from '../../../../code/run.js';
import type { Field } from '../../../../code/terms.js';
import { type Call, copyOf, type Finding, isSet, propertyOf, textOf, type Value } from '../../../../code/values.js';
import type { Library } from '../../../shapes/library.js';
import type { Use } from './watcher.js';

/** How a library names the fields of the struct that it fills, by the packages that do so. */
const FORMATS = [
  [/^sigs\.k8s\.io\/yaml$|\/ghodss\/yaml$|json[5c]?$/, 'json'],
  [/yaml([./]v\d)?$/, 'yaml'],
  [/toml(\/v\d)?$/i, 'toml'],
  [/\/(viper|mapstructure)(\/v\d)?$/, 'mapstructure'],
  [/\/koanf(\/v\d)?$/, 'koanf'],
  [/\/(hcl|gohcl|hclsimple)$/, 'hcl'],
  [/\/ini(\.v\d)?$/, 'ini'],
  [/\/envconfig$/, 'envconfig'],
  [/\/(env|go-env|go-envconfig|cleanenv)(\/v\d+)?$/, 'env'],
  [/\/kong$/, 'kong'],
  [/\/go-flags$/, 'go-flags'],
] as const;

export type Format = (typeof FORMATS)[number][1];

/** A struct that a file, the environment or the command line is read into. */
export interface Decoding extends Finding {
  call: Call;
  /** Undefined where the library is not known. */
  format?: Format;
  /** The struct as it is just before the call. */
  target: Value;
  /** The text that is given with it, which may be a prefix of the names. */
  prefix?: string;
}

export function isDecoding(finding: Finding): finding is Decoding {
  return 'target' in finding;
}

const DECODES =
  '(?:Must)?(?:(?:Weak|Strict)?(?:Unmarshal|Decode|MapTo)\\w*|Process\\w*|Parse\\w*|NewParser|Read(?:Config|Env)|New|Must)';
const DECODER = new RegExp(`^${DECODES}$`, 'i');
const CALLS_DECODER = new RegExp(`\\.(?!New\\(|Must\\()${DECODES}\\(|kong\\.(New|Must)\\(|DecoderConfig\\{`);

function formatOf(importPath: string | undefined): Format | undefined {
  return importPath ? FORMATS.find(([packages]) => packages.test(importPath))?.[1] : undefined;
}

/** The code that fills in structs: from a file, the environment or the command line, or with defaults. */
export const decoders: Library = {
  name: 'go',
  signs: new RegExp(`mergo\\.Merge\\(|${CALLS_DECODER.source}`),
  picks: (declaration) => declaration.text.includes('mergo.Merge(') || readsConfig(declaration),

  call(call, run) {
    const { name, from, given, named, site, isOwn } = call;
    if (name === 'Merge' && from?.endsWith('/mergo') && given.length === 2) noteMerged(given[1], [], site, run);
    // mapstructure can be told to go by another tag: `DecoderConfig{Result: &cfg, TagName: "json"}`.
    const result = name === 'DecoderConfig' ? named.get('Result') : undefined;
    if (isOwn || !(result || DECODER.test(name))) return undefined;
    const format = formatOf(textOf(named.get('TagName')) ?? from);
    if (!format && (from || !/^(unmarshal|decode)/i.test(name))) return undefined;
    const target = result ?? given.findLast(({ type }) => type?.kind === 'struct') ?? given.at(-1);
    const options = given.find((each) => each !== target && each.kind === 'record');
    const prefix = textOf(options ? propertyOf(options, 'Prefix') : given.find((each) => each !== target));
    if (!target || (target.type?.kind !== 'struct' && /^(New|Parse|Must)/.test(name))) return undefined;
    const inputs = format && target.type?.kind !== 'struct' && readsConfig(site.declaration) ? [target] : [];
    run.note<Decoding>({ names: [], inputs, site, call, format, target: copyOf(target.initial ?? target), prefix });
    forget(target, run, 'all');
    return undefined;
  },
};

/** mergo gives each empty field the value that the other struct has there. */
function noteMerged(source: Value | undefined, above: Field[], site: Site, run: Run): void {
  if (source?.kind !== 'record' || source.type?.kind !== 'struct' || source.isOpen) return;
  for (const field of source.type.fields) {
    const value = source.fields.get(field.name);
    if (value?.kind === 'record' && value.type?.kind === 'struct') noteMerged(value, [...above, field], site, run);
    else if (isSet(value))
      run.note<Use>({ does: 'fills', origin: [...above, field], value, site, names: [], inputs: [] });
  }
}

/** Most of what a program decodes is sent to it. A config is named so, comes from a file, or has a library of its own. */
function readsConfig({ file, name, text }: Declaration): boolean {
  const isOutside = (path: string): boolean => file.program.modules.filesOf(path, '', file).length === 0;
  const formats = importsOf(file)
    .flatMap(({ path }) => (isOutside(path) && formatOf(path)) || [])
    .join(' ');
  if (!formats || name.startsWith('Unmarshal')) return false;
  if (/env|kong|go-flags|mapstructure|koanf/.test(formats)) return true;
  const mayBeConfig = /Unmarshal|Decode|MapTo/.test(text) && /conf|cfg|setting|opt|\bany\b|interface ?\{/i.test(text);
  const isFromFile =
    /ReadFile|DecodeFile|os\.Open\(/.test(text) ||
    (/^(load|parse|read)/i.test(name) && /yaml|toml|hcl|ini/.test(formats));
  return mayBeConfig && (isFromFile || /conf|settings/i.test(name));
}
