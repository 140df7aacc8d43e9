import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openUpstream } from '../../../src/upstream/upstream.js';
import { tempFolder } from '../../support/folder.js';
import { numbered, Script } from './script.js';

const HISTORIES = Number(process.env.HISTORIES ?? 12);

const SCHEMES = [
  (minor, patch) => `v1.${minor}.${patch}`,
  (minor, patch) => `REL_${minor}_${patch}`,
  (minor, patch) => `widget-4.${minor}.${patch}.Final`,
  (minor, patch) => `0.39.${minor}${patch ? `.${patch}` : ''}`,
  (minor, patch) => `2026.${minor}${patch ? `.post${patch}` : ''}`,
  (minor, patch) => `v1.${minor}.0+k3s${patch + 9}`,
];

const step = fc.record({
  kind: fc.constantFrom('fix', 'fix', 'backport', 'backport', 'revert', 'minor', 'patch'),
  style: fc.nat(3),
  pr: fc.nat(20),
  line: fc.nat(20),
});

const guard = (pr) => `if (load${pr} > limit${pr}) return refuse(reason${pr});`;
const edit = (pr, text) => ({ [`f${pr % 2}.js`]: { [pr * 5]: text } });

/** Plays the steps, and keeps beside the history which PRs each release and the branch really have. */
function play(steps, nameOf) {
  const script = new Script({ 'f0.js': numbered('f0', 200), 'f1.js': numbered('f1', 200) });
  const [main, prs, lines] = [new Set(), [], []];
  const cut = () => {
    const minor = lines.length + 9;
    lines.push({ minor, has: new Set(main), releases: [new Set(main)] });
    script.on('main').commit(`Release ${minor}`).tag(nameOf(minor, 0)).on(`line-${minor}`, 'main');
  };
  const pick = (items, index) => [...items][index % [...items].length];
  cut();
  for (const { kind, style, ...choice } of steps) {
    const [pr, line] = [pick(main, choice.pr), pick(lines, choice.line)];
    if (kind === 'minor') cut();
    if (kind === 'patch') {
      script.on(`line-${line.minor}`).commit('Release a patch').tag(nameOf(line.minor, line.releases.length));
      line.releases.push(new Set(line.has));
    }
    if (kind === 'fix') {
      const number = prs.push(prs.length + 1);
      script.on('main').pull(number, edit(number, guard(number)));
      script.commit(`Guard load ${number}${style ? ` (#${number})` : ''}`, edit(number, guard(number)));
      main.add(number);
    }
    if (kind === 'backport' && pr && !line.has.has(pr)) {
      const [message, changes] = [
        [`[stable] Guard load ${pr} (#${pr}) (#${100 + pr + line.minor * 50})`, edit(pr, guard(pr))],
        ['Hotfix', edit(pr, guard(pr))],
        ['Prepare a release', { ...edit(pr, guard(pr)), 'version.js': `build(${pr})` }],
        ['Harden', edit(pr, guard(pr).replace(' return', '\n  return'))],
      ][style];
      script.on(`line-${line.minor}`).commit(message, changes);
      line.has.add(pr);
    }
    if (kind === 'revert' && pr) {
      script.on('main').commit(style ? `Revert #${pr}` : 'Mend the build', edit(pr, `f${pr % 2} line ${pr * 5}`));
      main.delete(pr);
    }
  }
  const releases = lines.flatMap(({ minor, releases }) => releases.map((has, patch) => [nameOf(minor, patch), has]));
  return { script, prs, main, releases };
}

test(
  'each PR is told truly in any history of release branches, backports and reverts, under any tag scheme',
  async () => {
    const check = async (steps, nameOf) => {
      const { script, prs, main, releases } = play(steps, nameOf);
      const { repository, deliveries } = openUpstream(script.subject({ release: nameOf(9, 0) }), {
        cache: tempFolder(),
      });
      const versions = (await repository.releases()).map((release) => ({ ...release, roles: [] }));
      expect(versions.map(({ name }) => name)).toEqual(releases.map(([name]) => name));
      const entries = prs.map((number) => ({ number }));
      for (const { number, delivery } of await deliveries.track(entries, versions)) {
        const first = releases.find(([, has]) => has.has(number))?.[0] ?? null;
        expect(delivery, `#${number}`).toMatchObject({
          status: main.has(number) ? (first ? 'released' : 'branch-only') : 'reverted',
          first,
          at: Object.fromEntries(releases.map(([name, has]) => [name, has.has(number)])),
        });
      }
    };
    const steps = fc.array(step, { minLength: 20, maxLength: 36 });
    await fc.assert(fc.asyncProperty(steps, fc.constantFrom(...SCHEMES), check), {
      seed: 15,
      numRuns: HISTORIES,
      endOnFailure: true,
    });
  },
  30_000 + HISTORIES * 5000,
);
