import { unescape as percentDecoded } from 'node:querystring';

/**
 * A link's path and anchor, less the text that `:~:` has a browser look for. Undefined for one that leaves the docs, or
 * that a template fills in.
 */
export function splitLink(href: string): { path: string; anchor?: string } | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)|[{}<>$*]/i.test(href.trim())) return undefined;
  const [, path = '', anchor] = /^([^?#]*)[^#]*(?:#(.*?)(?::~:.*)?)?$/s.exec(href.trim()) ?? [];
  return { path: percentDecoded(path), anchor: anchor ? percentDecoded(anchor) : undefined };
}
