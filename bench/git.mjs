import { execFileSync } from 'node:child_process';

export function git(repository, args, input) {
  return execFileSync('git', ['-C', repository, ...args], { input, maxBuffer: Infinity });
}

export function lines(output) {
  return String(output).split('\n').filter(Boolean);
}

/** The HTML files of the published site, each with a path such as `v1.0.0/en/index.html`. */
export function siteFiles(repository, versions) {
  const listing = git(repository, ['ls-tree', '-r', '-l', 'gh-pages', ...versions.map((name) => `${name}/en`)]);
  return lines(listing)
    .map((line) => /^\d+ blob (?<id>\w+) +(?<size>\d+)\t(?<path>.*\.html)$/.exec(line)?.groups)
    .filter(Boolean);
}

/** `count` merged PRs, spread evenly over a branch's history. */
export function mergedPrs(repository, branch, count) {
  const all = lines(git(repository, ['log', '--first-parent', '--format=%H %s', branch])).flatMap((line) => {
    const [, commit, number] = /^(\w+) .*\(#(\d+)\)$/.exec(line) ?? [];
    return commit ? [[number, { commit, number: Number(number) }]] : [];
  });
  const distinct = [...new Map(all).values()];
  if (distinct.length < count) throw new Error(`${branch} has fewer than ${count} commits that end in "(#NUMBER)"`);
  return Array.from({ length: count }, (_, index) => distinct[Math.floor((index * distinct.length) / count)]);
}
