import { escapeRegExp } from './text-search.js';

/** Takes the two versions' own names out of a text, so that it compares equal where only they differ. */
export function versionMask(names: string[]): (text: string) => string {
  const numbers = names.flatMap((name) => /\d+(?:\.\d+)+\S*$/.exec(name)?.[0] ?? []);
  const longestFirst = [...names, ...numbers].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(
    `(?<![a-zA-Z\\d]|\\d\\.)(?:${longestFirst.map(escapeRegExp).join('|')})(?![a-zA-Z\\d]|\\.\\d)`,
    'g',
  );
  return (text) => text.replace(pattern, '\0');
}
