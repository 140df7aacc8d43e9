import { expect, test } from 'vitest';
import type { Reading } from '../../src/claims/reading.js';
import { verdictOf } from '../../src/claims/verdict.js';

const BASES = { page: 'docs', file: 'source', bug: 'tracker', seen: 'reported', url: 'site' };

const readings = (story: string) =>
  story.split(', ').map((part) => {
    const [kind, stance, value] = part.split(' ');
    return { kind, stance, value, basis: BASES[kind as keyof typeof BASES] } as Reading;
  });

test.each([
  ['page supports 2, file supports 2', 'holds'],
  ['page supports 2, file missing', 'docs-only'],
  ['page missing, file supports', 'holds'],
  ['page missing, file missing', 'absent'],
  ['page supports 2, file refutes 3', 'contradicted'],
  ['page refutes 3, file refutes 4', 'contradicted'],
  ['page supports 3, file supports 4', 'contradicted'],
  ['page refutes 3, file refutes 3', 'fails'],
  ['page missing, bug refutes', 'fails'],
  ['page supports, bug refutes, url unknown', 'contradicted'],
  ['page unknown, file refutes 3', 'unknown'],
  ['page unknown, file supports 2', 'unknown'],
  ['page supports, file refutes 3', 'fails'],
  ['page supports 2, file supports', 'docs-only'],
  ['page supports 2, file refutes', 'contradicted'],
  ['page supports 2, seen supports', 'holds'],
])('%s: %s', (story, verdict) => {
  expect(verdictOf(readings(story))).toBe(verdict);
});
