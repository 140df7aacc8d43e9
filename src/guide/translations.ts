import { once } from '../base/once.js';
import type { Fact } from './facts.js';
import type { Guide } from './parse.js';

/** A translation that rests on other facts than its sibling. */
export interface Divergence {
  file: string;
  sibling: string;
  /** What only the sibling states. */
  missing: string[];
  /** What only this file states. */
  extra: string[];
}

const languageNames = once(() => new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }));

/** `es`, `zh-CN`, `pt_BR` or `zh-Hans`, but not `js`. Nor `ts` or `sh`, which far more often mean TypeScript and shell. */
function isLanguage(word: string): boolean {
  const code = /^(?!ts$|sh$)([a-z]{2})(?:[-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl)){0,2}$/i.exec(word)?.[1];
  return code !== undefined && languageNames().of(code) !== undefined;
}

/** What a guide has in common with its translations, and its language if its path names one. */
export function familyOf(file: string): { family: string; language?: string } {
  const [, stem, suffix = '', extension] = /^(.*[^/])\.([\w-]+)(\.\w+)$/.exec(file) ?? [];
  if (isLanguage(suffix)) return { family: `${stem}${extension}`, language: suffix };
  const steps = file.split('/');
  const folder = steps.slice(0, -1).findLastIndex(isLanguage);
  return folder < 0 ? { family: file } : { family: steps.toSpliced(folder, 1).join('/'), language: steps[folder] };
}

/** Compares each translation with its original: the one that names no language, else the English, else the first. */
export function divergences(guides: Guide[]): Divergence[] {
  const rank = ({ file }: Guide): number => {
    const { language } = familyOf(file);
    return language === undefined ? 0 : /^en/i.test(language) ? 1 : 2;
  };
  const originals = new Map<string, Guide>();
  return guides
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((guide) => {
      const { family } = familyOf(guide.file);
      const original = originals.get(family) ?? guide;
      originals.set(family, original);
      const [ours, theirs] = [statements(guide), statements(original)];
      const missing = [...theirs].filter((each) => !ours.has(each));
      const extra = [...ours].filter((each) => !theirs.has(each));
      return missing.length + extra.length > 0 ? [{ file: guide.file, sibling: original.file, missing, extra }] : [];
    });
}

function statements({ bindings }: Guide): Set<string> {
  const name = (fact: Fact): string =>
    'id' in fact ? `${fact.id}${fact.role === 'release' ? '' : `@${fact.role}`}` : `#${fact.number}`;
  return new Set(bindings.flatMap(({ facts }) => facts.map((fact) => `${name(fact)} = ${fact.stated}`)));
}
