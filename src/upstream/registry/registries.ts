import { parse } from 'yaml';
import * as z from 'zod';
import { sha256 } from '../../base/digest.js';
import { Unreadable } from '../../base/errors.js';
import { MIB } from '../../base/limits.js';
import { remembered } from '../../base/once.js';
import type { Access } from '../access.js';
import { shownUrl } from '../http/http.js';
import { Anonymous, bodyOf, type Get } from './anonymous.js';
import { type ChartPackage, repositoryOfPackages } from './chart-package.js';
import { OciRepository } from './oci.js';

const INDEX_BYTES = 64 * MIB;
const PACKAGE_BYTES = 20 * MIB;
const CHART_LAYERS = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const SOURCE_LABEL = 'org.opencontainers.image.source';
const EXACT_VERSION = /^v?\d+(\.\d+){0,2}([-+][\w+-]+(\.[\w+-]+)*)?$/;

/** One version of an image or a chart. */
export interface Artifact {
  /** As for `docker pull`, or the bare name of a chart in an index. */
  name: string;
  /** The `https://` URL of a chart's index. Any other is in an OCI registry. */
  registry?: string;
  version: string;
  digest?: string;
  /** Whether its host was named by the repository's owners, as against a pull request, and so may be a private one. */
  isTrusted: boolean;
}

/** Charts and images as their registries serve them to anybody. Any method may throw `Unreadable`. */
export class Registries {
  readonly #anonymous: Anonymous;
  readonly #repositories = new Map<string, OciRepository>();
  readonly #indexes = new Map<string, Promise<string>>();

  constructor(private readonly access: Access) {
    this.#anonymous = new Anonymous(access);
  }

  /** Every version of the image or chart, in no order. */
  async versions(artifact: Artifact): Promise<string[]> {
    if (isInIndex(artifact)) return (await this.#index(artifact)).entries.map(({ version }) => version);
    return this.#oci(artifact).tags();
  }

  /** The address of the source that an image says it was built from. */
  async imageSource(image: Artifact): Promise<string | undefined> {
    const reference = image.digest ?? image.version;
    // Docker Hub counts each manifest against a small allowance of pulls.
    const read = async (): Promise<string> => (await this.#oci(image).label(reference, SOURCE_LABEL)) ?? '';
    return (await this.access.cache.byContent.memo('image-sources', [image.name, reference], read)) || undefined;
  }

  /** The folder of a repository in which each of these versions of a chart is a tag. The oldest comes first. */
  async chartRepository(charts: Artifact[]): Promise<string> {
    const packages: ChartPackage[] = [];
    for (const chart of charts) {
      const { name, version } = chart;
      if (!EXACT_VERSION.test(asVersion(version)))
        throw new Unreadable('registry', `${version} is no exact version of ${name}`);
      this.access.progress(`reading the chart ${name} ${version}`);
      const archive = await (isInIndex(chart) ? this.#fromIndex(chart) : this.#fromOci(chart));
      packages.push({ version: asVersion(version), archive });
    }
    return repositoryOfPackages(charts[0]?.name ?? '', packages, this.access.cache);
  }

  async #fromOci(chart: Artifact): Promise<Buffer> {
    const repository = this.#oci(chart);
    const { layers } = await repository.manifest(chart.digest ?? chart.version.replace('+', '_'));
    const layer = layers?.find(({ mediaType = '' }) => CHART_LAYERS.includes(mediaType));
    if (!layer) throw new Unreadable('registry', `${chart.name}:${chart.version} is no Helm chart`);
    return this.#kept(layer.digest.replace('sha256:', ''), () => repository.blob(layer.digest, PACKAGE_BYTES));
  }

  async #fromIndex(chart: Artifact): Promise<Buffer> {
    const { name, version, isTrusted } = chart;
    const { url, entries, get } = await this.#index(chart);
    const entry = entries.find((each) => each.version.replace(/^v/, '') === version.replace(/^v/, ''));
    const [address] = entry?.urls ?? [];
    if (!address || !URL.canParse(address, url.href))
      throw new Unreadable('registry', `${shownUrl(url)} has no ${name} ${version}`);
    const [, inOci, tag] = /^oci:\/\/(.+):([^:/]+)$/.exec(address) ?? [];
    if (inOci && tag) {
      return this.#fromOci({ name: inOci, version: tag, isTrusted: isTrusted && inOci.startsWith(`${url.host}/`) });
    }
    const download = async (): Promise<Buffer> =>
      bodyOf(await get(new URL(address, url), { maxBytes: PACKAGE_BYTES }), `${name} ${version}`);
    return this.#kept(entry?.digest, download);
  }

  /** Helm does not hold a package to the digest in its index, and many an index has a wrong one. It only finds a copy. */
  async #kept(digest: string | undefined, download: () => Promise<Buffer>): Promise<Buffer> {
    const cache = this.access.cache.byContent;
    const kept = digest && cache.getBytes('chart-packages', digest);
    if (kept) return kept;
    const archive = await download();
    cache.setBytes('chart-packages', sha256(archive), archive);
    return archive;
  }

