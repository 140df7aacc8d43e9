import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { freshFolder, race, stilltrue } from '../measure.mjs';
import { verify, writeWatch } from '../subject.mjs';

/** The settings of two versions, detected. The watch says only that, so that no pages are compared. */
export async function detection(subject, runs, { detect }) {
  const [clone, from, to] = detect ?? [subject.repository, subject.from, subject.to];
  assert(to, '--detect takes a clone and two of its tags');
  const watch = writeWatch('detected', { git: resolve(clone), release: from, branch: to, settings: 'auto' });
  const answers = { expected: {} };
  let cache;
  const run = () => {
    const done = stilltrue(['upgrade', from, to, '-w', watch, '--offline'], { cache });
    verify(done.result, answers, 'settings');
    return done;
  };
  const { cold, again } = await race(runs, {
    cold() {
      cache = freshFolder();
      return run();
    },
    again: run,
  });
  return [
    {
      work: `The settings of ${from} and ${to}, detected, cold`,
      figures: cold,
    },
    { work: 'The same again', figures: again },
  ];
}
