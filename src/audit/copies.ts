import { append } from '../base/append.js';
import { orUnreadable, Unreadable } from '../base/errors.js';
import type { Audited } from './audited.js';
import type { Finding } from './finding.js';

/** The findings that a page only shows because it includes another page or the README, where they are to be mended. */
export async function copiesAmong(findings: Finding[], audited: Audited): Promise<Set<Finding>> {
  const byWording = new Map<string, Finding[]>();
  for (const finding of findings) append(byWording, `${finding.subject}\n${finding.docs.quote}`, finding);
  const copies: Finding[] = [];
  for (const alike of byWording.values()) {
    const areWritten =
      alike.length > 1 ? await Promise.all(alike.map((each) => isWrittenInItsFile(each, audited))) : [];
    if (areWritten.includes(true)) copies.push(...alike.filter((_, index) => !areWritten[index]));
  }
  return new Set(copies);
}

async function isWrittenInItsFile({ page: path, docs }: Finding, audited: Audited): Promise<boolean> {
  const page = audited.pages.find((each) => each.path === path);
  const source = page && page !== audited.readme?.page ? await orUnreadable(audited.sourceOf(page)) : undefined;
  if (!source || source instanceof Unreadable) return true;
  return (docs.quote.match(/[A-Za-z\d]+/g) ?? []).every((word) => source.text.includes(word));
}