  async #index({ name, registry = '', isTrusted }: Artifact): Promise<{ url: URL; entries: IndexEntry[]; get: Get }> {
    if (!URL.canParse(registry)) throw new Unreadable('registry', `the repository of ${name} is no web address`);
    const { origin, pathname } = new URL(registry);
    const url = new URL(`${origin}${pathname.replace(/\/*$/, '')}/index.yaml`);
    const get = this.#anonymous.from(url, isTrusted);
    const index = await remembered(this.#indexes, `${isTrusted} ${url}`, async () =>
      new TextDecoder().decode(bodyOf(await get(url, { maxBytes: INDEX_BYTES }), shownUrl(url))),
    );
    return { url, get, entries: entriesIn(index, name, shownUrl(url)) };
  }

  #oci({ name, isTrusted }: Artifact): OciRepository {
    const open = (): OciRepository => new OciRepository(name, this.#anonymous, isTrusted);
    return remembered(this.#repositories, `${isTrusted} ${name}`, open);
  }
}

/** A chart's version, from its OCI tag. A tag cannot hold a `+`, so Helm writes `_`. */
export function asVersion(tag: string): string {
  return tag.replace('_', '+');
}

function isInIndex({ registry = '' }: Artifact): boolean {
  return /^https?:/i.test(registry);
}

const entryShape = z.object({ version: z.string(), urls: z.array(z.string()), digest: z.string().optional() });

type IndexEntry = z.infer<typeof entryShape>;

/** The versions of one chart in the `index.yaml` of a Helm repository, which `shown` names. */
export function entriesIn(index: string, chart: string, shown: string): IndexEntry[] {
  let listed: unknown;
  try {
    const isJson = index.startsWith('{');
    listed = (isJson ? JSON.parse(index).entries : parse(partFor(index, chart), { schema: 'failsafe' }))?.[chart];
  } catch {
    throw new Unreadable('registry', `${shown} is no index of charts`);
  }
  if (!Array.isArray(listed)) throw new Unreadable('registry', `${shown} has no chart named ${chart}`);
  return listed.flatMap((entry) => entryShape.safeParse(entry).data ?? []);
}

/** The lines of one key of `entries`. An index can have tens of megabytes, which would take a minute to parse. */
function partFor(index: string, chart: string): string {
  const indent = /^entries:\s*?\n( +)/m.exec(index)?.[1];
  if (!indent) return '';
  const starts = [...index.matchAll(new RegExp(`^(?:${indent})?["']?(\\w[^\\s"':]*)["']?:`, 'gm'))];
  const at = starts.findIndex(([line, name]) => name === chart && line.startsWith(indent));
  return at < 0 ? '' : index.slice(starts[at]?.index, starts[at + 1]?.index);
}
