import { sameValue } from '../base/compare-values.js';
import { orUnreadable, Unreadable } from '../base/errors.js';
import { firstOfEach } from '../base/lists.js';
import { clip } from '../base/words.js';
import { withSection } from '../claims/evidence/page.js';
import type { RawReading } from '../claims/evidence/reader.js';
import { lineInPlaceOf } from '../claims/nearest.js';
import { hasValue, isFound } from '../claims/reading.js';
import { turningCommit, versionAt } from '../claims/turning-commit.js';
import type { EventParts } from '../report/events.js';
import type { Shift } from '../snapshot/compare-claims.js';
import type { Edit, EventCommit } from '../snapshot/event.js';
import type { Change, Status } from '../snapshot/snapshot.js';
import { knownCommitOf, toVersion } from '../snapshot/versions.js';
import { prOf } from '../upstream/delivery/messages.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { type Evidence, placed } from '../watch/evidence.js';

/** The commit is searched for only for this many events, since each search may fetch files. */
const EVENTS_SEARCHED = 20;
const PASSAGE_CHARS = 1000;

/** A shift, with what is needed to read around it. */
interface ShiftToTrace extends Shift {
  evidence: Evidence;
  to: Version;
  fromCommit?: string;
}

/** Adds to each event the lines as they were and are, and the commit that did it. */
export async function traceEvents(
  events: EventParts[],
  upstream: Upstream,
  stored: Status | undefined,
  status: Status,
): Promise<EventParts[]> {
  const claims = new Map(upstream.subject.claims.map(({ id, evidence }) => [id, evidence]));
  const withContext = (shift: Shift): ShiftToTrace[] => {
    const typed = claims.get(shift.claim)?.[shift.index];
    const version = status.versions.find(({ name }) => name === shift.version);
    if (!typed || !version) return [];
    const evidence = placed(typed, shift.after.place ?? shift.before.place);
    return [{ ...shift, evidence, to: toVersion(version), fromCommit: knownCommitOf(stored, shift.from) }];
  };
  const traced: EventParts[] = [];
  for (const event of events) {
    const first = status.versions.find(({ name }) => event.shifts.some(({ version }) => version === name))?.name;
    const shifts = event.shifts.filter(({ version }) => version === first).flatMap(withContext);
    const searches = traced.length < EVENTS_SEARCHED;
    const cause = searches ? (shifts.find(({ after }) => after.basis === 'source') ?? shifts[0]) : undefined;
    const commit = cause && (await orUnreadable(commitOf(cause, upstream)));
    const edits = await Promise.all(shifts.map((shift) => editOf(shift, searches ? upstream : undefined)));
    const reworded = shifts.length > 0 ? [] : event.changes.filter(({ kind }) => kind === 'wording');
    const passages = firstOfEach(reworded, ({ before, after }) => `${before} ${after}`);
    edits.push(...passages.map((change) => passageEdit(change, status)));
    traced.push({ ...event, commit: commit instanceof Unreadable ? undefined : commit, edits });
  }
  return traced;
}

async function editOf(
  { evidence, before, after, to, fromCommit }: ShiftToTrace,
  upstream: Upstream | undefined,
): Promise<Edit> {
  const edit = {
    label: after.movedTo ?? after.label,
    before: before.quote ?? null,
    after: after.quote ?? null,
    url: after.url,
  };
  if (!upstream || isFound(after) || !before.quote) return edit;
  const then = 'file' in evidence && fromCommit ? { upstream, version: versionAt(fromCommit) } : undefined;
  const line = await lineInPlaceOf(before.quote, evidence, { upstream, version: to }, then);
  return line ? { ...edit, after: line.text, url: line.url } : edit;
}

/** The paragraphs that differ. */
function passageEdit({ subject, version, before, after }: Change, { sections }: Status): Edit {
  const only = (these: string | null, others: string | null): string | null => {
    const shared = new Set(others?.split('\n'));
    const own = (these ?? '').split('\n').filter((line) => !shared.has(line));
    return clip(own.join(' '), PASSAGE_CHARS) || null;
  };
  return {
    label: subject,
    before: only(before, after),
    after: only(after, before),
    url: sections[version ?? '']?.[subject]?.url,
  };
}

async function commitOf(
  { evidence, before, after, to, fromCommit }: ShiftToTrace,
  upstream: Upstream,
): Promise<EventCommit | undefined> {
  const path = 'setting' in evidence ? citedPath(after.url ?? before.url) : await pathOf(evidence, to, upstream);
  if (!path || !fromCommit || !to.commit) return undefined;
  const readsAsNow = (seen: RawReading): boolean =>
    seen.found ? isFound(after) && (!hasValue(seen) || !hasValue(after) || sameValue(seen, after)) : !isFound(after);
  const turn = await turningCommit(upstream, evidence, path, [fromCommit, to.commit], readsAsNow);
  return (
    turn && {
      id: turn.commit,
      subject: clip(turn.subject),
      pr: prOf(turn),
      url: upstream.repository.url(`commit/${turn.commit}`),
    }
  );
}

/** The file that holds the evidence, if the version's own commit has it. */
async function pathOf(evidence: Evidence, version: Version, { docs }: Upstream): Promise<string | undefined> {
  if ('file' in evidence) return evidence.file;
  if (!('page' in evidence) || !(await docs.commit(version))?.includes(version.commit)) return undefined;
  const page = await docs.page(version, withSection(evidence).page);
  return page ? docs.file(version, page.path) : undefined;
}

function citedPath(url = ''): string {
  return decodeURIComponent(/\/blob\/\w+\/([^?#]+)/.exec(url)?.[1] ?? '');
}
