import type { Library } from '../machine/library.js';
import { forget } from '../machine/members.js';
import type { Format } from '../machine/option.js';
import { copyOf, textOf, UNKNOWN } from '../machine/values.js';
import { type Declaration, declarationsMatching } from '../source/declaration.js';

const FORMATS: [packages: RegExp, format: Format][] = [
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
];

const DECODES =
  '(?:Must)?(?:(?:Weak|Strict)?(?:Unmarshal|Decode|MapTo)\\w*|Process\\w*|Parse\\w*|NewParser|Read(?:Config|Env)|New|Must)';
const DECODER = new RegExp(`^${DECODES}$`, 'i');
const CALLS_DECODER = new RegExp(`\\.(?!New\\(|Must\\()${DECODES}\\(|kong\\.(New|Must)\\(|DecoderConfig\\{`);

function formatOf(importPath: string | undefined): Format | undefined {
  return FORMATS.find(([packages]) => packages.test(importPath ?? ''))?.[1];
}

/** Calls that read a file, the environment or the command line into a struct. */
export const decoders: Library = {
  declarations(files) {
    const users = files.filter(({ imports }) => imports.some(({ path }) => formatOf(path)));
    const namesItsOwn = ({ file }: Declaration): boolean =>
      file.imports.some(({ path }) => /^(env|kong|go-flags|mapstructure|koanf)/.test(formatOf(path) ?? ''));
    return declarationsMatching(users, CALLS_DECODER).filter(
      (declaration) =>
        !declaration.name.startsWith('Unmarshal') && (namesItsOwn(declaration) || readsFile(declaration)),
    );
  },

  call({ name, from, given, site }, run) {
    const format = formatOf(from);
    if (!DECODER.test(name) || !(format || (!from && /^(unmarshal|decode)/i.test(name)))) return undefined;
    const target = given.findLast(({ type }) => type?.kind === 'struct') ?? given.at(-1);
    const options = given.find((each) => each !== target && each.kind === 'struct');
    const prefix = options?.kind === 'struct' ? options.fields.get('Prefix') : given.find((each) => each !== target);
    if (!target || (target.type?.kind !== 'struct' && /^(New|Parse|Must)/.test(name))) return undefined;
    run.seen.decodings.push({ format, from, name, target: copyOf(target), prefix: textOf(prefix), site });
    forget(target, run, 'all');
    return UNKNOWN;
  },

  /** mapstructure can be told to go by another tag: `DecoderConfig{Result: &cfg, TagName: "json"}`. */
  composite(value, run) {
    const { type, site } = value;
    if (value.kind !== 'struct' || type?.kind !== 'outside' || type.name !== 'DecoderConfig' || !site) return;
    const target = value.fields.get('Result');
    const format = formatOf(textOf(value.fields.get('TagName')) ?? type.from);
    if (target) run.seen.decodings.push({ format, name: type.name, target: copyOf(target), site });
  },
};

/** Most of what a program decodes is sent to it. A config is named so, or comes from a file. */
function readsFile(declaration: Declaration): boolean {
  const isYaml = declaration.file.imports.some(({ path }) => /ya?ml|toml|hcl|ini/.test(path));
  return (
    /conf|settings/i.test(declaration.name) ||
    /ReadFile|DecodeFile|os\.Open\(/.test(declaration.text) ||
    (isYaml && /^(load|parse|read)/i.test(declaration.name))
  );
}
