import { posix } from 'node:path';
import { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { isTable } from '../../formats/data/entries.js';
import { BrokenData } from '../../formats/data/format.js';
import { json } from '../../formats/data/json.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import type { Project } from '../project.js';
import { ANY, type Setting } from '../setting.js';
import { type SchemaFiles, schemaSettings } from './schema-walk.js';

/** Most schemas deeper in a tree describe an API or a file that the program writes. A bundler's plugin has `options.json`. */
const OF_A_CONFIG =
  /^[^/]*schema[^/]*$|^(lib|src)\/options\.json$|(config|setting|option)[^/]*[/._-]schema[^/]*$|schema[s/._-]+(config|setting|option)[^/]*$/i;

/** The settings that a JSON Schema of the config file describes. */
export async function read(project: Project): Promise<Setting[]> {
  if (project.selection.isSchema) return namedSchema(project);
  // A chart's schema is read with its chart.
  const candidates = project.likely((path) => OF_A_CONFIG.test(path) && !path.endsWith('values.schema.json'));
  const inFiles = (await project.containing(['"properties"'], candidates)).map(async (file) => {
    const data = (await project.documents(file))[0]?.data;
    const isSchema = isTable(data) && ['$schema', '$ref', 'properties'].some((word) => word in data);
    return isSchema ? (await readSchema(project, file)).settings : [];
  });
  const schemas = (await Promise.all(inFiles)).filter(hasProperties);
  return schemas
    .flat()
    .map((setting) => (schemas.length > 1 ? { ...setting, program: posix.basename(setting.citation.path) } : setting));
}

async function namedSchema(project: Project): Promise<Setting[]> {
  const inFiles = project.files.map(async (file) => {
    const { settings } = await readSchema(project, file);
    if (!hasProperties(settings)) throw new Unreadable('source', `${file.path} is no JSON Schema with properties`);
    return settings;
  });
  return (await Promise.all(inFiles)).flat();
}

function hasProperties(settings: Setting[]): boolean {
  return settings.some(({ key }) => key !== ANY);
}

/** The settings of a JSON Schema, with the files of the repository that it refers to. */
export async function readSchema(project: Project, first: TreeEntry) {
  const byPath = new Map(project.all.map((file) => [file.path, file]));
  // A schema is often named by the address at which it is published, which ends with its path.
  const pathOf = once((address: string, from: string): string | undefined => {
    const names = address.split('/');
    const paths = address.includes('://')
      ? names.slice(0, -1).map((_, start) => names.slice(start).join('/'))
      : [posix.join(posix.dirname(from), address)];
    return paths.find((path) => byPath.has(path));
  });
  const files: SchemaFiles = { documents: new Map(), pathOf };
  const reached = new Set([byPath.get(first.path) ?? first]);
  for (const file of reached) {
    const text = await project.text(file);
    const [document] = await json.parse(text, { lastWins: true }).catch((error: unknown) => {
      if (!(error instanceof BrokenData)) throw error;
      throw new Unreadable('source', `${file.path} is not valid JSON: ${error.message} in line ${error.line}`);
    });
    if (document) files.documents.set(file.path, document);
    for (const [, address = ''] of text.matchAll(/"\$ref"\s*:\s*"([^"#]+)/g)) {
      const other = byPath.get(pathOf(address, file.path) ?? '');
      if (other) reached.add(other);
    }
  }
  return schemaSettings(first.path, files);
}
