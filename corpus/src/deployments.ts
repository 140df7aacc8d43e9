import type { Outcome, Scorer } from './set.js';
import { git } from './workshop.js';

interface Pin {
  file: string;
  name: string;
}

interface Commit {
  deployment: string;
  commit: string;
}

const lastPart = (name: string): string => name.split('/').at(-1) ?? name;

export const pins: Scorer<Commit & { pins: (Pin & { version: string })[] }> = async (known, workshop) => {
  const { deployment, commit } = known;
  const folder = workshop.copy(deployment, `--origin=${commit}`);
  git(folder, 'checkout', '-q', '--detach', commit);
  const { json, said } = await workshop.ask<{ pins: (Pin & { version: string })[] }>(['review', '--list'], folder);
  return known.pins.map(({ file, name, version }) => {
    const listed = (json?.pins ?? []).filter((pin) => pin.file === file && lastPart(pin.name) === lastPart(name));
    const versions = listed.map((pin) => pin.version);
    const isListed = versions.some((each) => each.split('@')[0] === version);
    const outcome = isListed ? 'right' : listed.length > 0 ? 'wrong' : 'missed';
    const id = `${deployment} ${file} ${name} ${version}`;
    return { id, group: deployment, outcome, got: json ? versions.join(', ') : said };
  });
};

export const deployments: Scorer<
  Commit & Pin & { repo: string; from: string; affects: boolean; hard?: boolean }
> = async ({ deployment, commit, file, name, from, repo, affects, hard }, workshop) => {
  workshop.clone(repo);
  // Offline, no registry can say which project is behind a name, so the case does.
  const names = new Set([name.replace(/^oci:\/\//, ''), lastPart(name)]);
  const upstreams = [...names].flatMap((each) => ['--upstream', `${each}=${repo}`]);
  const { json, said } = await workshop.ask<{ pins: (Pin & { from: string; status: string; reason?: string })[] }>(
    ['review', `${commit}^`, commit, '--clones', workshop.places.clones, ...upstreams],
    workshop.copy(deployment),
  );
  const its = (json?.pins ?? []).filter(
    (pin) => pin.file === file && lastPart(pin.name) === lastPart(name) && pin.from.startsWith(from),
  );
  const outcome = (): Outcome => {
    if (its.some(({ status }) => status === 'affects-you')) return affects ? 'right' : 'wrong';
    if (its.length === 0) return 'missed';
    if (its.some(({ status }) => status === 'unknown')) return hard ? 'partly' : 'missed';
    return affects ? 'wrong' : 'right';
  };
  const got = json ? its.map(({ status, reason = '' }) => `${status} ${reason}`).join('; ') : said;
  const group = hard ? 'hard' : affects ? 'affecting' : 'routine';
  return [{ id: `${deployment} ${commit.slice(0, 10)} ${file} ${lastPart(name)}`, group, outcome: outcome(), got }];
};
