import type { Attributes } from './attributes.js';

/** The name in a config file of a field or variant. `rule` is a `rename_all`. */
export function serdeName({ name, serde }: Attributes & { name: string }, rule: string[] | undefined): string {
  return serde.rename?.[0] ?? spelled(name, rule?.[0]);
}

/** A name as a `rename_all` rule of serde or clap spells it. */
export function spelled(name: string, rule = ''): string {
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
  return spellings[rule] ?? name;
}

/** Unlike serde, clap keeps an acronym together: `ToJSONFile` is `to-json-file`. */
export function clapName(variant: string): string {
  return variant.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '-').toLowerCase();
}
