import { groupBy } from '../../base/lists.js';
import { remembered } from '../../base/once.js';
import { kindOfPath, type PathKind } from '../../code/paths.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import { mergeSettings } from '../merge.js';
import type { Project } from '../project.js';
import { ANY, type Setting } from '../setting.js';
import { dataSettings } from './data-settings.js';
import { type Chart, dependenciesOf, readChart } from './helm/chart.js';
import { mounted, withSubcharts } from './helm/subcharts.js';
import { type Template, templateUse } from './helm/templates.js';
import { namedInTemplates, withUse } from './helm/values.js';
import { readSchema } from './json-schema.js';

const IMAGE_VERSION = /image\w*\.([\w-]+\.)?(\w*tag|version|\w*digest|sha\w*)$|image_?(tag|version|digest)$/i;
const TAG = /(^|\.)tag=v?\d|=@?sha256:\w+$/;
const IMAGE = /^[\w./:-]+(:v?\d[\w.+-]*|@sha256:\w+)$/;

/** The values of each chart: those in its `values.yaml`, its schema and its subcharts, and those that only its templates read. */
export async function read(project: Project): Promise<Setting[]> {
  const folders = project.isNamed ? foldersOf(project.all) : shippedOf(foldersOf(project.all));
  const files = groupBy(project.all, ({ path }) => /^(|.*?\/)(?:templates\/.*|[^/]*)$/.exec(path)?.[1] ?? '');
  const all = await Promise.all(folders.map((folder) => readChart(project, folder, files.get(folder) ?? [])));
  const charts = new Charts(project, project.isNamed ? all : all.filter(({ isSure }) => isSure));
  const wanted = new Set(foldersOf(project.files));
  const lists: Setting[][] = [];
  for (const chart of charts.all.filter(({ folder }) => wanted.has(folder))) {
    lists.push((await charts.settings(chart)).map((setting) => ({ ...setting, chart: chart.name })));
  }
  return lists.flat();
}

function foldersOf(files: TreeEntry[]): string[] {
  const folders = files.flatMap(({ path }) => /^(.*\/|)(?:values|Chart(?:\.\w+)?)\.ya?ml$/.exec(path)?.[1] ?? []);
  return [...new Set(folders)];
}

/** A chart may have any name, and a project whose only charts lie among its contributions or tools still ships them. */
function shippedOf(folders: string[]): string[] {
  const kindOf = (folder: string): PathKind => kindOfPath(folder.replace(/(?<=\/)[^/]+\/$/, ''));
  const shipped = folders.filter((folder) => kindOf(folder) === 'shipped');
  const isAside = (folder: string): boolean => kindOf(folder) === 'tool' || folder.startsWith('contrib/');
  return shipped.length > 0 ? shipped : folders.filter(isAside);
}

class Charts {
  readonly #settings = new Map<Chart, Promise<Setting[]>>();

  constructor(
    private readonly project: Project,
    readonly all: Chart[],
  ) {}

  /** `parents` are the charts on the way here. One that depends on itself is not followed again. */
  settings(chart: Chart, parents: Chart[] = []): Promise<Setting[]> {
    if (parents.includes(chart)) return Promise.resolve([]);
    return remembered(this.#settings, chart, () => this.#read(chart, [...parents, chart]));
  }

  async #read(chart: Chart, parents: Chart[]): Promise<Setting[]> {
    const { values, schema, metadata } = chart;
    const dependencies = dependenciesOf(chart, this.all);
    // A value may hold a template itself, for `tpl`.
    const uncommented = values?.text.replace(/^\s*?#.*/gm, (line) => line.replace(/./g, ' '));
    const inValues: Template[] = values && uncommented ? [{ path: values.path, text: uncommented }] : [];
    const ofOthers = dependencies.flatMap((each) => each.chart?.templates ?? []);
    const use = templateUse([...chart.templates, ...inValues], ofOthers);
    const given = values?.document ? dataSettings(values.path, values.document, true) : [];
    const filled = new Set(given.filter((each) => each.type || each.default.kind === 'value').map(({ key }) => key));
    // Helm checks values against the schema, and takes no default from it.
    const { settings = [], isClosed } = schema ? await readSchema(this.project, schema) : {};
    const citation = { path: schema?.path ?? '', quote: '"additionalProperties": false' };
    const top: Setting[] = isClosed ? [{ key: ANY, isClosed, default: { kind: 'none' }, citation }] : [];
    const allowed = [...settings.filter(({ key }) => key !== ANY), ...top].map(
      ({ opaque, required, ...setting }): Setting => ({
        ...setting,
        default: { kind: 'none' },
        ...(required && !filled.has(setting.key) && { required }),
      }),
    );
    const underlying: Setting[][] = [];
    const subcharts: Setting[][] = [];
    for (const dependency of dependencies) {
      const { key, name, chart: inner } = dependency;
      const its = inner ? await this.settings(inner, parents) : [];
      const isLibrary = inner
        ? inner.metadata.type === 'library'
        : [...use.lacking].some((each) => each.startsWith(`${name}.`)) && !given.some((each) => each.key === key);
      if (use.laidUnder.has(key)) underlying.push(its.map(({ switches, use, required, ...setting }) => setting));
      else if (!isLibrary) subcharts.push(mounted(its, dependency, chart));
    }
    const own = withUse(mergeSettings([given, ...underlying, namedInTemplates(use), allowed]), use);
    // What is read by templates that are not here may be used, and under any condition.
    const isPartial = dependencies.some((each) => !each.chart) && use.lacking.size > 0;
    const appVersion = String(metadata.appVersion ?? '').replace(/^v/, '');
    return withSubcharts(own, subcharts.flat(), new Set(given.map(({ key }) => key))).map((setting) => {
      const isUnsure = isPartial && setting.use === 'none';
      return {
        ...setting,
        ...(isOfRelease(setting, appVersion) && { followsRelease: true }),
        ...(isUnsure && { use: undefined }),
      };
    });
  }
}

/** Whether a value is the version of an image, or that of the chart's program. */
function isOfRelease({ key, default: given }: Setting, appVersion: string): boolean {
  const value = given.kind === 'value' ? given.value : '';
  if (IMAGE_VERSION.test(key) || TAG.test(`${key}=${value}`) || (/image/i.test(key) && IMAGE.test(value))) return true;
  return appVersion.includes('.') && value.replace(/^v/, '') === appVersion && /version/i.test(key);
}
