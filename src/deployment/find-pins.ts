import { posix } from 'node:path';
import type { Problem } from '../base/errors.js';
import { firstOfEach, groupBy } from '../base/lists.js';
import { type Deployment, reasonOf, YAML_FILE } from './deployment.js';
import { DOCKERFILE, dockerfile } from './formats/dockerfile.js';
import { workloadsIn } from './formats/formats.js';
import { unit } from './formats/script.js';
import { type Instance, instancesOf, type Pin, type Workload } from './instance.js';

/** A pin, with all that runs it. */
export interface Pinned extends Workload {
  pin: Pin;
}

/** A file that could not be read for pins. */
export type FileProblem = Problem & { file: string };

export interface FoundPins<Each = Pinned> {
  pinned: Each[];
  problems: FileProblem[];
}

/** These pin the tools of a build, and nothing that is deployed. */
const NOT_DEPLOYED = /(^|\/)(\.(github|gitea|forgejo|circleci|devcontainer)|node_modules)\//;
const MAY_PIN = /image(name|s)?["']?:|chart(ref|s)?["']?:|repoURL|dependencies:|OCIRepository|extends:/i;
/** A chart's templates are no YAML, and take their versions from its values. */
const CHART_TEMPLATE = /\{\{.*(\.Values|\.Chart|include ")/;

export function mayHoldPins(path: string): boolean {
  return (YAML_FILE.test(path) || DOCKERFILE.test(path) || path.endsWith('.container')) && !NOT_DEPLOYED.test(path);
}

/** The pins of what these files say is to run, in the order of their files and lines. */
export async function findPins(deployment: Deployment, paths = deployment.paths): Promise<FoundPins> {
  const problems: FileProblem[] = [];
  const found = paths.filter(mayHoldPins).map(async (file): Promise<Workload[]> => {
    try {
      const text = await deployment.text(file);
      if (!YAML_FILE.test(file))
        return await (DOCKERFILE.test(file) ? dockerfile : unit).workloads(file, text, deployment);
      if (!MAY_PIN.test(text) || (posix.dirname(file).split('/').includes('templates') && CHART_TEMPLATE.test(text)))
        return [];
      const documents = await deployment.documents(file);
      return (await Promise.all(documents.map((document) => workloadsIn(document, deployment)))).flat();
    } catch (error) {
      problems.push({ source: 'source', file, message: `${file} was not read for pins, as ${reasonOf(error)}` });
      return [];
    }
  });
  const workloads = (await Promise.all(found)).flat().filter((each): each is Pinned => each.pin !== undefined);
  const pinned = [...groupBy(workloads, ({ pin }) => [pin.file, pin.line, pin.kind, pin.name].join('\0')).values()]
    .map((all) => ({ pin: (all[0] as Pinned).pin, instances: async () => distinct(await instancesOf(all)) }))
    .sort((a, b) => a.pin.file.localeCompare(b.pin.file, 'en') || (a.pin.line ?? 0) - (b.pin.line ?? 0));
  return { pinned, problems };
}

/** Overlays and includes can lead to one instance twice. */
export function distinct(instances: Instance[]): Instance[] {
  return firstOfEach(instances, ({ kind, name, file, line, pin, keys }) =>
    [kind, name, file, line, pin?.name, ...new Set(keys.map((key) => key.file))].join('\0'),
  );
}

/** Whether a user means this pin by a name: with or without its registry, or by its last part. */
export function isNamed({ name, registry }: Pin, typed: string): boolean {
  const plain = (each: string): string =>
    each
      .toLowerCase()
      .replace(/^\w+:\/\//, '')
      .replace(/^((index\.)?docker\.io\/)?(library\/)?/, '');
  return `/${plain(registry?.startsWith('http') ? `${registry}/${name}` : name)}`.endsWith(`/${plain(typed)}`);
}
