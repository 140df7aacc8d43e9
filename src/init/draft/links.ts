import { unescape as percentDecoded } from 'node:querystring';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { escapeRegExp } from '../../base/text-search.js';
import type { ReadContext } from '../../claims/evidence/reader.js';
import { isPageLink } from '../../upstream/docs/paths.js';
import type { Evidence } from '../../watch/evidence.js';

/** What a link may lead to, the likeliest first. */
interface LinkTargets {
  evidence: Evidence[];
  /** The address is the project's, so it is worth a word if it leads nowhere. */
  isOwn: boolean;
}

const ON_FORGE = /^\/(?<repo>[^/]+\/[^/]+)\/(?:-\/)?(?:blob|src\/(?:branch|tag|commit))\/[^/]+\/(?<path>.+)/;
const FORGE = /^(www\.)?(github\.com|gitlab\.com|codeberg\.org)$/;
/** Folders before the page's own path: the docs', a language's, a version's or a role's. */
const PREFIX = /^(docs?|documentation|manual|[a-z]{2}([-_]\w+)?|v?\d.*|latest|stable|next|current|main|master)$/i;

/** Looks a link up in the docs that the watch reads. The link's own host is never asked. */
export async function targetsOf(href: string, context: ReadContext): Promise<LinkTargets> {
  const { subject } = context.upstream;
  if (!/^https?:/i.test(href) || !URL.canParse(href)) return { evidence: [], isOwn: false };
  const { hostname, pathname, hash } = new URL(href);
  const section = hash.length > 1 ? { section: percentDecoded(hash.slice(1)) } : {};
  const project = (subject.repo?.split('/')[1] ?? subject.name).toLowerCase();
  const steps = percentDecoded(pathname).split('/').filter(Boolean);

  const { repo, path } = ON_FORGE.exec(percentDecoded(pathname))?.groups ?? {};
  if (repo && path) {
    const isOwn = subject.repo
      ? repo.toLowerCase() === subject.repo.toLowerCase()
      : steps[1]?.toLowerCase() === project;
    const page = isOwn ? await pageOfFile(path, context) : undefined;
    return { evidence: page ? [{ page, ...section }] : isOwn ? [{ file: path }] : [], isOwn };
  }
  const site = /^https?:\/\/([^/:]+)/i.exec(subject.docs?.from ?? '')?.[1];
  const isOwn =
    hostname === site ||
    new RegExp(`\\b${escapeRegExp(project)}\\b`).test(hostname) ||
    steps[0]?.toLowerCase() === project;
  if (FORGE.test(hostname) || !isPageLink(steps.join('/'))) return { evidence: [], isOwn: false };
  const start = steps.findIndex((step) => !PREFIX.test(step) && step.toLowerCase() !== project);
  // A link to an unknown host counts only if it names a heading that our docs have too, and no site must be asked for
  // it.
  if (start < 0 || !(isOwn || (section.section && !site))) return { evidence: [], isOwn: false };
  const tails = (hostname === site ? steps : steps.slice(0, start + 1)).map((_, index) => steps.slice(index).join('/'));
  return { evidence: tails.map((page) => ({ page, ...section })), isOwn };
}

/** The page that a file of the repository is, if it is one. */
async function pageOfFile(path: string, { upstream: { docs }, version }: ReadContext): Promise<string | undefined> {
  const steps = path.split('/');
  for (const tail of steps.map((_, index) => steps.slice(index).join('/'))) {
    const file = await orUnreadable(docs.file(version, tail));
    if (!(file instanceof Unreadable) && file === path) return tail;
  }
  return undefined;
}
