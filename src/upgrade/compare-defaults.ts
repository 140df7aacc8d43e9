import type { Default } from '../settings/setting.js';

/** What the source and the docs' reference give as one setting's default at one version, where they list it. */
export interface Defaults {
  version: string;
  source?: Default;
  reference?: Default;
}

export type DefaultsCompared = { before: string | null; after: string | null } | { reason: string };

/** The value; null where there is none; undefined where that is not known. */
function plain(given: Default | undefined): string | null | undefined {
  if (given?.kind === 'value') return given.value;
  return given?.kind === 'none' ? null : undefined;
}

/** The default to show. The source outranks the docs. */
export function shownDefault({ source, reference }: Defaults): string | null {
  const own = plain(source);
  return own === undefined ? (plain(reference) ?? null) : own;
}

/** Compares like with like, since docs and source often spell one value in two ways. */
export function compareDefaults(from: Defaults, to: Defaults): DefaultsCompared {
  const [before, after] = [plain(from.source), plain(to.source)];
  if (before !== undefined && after !== undefined) return { before, after };

  // An empty cell in the docs does not show that there is no default.
  const unstated = [from, to].filter(({ reference }) => reference?.kind !== 'value');
  const [stated, restated] = [plain(from.reference) ?? null, plain(to.reference) ?? null];
  const docsAreRight = (before === undefined || before === stated) && (after === undefined || after === restated);
  if (docsAreRight && unstated.length === 0) return { before: stated, after: restated };

  const [old, now] = [shownDefault(from), shownDefault(to)];
  const [unknown] = [from, to].flatMap(({ version, source, reference }) => {
    const given = source ?? reference;
    return given?.kind === 'unknown' ? `default unknown at ${version}: ${given.reason}` : [];
  });
  if (old === now && (old !== null || !unknown)) return { before: old, after: now };
  return { reason: unknown ?? `default not stated at ${(unstated[0] ?? to).version}` };
}
