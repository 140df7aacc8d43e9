import type { SgNode } from '@ast-grep/napi';
import { partsOf } from '../../../formats/code/language.js';
import { marksTest } from '../../../formats/code/languages/rust.js';

/** What the attributes and doc comments before an item say. */
export interface Attributes {
  /** The arguments of `#[serde(…)]` that bear on reading, each with its strings. */
  serde: Partial<Record<string, string[]>>;
  derives: string[];
  /** `#[default]`, on a variant. */
  isDefault?: boolean;
  doc?: string;
}

const ARGUMENT = /(\w+)\s*(?:=\s*"([^"]*)"|\(((?:"[^"]*"|[^()"])*)\))?/g;

/** The children of a list of items, fields or variants, each with its attributes. Tests are left out. */
export function attributed(list: SgNode | null | undefined): [SgNode, Attributes][] {
  const result: [SgNode, Attributes][] = [];
  let preamble: string[] = [];
  for (const node of list?.namedChildren() ?? []) {
    if (/^attribute_item$|comment$/.test(String(node.kind()))) {
      preamble.push(node.kind() === 'attribute_item' ? `#[${partsOf(node)[0]?.text()}]` : node.text());
      continue;
    }
    if (!preamble.some((each) => each.startsWith('#') && marksTest(each))) result.push([node, attributesOf(preamble)]);
    preamble = [];
  }
  return result;
}

function attributesOf(preamble: string[]): Attributes {
  const written = preamble
    .filter((each) => each.startsWith('#'))
    .map((each) => each.replace(/("[^"]*")|\/\/.*/g, '$1'));
  // `cfg_attr` is taken as met, since a config file is read by a build that has serde.
  const text = written.filter((each) => !/^#\[cfg_attr\(\s*test\b/.test(each)).join('\n');
  const serde: Attributes['serde'] = {};
  for (const [, list = ''] of text.matchAll(/\bserde\s*\(((?:"[^"]*"|\((?:"[^"]*"|[^()"])*\)|[^()"])*)\)/g)) {
    for (const [, name = '', plain, sides] of list.matchAll(ARGUMENT)) {
      const value = plain ?? /\bdeserialize\s*=\s*"([^"]*)"/.exec(sides ?? '')?.[1];
      if (sides === undefined || value !== undefined)
        serde[name] = [...(serde[name] ?? []), ...(value === undefined ? [] : [value])];
    }
  }
  if (/#\[serde_as\s*\(/.test(text)) serde.with ??= [];
  const doc = preamble
    .flatMap((each) => /^\/\/\/(?!\/)(.*)|^\/\*\*(.*)\*\/$/s.exec(each)?.slice(1).join('') ?? [])
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
  return {
    serde,
    derives: [...text.matchAll(/\bderive\s*\(([^)]*)\)/g)].flatMap(([, list]) => list?.match(/\w+(?!\w|::)/g) ?? []),
    ...(written.includes('#[default]') && { isDefault: true }),
    ...(doc && { doc }),
  };
}

/** The name in a config file of a field or variant. `rule` is a `rename_all`. */
export function serdeName({ name, serde }: Attributes & { name: string }, rule: string[] | undefined): string {
  const renamed = serde.rename?.[0];
  if (renamed !== undefined) return renamed;
  const snake = name.replace(/(?<!^)\p{Lu}/gu, '_$&').toLowerCase();
  const pascal = /^\p{Lu}/u.test(name)
    ? name
    : name.replace(/(?:^|_+)(.)/g, (_, letter: string) => letter.toUpperCase());
  const spellings: Record<string, string> = {
    lowercase: name.toLowerCase(),
    UPPERCASE: name.toUpperCase(),
    PascalCase: pascal,
    camelCase: pascal.replace(/^./, (letter) => letter.toLowerCase()),
    snake_case: snake,
    SCREAMING_SNAKE_CASE: snake.toUpperCase(),
    'kebab-case': snake.replaceAll('_', '-'),
    'SCREAMING-KEBAB-CASE': snake.replaceAll('_', '-').toUpperCase(),
  };
  return spellings[rule?.[0] ?? ''] ?? name;
}
