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
  yaml: parseYaml,
  yml: parseYaml,
  json: parseJson,
};

const NO_BREAK = 'a no-break space stands where a plain one belongs';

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
    const stumbledOn = text.split('\n')[error.line - 1]?.[error.column - 1];
    throw broken(path, error.line, 'TOML', stumbledOn === '\u00a0' ? NO_BREAK : cause);
  }
}

async function parseYaml(text: string, path: string): Promise<unknown> {
  const { parseAllDocuments, visit } = await import('../base/yaml.js');
  // The library's messages and warnings quote the file, so only its codes are used.
  const [document, second] = parseAllDocuments(text, { merge: true, logLevel: 'error', stringKeys: true }).filter(
    ({ contents, errors }) => errors.length > 0 || (contents && contents.range[1] > contents.range[0]),
  );
  if (!document) return undefined;
  if (second) {
    throw new UsageError(
      `${path}:${lineAt(text, second.range[0])}: a second YAML document starts here; give one config`,
    );
  }
  const [error] = document.errors;
  if (error) throw broken(path, error.linePos?.[0].line, 'YAML', error.code.toLowerCase().replaceAll('_', ' '));
  visit(document, {
    Scalar(_key, { type, source = '', range }) {
      // YAML would take the line for text, and its key would go unseen.
      if (type === 'PLAIN' && /^(\S+:)?\u00a0/.test(source))
        throw broken(path, lineAt(text, range?.[0]), 'YAML', NO_BREAK);
    },
  });
  try {
    return document.toJS();
  } catch {
    throw broken(path, undefined, 'YAML', 'an alias or a merge key that cannot be resolved');
  }
}

async function parseJson(text: string, path: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    // Node gives an offset for most mistakes, and for the rest an excerpt. A YAML parser can place those.
    const stated = / in JSON at position (\d+)(?: \(line \d+ column \d+\))?$/.exec(String(error))?.[1];
    const offset =
      stated ?? (await import('../base/yaml.js')).parseDocument(text, { schema: 'json' }).errors[0]?.pos[0];
    const line = offset === undefined ? undefined : lineAt(text, Number(offset));
    throw broken(path, line, 'JSON', 'look for a stray comma, a comment, or a missing quote or bracket');
  }
}

function lineAt(text: string, offset = 0): number {
  return text.slice(0, offset).split('\n').length;
}
