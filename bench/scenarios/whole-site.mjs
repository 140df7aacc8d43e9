import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { race, stilltrue } from '../measure.mjs';
import { verify } from '../subject.mjs';

function contender(subject, args, ...parts) {
  return () => {
    const run = stilltrue([...args, ...subject.flags, '--offline']);
    verify(run.result, subject, ...parts);
    return run;
  };
}

export async function settings(subject, runs) {
  const { own } = await race(runs, {
    own: contender(subject, ['upgrade', subject.from, subject.to], 'pages', 'settings'),
  });
  return [{ work: '`upgrade` with pages, settings and claims, cold', figures: own }];
}

export async function audit(subject, runs) {
  const { own } = await race(runs, { own: contender(subject, ['audit', subject.from], 'findings') });
  return [{ work: '`audit`, cold', figures: own }];
}

/** A real project with no watch, so that its docs and settings are detected. */
export async function unwatched(_subject, runs, { project }) {
  if (!project) return [];
  const own = () => {
    const run = stilltrue(['audit', '--git', resolve(project), '--issues', 'none', '--offline']);
    assert(run.result.coverage.agreeing > 0, 'the audit compared no default');
    return run;
  };
  const figures = (await race(runs, { own })).own;
  return [{ work: '`audit` with no watch, cold', figures }];
}
