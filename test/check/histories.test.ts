import { renameSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changes } from '../support/project.js';
import { page, RETRIES, retriesStory } from '../support/retries.js';

// The model below is written from the contract, apart from the code under test: it knows the two values that were
// last visible at each version, and expects a change exactly where they differ from the ones before.

type Values = { docs: number; source: number };

const value = fc.option(fc.integer({ min: 2, max: 4 }), { freq: 2, nil: undefined });
const rarely = fc.integer({ min: 0, max: 3 }).map((roll) => roll === 0);
const day = fc.record({
  source: value,
  docs: value,
  release: rarely,
  move: rarely,
  rename: rarely,
  lookAlike: rarely,
  docsDown: rarely,
  gitDown: rarely,
});

const quietDay = {
  source: undefined,
  docs: undefined,
  release: false,
  move: true,
  rename: true,
  lookAlike: true,
  docsDown: false,
  gitDown: false,
};
const releaseReadOverTwoDays = [
  { ...quietDay, docs: 3, release: true, docsDown: true },
  { ...quietDay, gitDown: true },
];

const HISTORIES = Number(process.env.HISTORIES ?? 4);

/** The constant under its present name and in its present file, with the line that uses it. */
const source = (file: string, name: string, value: number) => ({
  [file]: `const ${name}: u32 = ${value};\nfn call() { client.send().attempts(${name}); }\n`,
});

/** A second claim's constant has a twin from the start, and is removed on the day that a look-alike is planted. */
const SPARE = { evidence: [{ file: 'spare/own.rs', symbol: 'SPARE' }] };
const SPARES = { 'spare/own.rs': 'const SPARE: u32 = 7;\n', 'spare/twin.rs': 'const SPARE: u32 = 7;\n' };
const lookAlikes = (day: number, value: number) => ({
  [`src/noise${day}.rs`]: `// RETRIES = 9\nconst WORKERS_${day}: u32 = ${value};\n`,
  'spare/own.rs': `const SLOTS_${day}: u32 = 7;\n`,
  'spare/twin.rs': `const SPARE: u32 = 7; // ${day}\n`,
});

const verdict = ({ docs, source }: Values) => (docs !== source ? 'contradicted' : docs === 2 ? 'holds' : 'fails');

function trueChanges(version: string, before: Values, after: Values) {
  const values = (['docs', 'source'] as const)
    .filter((side) => before[side] !== after[side])
    .map((side) => `value retries ${version}: ${before[side]} > ${after[side]}`);
  const verdicts =
    verdict(before) === verdict(after) ? [] : [`verdict retries ${version}: ${verdict(before)} > ${verdict(after)}`];
  return [...verdicts, ...new Set(values)];
}

test('over random histories with outages, moves, renames and look-alikes, the reported changes are exactly the true ones', {
  timeout: 60_000 + HISTORIES * 15_000,
}, async () => {
  const history = fc.asyncProperty(fc.array(day, { minLength: 5, maxLength: 8 }), async (days) => {
    const { upstream, site, publish, project } = retriesStory({ claims: { retries: RETRIES, spare: SPARE } });
    const place = { file: 'src/config.rs', name: 'RETRIES' };
    upstream.commit({ ...source(place.file, place.name, 2), ...SPARES });
    upstream.tag('v1.0.0');
    await project.check();
    const main: Values = { docs: 2, source: 2 };
    let newest = { name: 'v1.0.0', values: { ...main } };
    const told = { main: { ...main }, atRelease: newest };
    let announced = newest;
    let reports = 1;

    for (const [index, today] of [...days, { docsDown: false, gitDown: false }].entries()) {
      if ('source' in today) {
        main.source = today.source ?? main.source;
        main.docs = today.docs ?? main.docs;
        const left = { [place.file]: null };
        if (today.move) place.file = `lib/net${index}.rs`;
        if (today.rename) place.name = `TRIES_${index}`;
        const planted = today.lookAlike && lookAlikes(index, main.source);
        upstream.commit({ ...left, ...source(place.file, place.name, main.source), ...planted });
        publish('main', page(main.docs));
        if (today.release) {
          newest = { name: `v1.${index + 1}.0`, values: { ...main } };
          upstream.tag(newest.name);
          publish(newest.name, page(main.docs));
        }
      }
      const down = [today.docsDown && site, today.gitDown && upstream.folder].filter((folder) => folder !== false);
      for (const folder of down) renameSync(folder, `${folder}.away`);
      project.wait(2);
      const result = await project.check();
      for (const folder of down) renameSync(`${folder}.away`, folder);

      const visible = {
        docs: today.docsDown ? told.main.docs : main.docs,
        source: today.gitDown ? told.main.source : main.source,
      };
      const expected = trueChanges('main', told.main, visible);
      told.main = visible;
      if (!today.gitDown) {
        if (newest !== announced)
          expected.push(`release ${newest.name} ${newest.name}: ${announced.name} > ${newest.name}`);
        announced = newest;
      }
      // A release's source was read when it was announced, so its docs complete it even while git is down.
      if (!today.docsDown) {
        expected.push(...trueChanges(announced.name, told.atRelease.values, announced.values));
        told.atRelease = announced;
      }
      expect(
        changes(result)
          .filter((change) => !/^wording| spare /.test(change))
          .sort(),
      ).toEqual(expected.sort());
      expect(result.problems.length > 0).toBe(down.length > 0);
      expect(JSON.stringify(result.claims[1])).not.toContain('movedTo');
      reports += result.changes.length > 0 ? 1 : 0;
    }
    expect(project.reports()).toHaveLength(reports);
  });
  await fc.assert(history, { seed: 8, numRuns: HISTORIES, examples: [[releaseReadOverTwoDays]] });
});
