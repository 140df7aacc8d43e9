import type { Pin, Place } from './instance.js';
import type { Node } from './node.js';

const IMAGE = /^((?:[\w.-]+(?::\d+)?\/)?[a-z\d][\w./-]*?)(?::(\w[\w.+-]*))?(?:@(sha\d+:\w+))?$/i;
const GITHUB = /github\.com[/:]([\w-]+\/[\w.-]+?)(?:\.git)?(?:[/?#]|$)/;

/** An image as Docker takes it: `ghcr.io/acme/widget:1.2.3@sha256:…`. One with a variable left in it is no pin. */
export function imagePin(image: string | undefined, place: Place, text = ''): Pin | undefined {
  const [, name, version = 'latest', digest] = IMAGE.exec(image?.trim() ?? '') ?? [];
  if (!name) return undefined;
  return { ...place, kind: 'image', name, version, digest, repo: commentedRepo(text, place.line) };
}

/** An image whose tag stands at `node`. */
export function imagePinAt(image: string | undefined, node: Node): Pin | undefined {
  const pin = imagePin(image, { file: node.file, line: node.ownLine }, node.source.text);
  return pin && { ...pin, ...node.place };
}

/** `chart` may hold its registry, as in `oci://ghcr.io/acme/widget`. A chart of the user's own is no pin. */
export function chartPin(chart: string | undefined, source: string | undefined, version: Node): Pin | undefined {
  if (!chart || /^[./]|\$|\{\{/.test(chart) || !version.text || source?.startsWith('file:')) return undefined;
  // A URL can hold a password.
  const base = source?.replace(/\/\/[^/]*@/, '//').replace(/[?#].*|\/+$/g, '');
  const oci = [chart, `${base}/${chart}`].find((each) => each.startsWith('oci://'));
  const [tag = '', digest] = version.text.split('@');
  if (/\$|\{\{/.test(tag)) return undefined;
  return {
    ...version.place,
    kind: 'chart',
    name: oci?.slice('oci://'.length) ?? chart,
    version: tag,
    digest,
    registry: oci ? oci.replace(/\/[^/]*$/, '') : /^https?:\/\/[^${]+$/.test(base ?? '') ? base : undefined,
    repo: commentedRepo(version.source.text, version.ownLine),
  };
}

/** A chart in a folder of a git repository, at a tag. */
export function gitChartPin(url: string | undefined, folder: string | undefined, tag: Node): Pin | undefined {
  const repo = GITHUB.exec(url ?? '')?.[1];
  const name = folder?.match(/[\w-][\w.-]*/g)?.at(-1) ?? repo?.split('/')[1];
  const pin = repo && /\d\.\d/.test(tag.text ?? '') ? chartPin(name, undefined, tag) : undefined;
  return pin && { ...pin, repo };
}

/** The fields of Renovate's comment on a line, or just above it. */
export function renovateComment(text: string, line = 0): Record<string, string | undefined> {
  if (!text.includes('renovate:')) return {};
  const [above = '', own = ''] = ['', ...text.split('\n', line)].slice(-2);
  const comment = /#\s*renovate:(.*)/.exec(own) ?? /^\s*#\s*renovate:(.*)/.exec(above);
  const fields = [...(comment?.[1] ?? '').matchAll(/([\w-]+)=(\S+)/g)];
  return Object.fromEntries(fields.map(([, name, value]) => [name, value]));
}

function commentedRepo(text: string, line?: number): string | undefined {
  const fields = renovateComment(text, line);
  const named = fields.datasource?.startsWith('github-') ? (fields.packageName ?? fields.depName) : undefined;
  const repo = named ?? fields['github-releases'] ?? fields['github-tags'] ?? GITHUB.exec(fields.sourceUrl ?? '')?.[1];
  return /^[\w-]+\/[\w.-]+$/.test(repo ?? '') ? repo : undefined;
}
