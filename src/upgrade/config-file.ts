import { extname } from 'node:path';
import { UsageError } from '../base/errors.js';
import { readUserFile } from '../base/user-file.js';

/** A user's config. Only its keys are ever looked at, and no part of it is shown, since it holds secrets. */
export interface ConfigFile {
  root: object;
  /** Whether a key such as `"a.b"` may stand for `b` inside `a`. In TOML, the quotes say that it does not. */
  dotted: boolean;
}

const PARSERS: Record<string, (text: string, path: string) => Promise<unknown>> = {
  toml: parseToml,
  yaml: (text, path) => parseYaml(text, path, 'YAML'),
  yml: (text, path) => parseYaml(text, path, 'YAML'),
  json: parseJson,
};

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const text = await readUserFile(path);
  // A sample or a backup is named like `config.toml.example`.
  const format = [extname(path), extname(path.replace(/\.\w+$/, ''))]
    .map((ending) => ending.slice(1).toLowerCase())
    .find((ending) => Object.hasOwn(PARSERS, ending));
  const parse = format && PARSERS[format];
  if (!parse) throw new UsageError(`${path}: cannot tell the format; the name must end in .toml, .yaml, .yml or .json`);
  const root = (await parse(text, path)) ?? {};
  if (typeof root !== 'object' || Array.isArray(root)) {
    throw new UsageError(`${path}: this is not a table of settings; the file must hold keys with their values`);
  }
  return { root, dotted: format !== 'toml' };
}

function broken(path: string, line: number | undefined, format: string, cause: string): UsageError {
  const where = line ? `${path}:${line}` : path;
  return new UsageError(`${where}: this is not valid ${format} (${cause}); correct the file and run again`);
}

async function parseToml(text: string, path: string): Promise<unknown> {
  const { parse, TomlError } = await import('smol-toml');
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the library's message quotes the file.
    const cause = /^Invalid TOML document: ([a-z][a-z -]*)/.exec(error.message)?.[1] ?? 'invalid value';
    throw broken(path, error.line, 'TOML', cause);
  }
}

async function parseYaml(text: string, path: string, format: string): Promise<unknown> {
  const { parseDocument } = await import('yaml');
  // The library's messages and warnings quote the file, so only its codes are used.
  const document = parseDocument(text, { merge: true, logLevel: 'error', stringKeys: true });
  const [error] = document.errors;
  if (error) throw broken(path, error.linePos?.[0].line, format, error.code.toLowerCase().replaceAll('_', ' '));
  try {
    return document.toJS();
  } catch {
    throw broken(path, undefined, format, 'an alias or a merge key that cannot be resolved');
  }
}

async function parseJson(text: string, path: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    // Node gives an offset for most mistakes. For the others it gives an excerpt, and the YAML parser may find the line.
    const offset = / in JSON at position (\d+)(?: \(line \d+ column \d+\))?$/.exec(String(error))?.[1];
    if (!offset) await parseYaml(text, path, 'JSON');
    const line = offset ? text.slice(0, Number(offset)).split('\n').length : undefined;
    throw broken(path, line, 'JSON', 'look for a stray comma, a comment, or a missing quote or bracket');
  }
}
