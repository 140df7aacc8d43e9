import { distinctValues, shownValues, withUnit } from '../../base/compare-values.js';
import { Unreadable } from '../../base/errors.js';
import { findMatches, findPhrase, type Hit } from '../../base/text-search.js';
import { plainValue } from '../../base/value.js';
import { clip, count } from '../../base/words.js';
import type { Run } from '../../upstream/experiment/runner.js';
import { type EvidenceOf, readsValue } from '../../watch/evidence.js';
import type { RawReading } from './reader.js';

/** The shell's exit statuses for a command that is not executable, and one that is not there. */
const NOT_STARTED = [126, 127];
const QUOTED_BEFORE_HIT = 100;

/** What a run shows of one piece of evidence. An unfinished run shows what happened, but never a count or an absence. */
export function readingOfRun(evidence: EvidenceOf<'run'>, run: Run): RawReading {
  const failedEarly = run.requests.length === 0 && Boolean(run.status);
  if (failedEarly && NOT_STARTED.includes(run.status ?? 0)) {
    throw new Unreadable('run', `the command could not be started${complaint(run)}`);
  }
  const raw = evidence.read ? ofRequests(evidence.read, run) : ofOutput(evidence, run);
  if (raw.found && evidence.read !== 'requests') return raw;
  if (run.stopped) throw new Unreadable('run', `the program did not finish: ${run.stopped}`);
  if (failedEarly) {
    throw new Unreadable('run', `the program exited with status ${run.status} before any request${complaint(run)}`);
  }
  return raw;
}

function ofRequests(read: string, { requests, status }: Run): RawReading {
  const [, place, ...path] = read.split('.');
  const sent = count(requests.length, 'request');
  if (!place) {
    const targets = [...new Set(requests.map((request) => `${request.method} ${request.path}`))].join(', ');
    const quote = clip(`${sent}${targets && ` (${targets})`}, then exit status ${status}`);
    return { found: true, value: String(requests.length), quote };
  }
  const request = requests[Number(place) - 1];
  if (!request) return { found: false, reason: `the program sent ${sent}` };
  const name = path.join('.');
  // A request that does not ask for a stream leaves the field out.
  const field = fieldOf(request.body, path, place) ?? (name === 'stream' ? false : undefined);
  if (field === undefined) return { found: false, reason: `request ${place} has no ${name}` };
  const json = JSON.stringify(field);
  const value = plainValue(typeof field === 'string' ? field : json);
  return { found: true, value, quote: clip(`request ${place}: ${name} = ${json}`) };
}

function fieldOf(body: string, path: string[], place: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(body || '{}');
  } catch {
    throw new Unreadable('run', `the body of request ${place} is not JSON`);
  }
  for (const key of path) {
    const step = Array.isArray(value) && /^\d+$/.test(key) ? Number(key) - 1 : key;
    value = value instanceof Object && Object.hasOwn(value, step) ? Reflect.get(value, step) : undefined;
  }
  return value;
}

function ofOutput(evidence: EvidenceOf<'run'>, { output: whole, stopped }: Run): RawReading {
  // The last line of a program that was ended may be half a value.
  const output = stopped && readsValue(evidence) ? whole.slice(0, whole.lastIndexOf('\n') + 1) : whole;
  const hits = evidence.match
    ? findMatches(output, evidence.match, 'run')
    : findPhrase(output, evidence.contains ?? '');
  const valued = readsValue(evidence);
  const counted = valued ? hits.filter(({ value }) => value !== undefined) : hits;
  const [hit] = counted;
  if (!hit) return { found: false, reason: "it is not in the program's output" };
  if (!valued) return { found: true, quote: lineOf(output, hit) };
  const values = distinctValues(counted.map(({ value = '', unit }) => withUnit(plainValue(value), unit)));
  if (values.length === 1) return { found: true, ...values[0], quote: lineOf(output, hit) };
  const shown = shownValues(values.slice(0, 2)).map((value) => clip(value, 40));
  throw new Unreadable('run', `the matches disagree (${shown.join(' and ')}); narrow the match`);
}

function lineOf(output: string, { index, length }: Hit): string {
  const start = Math.max(output.lastIndexOf('\n', index) + 1, index - QUOTED_BEFORE_HIT);
  const end = output.indexOf('\n', index + Math.max(length - 1, 0));
  const line = output.slice(start, end < 0 ? undefined : end);
  return clip(line.replace(/\s+/g, ' ').trim());
}

/** The line that most likely says what went wrong. Its time of day is left out, so that it is the same at each run. */
function complaint({ output }: Run): string {
  const lines = output.trim().split('\n');
  const line = lines.find((each) => /error\b( \[\w+\])?:/i.test(each)) ?? lines.at(-1) ?? '';
  const timeless = line.replace(/(\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[\d.,]*Z?/g, '').trim();
  return timeless && `: ${clip(timeless)}`;
}
