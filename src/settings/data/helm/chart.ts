import { posix } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { Lexer } from 'yaml';
import { Unreadable } from '../../../base/errors.js';
import { childrenOf, isTable, type Table } from '../../../formats/data/entries.js';
import type { DataDocument } from '../../../formats/data/format.js';
import { documentsIn } from '../../../formats/data/formats.js';
import type { TreeEntry } from '../../../upstream/git/blobs.js';
import type { Project } from '../../project.js';
import type { Template } from './templates.js';

export interface Chart {
  /** It ends with a slash, or is empty for the top. */
  folder: string;
  name: string;
  metadata: Table;
  values?: { path: string; text: string; document?: DataDocument };
  schema?: TreeEntry;
  templates: Template[];
  /** Whether a `Chart.yaml` or a template shows the folder to be a chart. */
  isSure: boolean;
}

/** A chart that another depends on. */
export interface Dependency {
  name: string;
  /** The table of the parent's values that holds its own. */
  key: string;
  version: string;
  /** The keys of its `condition`. The first that has a value switches it on or off. */
  conditions: string[];
  /** Undefined where the repository does not have it at that version. */
  chart?: Chart;
}

export async function readChart(project: Project, folder: string, files: TreeEntry[]): Promise<Chart> {
  const at = (paths: RegExp): TreeEntry[] => files.filter(({ path }) => paths.test(path.slice(folder.length)));
  const texts = (paths: RegExp): Promise<Template[]> =>
    Promise.all(at(paths).map(async (file) => ({ path: file.path, text: await project.text(file) })));
  const described = at(/^(Chart\.([\w.]+\.)?|requirements\.)ya?ml$/);
  const [[values], templates] = await Promise.all([texts(/^values\.ya?ml$/), texts(/^templates\//)]);
  const documents = await Promise.all(
    described.map((file) => project.documents(file, { isSample: /Chart\.\w+\.ya?ml$/.test(file.path) })),
  );
  const metadata: Table = Object.assign({}, ...documents.flat().map(({ data }) => data));
  const isSure = described.length + templates.length > 0;
  const [document] = values ? await documentsIn(values.path, asHelmReads(values.text)) : [];
  if (isSure && values && !document && /^[^\s#-]/m.test(values.text)) {
    throw new Unreadable('source', `${values.path} is not valid YAML`);
  }
  const name = typeof metadata.name === 'string' ? metadata.name : posix.basename(folder) || 'chart';
  const [schema] = at(/^values\.schema\.json$/);
  return { folder, name, metadata, values: values && { ...values, document }, schema, templates, isSure };
}

/** Helm reads YAML 1.1, in which a bare `yes` is true and `0644` is 420. This writes such words as YAML 1.2 has them. */
function asHelmReads(text: string): string {
  const lexemes = [...new Lexer().lex(text)].map((lexeme) => {
    if (/^(y|Y|yes|Yes|YES|on|On|ON)$/.test(lexeme)) return 'true';
    if (/^(n|N|no|No|NO|off|Off|OFF)$/.test(lexeme)) return 'false';
    // The lexer's own marks are single control characters.
    return lexeme.length === 1 && '\x02\x18\x1f'.includes(lexeme) ? '' : lexeme.replace(/^0(?=[0-7]+$)/, '0o');
  });
  return lexemes.join('');
}

/** Those that its `Chart.yaml` lists, and those that merely lie in its `charts` folder. */
export function dependenciesOf(parent: Chart, all: Chart[]): Dependency[] {
  const inside = all.filter(({ folder }) => folder === `${parent.folder}charts/${posix.basename(folder)}/`);
  const listed = childrenOf(parent.metadata.dependencies).flatMap(([, each]): Dependency[] => {
    if (!isTable(each)) return [];
    const [name, version] = [String(each.name), String(each.version ?? '*')];
    const path = /^file:\/\/(.*)/.exec(String(each.repository))?.[1];
    const chart =
      all.find(({ folder }) => path !== undefined && folder === posix.join(parent.folder, path, '/')) ??
      inside.find((other) => other.name === name) ??
      all.find((each) => each !== parent && each.name === name && satisfies(String(each.metadata.version), version));
    const conditions = typeof each.condition === 'string' ? each.condition.split(/\s*,\s*/) : [];
    return [{ name, key: String(each.alias ?? name), version, conditions, chart }];
  });
  const unlisted = inside.filter((chart) => !listed.some((each) => each.chart === chart));
  const mounted = (chart: Chart): Dependency => ({
    name: chart.name,
    key: chart.name,
    version: '*',
    conditions: [],
    chart,
  });
  return [...listed, ...unlisted.map(mounted)];
}
