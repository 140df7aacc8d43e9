import type { Setting } from '../../settings/setting.js';
import type { Evidence } from '../../watch/evidence.js';

/** Ways to read a setting's default from its row in the reference. */
export function inReference({ key, spelled = key, citation }: Setting): Evidence[] {
  const anchor = citation.url?.split('#')[1];
  const place = { page: citation.path, ...(anchor && { section: anchor }) };
  const rows = [spelled.split('.').at(-1) ?? spelled, spelled, citation.quote.split(' | ')[0] ?? spelled];
  return rows.flatMap((row) => ['Default', 'Default value'].map((column) => ({ ...place, row, column })));
}

/** Ways to read a setting's default from the source, the last of which only notices that its line is still there. */
export function inSource({ key, default: given, citation: declared }: Setting): Evidence[] {
  const { path: file, quote } = (given.kind === 'value' && given.citation) || declared;
  const leaf = key.split('.').at(-1) ?? key;
  const symbol = /\b(?:fn|const|static) (\w+)/.exec(quote)?.[1];
  return [
    // A function such as `default_true` serves many settings, so it says nothing of this one.
    ...(symbol?.toLowerCase().includes(leaf) ? [{ file, symbol: [symbol] }] : []),
    { file, key: `${key.replace(/[^.]+/g, 'properties.$&')}.default` },
    { setting: key },
    ...(quote.includes(`${leaf}:`) ? [{ file, match: String.raw`\b${leaf}: (true|false|[\d_.]+|"[^"]*")` }] : []),
    { file, contains: quote.replace(/…$/, ''), refutes: true },
  ];
}
