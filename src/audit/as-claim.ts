import { Document, visit } from 'yaml';
import { Unreadable } from '../base/errors.js';
import type { ReadContext } from '../claims/evidence/reader.js';
import { readRaw } from '../claims/read-evidence.js';
import type { Side } from '../prose/sentences.js';
import { openUpstream } from '../upstream/upstream.js';
import type { Evidence } from '../watch/evidence.js';
import type { Subject } from '../watch/watch.js';
import { type AuditOptions, versionToAudit } from './audit.js';
import { examine } from './examine.js';
import type { Finding } from './finding.js';

/** A finding as YAML to paste under a watch's `claims`; undefined if the version has no finding with this id. */
export async function findingAsClaim(
  subject: Subject,
  id: string,
  options: AuditOptions = {},
): Promise<string | undefined> {
  const upstream = openUpstream(subject, options);
  const version = await versionToAudit(upstream, options.version);
  const { found: all, readme } = await examine(upstream, version);
  const found = all.find(({ finding }) => finding.id === id);
  if (!found) return undefined;
  const [finding, { claim }] = [found.finding, found.candidate];
  const sides = await Promise.all([
    readme && finding.page.startsWith('../')
      ? lineOf(readme, finding, { upstream, version })
      : firstThatReads(claim.docs, finding.docs, { upstream, version }),
    firstThatReads(claim.against ?? [], finding.against, { upstream, version }),
  ]);
  const evidence = sides
    .filter((each) => each !== undefined)
    .map((each) => ('symbol' in each ? { ...each, symbol: each.symbol?.[0] } : each));
  const document = new Document({ [id]: { says: claim.says, value: claim.value, evidence } });
  visit(document, {
    Map(_key, node) {
      node.flow = node.has('page') || node.has('file');
    },
  });
  return document.toString({ lineWidth: 0 }).trimEnd().replace(/^/gm, '  ');
}

/** A watch can name no page outside the docs, so the claim is refuted for as long as the README has that line. */
async function lineOf(file: string, { subject, docs }: Finding, { upstream, version }: ReadContext): Promise<Evidence> {
  const [entry] = await upstream.repository.files(version.commit, file);
  const lines = entry ? (await upstream.source.files.open(entry)).text.split('\n').slice((docs.line ?? 1) - 1) : [];
  const line = lines.find((each) => each.includes(docs.value ?? subject)) ?? lines[0];
  return { file, contains: line?.trim(), refutes: true };
}

/** Each way is tried for real, so that the claim shows the finding as soon as it is pasted. */
async function firstThatReads(ways: Evidence[], { value }: Side, context: ReadContext): Promise<Evidence | undefined> {
  for (const evidence of ways) {
    const seen = await readRaw(evidence, context);
    if (!(seen instanceof Unreadable) && seen.found && (seen.value === undefined || seen.value === value))
      return evidence;
  }
  return ways.at(-1);
}
