/** The keys of a TOML, YAML or JSON config. One that cannot be parsed has none, so that the defaults apply. */
export async function configData(text: string, path: string): Promise<Record<string, unknown>> {
  const parse = path.endsWith('.toml') ? (await import('smol-toml')).parse : await yamlParser();
  try {
    return tableOf(parse(text));
  } catch {
    return {};
  }
}

/** A document is read as far as it can be, since MkDocs configs hold tags that only Python knows. */
async function yamlParser(): Promise<(text: string) => unknown> {
  const { parseDocument } = await import('../../../base/yaml.js');
  return (text) => parseDocument(text, { uniqueKeys: false, logLevel: 'silent' }).toJS();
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
