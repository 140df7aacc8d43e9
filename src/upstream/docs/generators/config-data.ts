import { documentsIn } from '../../../formats/data/formats.js';

/** The keys of a TOML, YAML or JSON config. One that cannot be parsed has none, so that the defaults apply. */
export async function configData(text: string, path: string): Promise<Record<string, unknown>> {
  return tableOf((await documentsIn(path, text))[0]?.data);
}

export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' ? { ...value } : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** The string literals in a piece of JavaScript or Python. */
export function literalsIn(code = ''): string[] {
  return [...code.matchAll(/(['"`])([^'"`\n]*)\1/g)].map(([, , text = '']) => text);
}
