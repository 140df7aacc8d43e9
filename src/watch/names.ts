import { basename } from 'node:path';

const REPO = String.raw`[\w.-]+/[\w.-]+?`;
const GITHUB = String.raw`(?:(?:https?|ssh|git)://)?(?:[^@/\s]+@)?(?:www\.|redirect\.)?github\.com[/:]`;

/** `OWNER/NAME`, from that or from any URL of the repository on GitHub. */
export function parseRepo(typed: string): string | undefined {
  const name =
    new RegExp(`^${GITHUB}(${REPO})(?:\\.git)?(?:[/?#].*)?$`, 'i').exec(typed)?.[1] ??
    new RegExp(`^(${REPO})(?:\\.git)?/?$`).exec(typed)?.[1];
  return name?.split('/').some((part) => /^\.+$/.test(part)) ? undefined : name;
}

/** An issue or PR as people write it: `12`, `#12`, `owner/name#12` or its URL. */
export function parseItemReference(typed: string): { number: number; repo?: string } | undefined {
  const number = String.raw`(?<number>[1-9]\d{0,8})`;
  const found = (
    new RegExp(`^(?:(?<repo>${REPO})?#)?${number}$`).exec(typed) ??
    new RegExp(`^(?:https?://[^/]+/|${GITHUB})(?<repo>${REPO})/(?:issues|pulls?)/${number}(?:[/?#].*)?$`, 'i').exec(
      typed,
    )
  )?.groups;
  return found && { number: Number(found.number), ...(found.repo && { repo: found.repo }) };
}

export function sameRepo(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The owner in the `repo` of a repository that is not on GitHub, since every watch needs an `OWNER/NAME`. */
export const STAND_IN_OWNER = 'local';

/** The last name of `OWNER/NAME`, a clone URL or a path, which may lead to the `.git` folder inside a clone. */
export function projectName(location: string): string {
  return basename(location.replace(/[/\\]?\.git[/\\]?$/, ''));
}

/** Whether `location` is a clone URL, as against a path on this machine. */
export function isCloneUrl(location: string): boolean {
  return /^[a-z][a-z\d+]*:\/\/|^[\w.-]+@[\w.-]+:/i.test(location);
}
