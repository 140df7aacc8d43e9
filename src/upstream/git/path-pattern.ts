import picomatch from 'picomatch';

/** A file, a folder or a glob in a repository. */
export interface PathPattern {
  /** As git writes paths. */
  path: string;
  /** The part before the first wildcard. */
  base: string;
  matches(path: string): boolean;
}

export function pathPattern(typed: string): PathPattern {
  const path = typed.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '');
  const { base, isGlob } = picomatch.scan(path);
  const isBelow = isGlob ? picomatch(path, { dot: true }) : (each: string) => each.startsWith(`${path}/`);
  return { path, base, matches: (each) => each === path || (each.startsWith(base) && isBelow(each)) };
}
