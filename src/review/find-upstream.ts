import { posix } from 'node:path';
import { orUnreadable, Unreadable } from '../base/errors.js';
import { remembered } from '../base/once.js';
import { firstFew } from '../base/words.js';
import type { Pin } from '../deployment/instance.js';
import { type AccessOptions, createAccess } from '../upstream/access.js';
import { tagsOfPin } from '../upstream/git/pin-tags.js';
import { compareTags } from '../upstream/git/tag-name.js';
import { asVersion, Registries } from '../upstream/registry/registries.js';
import { openUpstream, type Upstream } from '../upstream/upstream.js';
import { subjectFromFlags } from '../watch/load.js';
import type { Overrides } from '../watch/watch.js';
import type { Choices } from './choices.js';
import { artifactOf, chartSources, newestLike, notesOfProject, reposAmong } from './from-registry.js';
import { guessesFor, namesakesIn } from './guesses.js';

/** A chart may name the source of each program that it runs, and each would be cloned. */
const MOST_SOURCES = 3;

/** The project behind a pin, with the tag of each version that was asked for. */
interface Found {
  repo?: string;
  upstream: Upstream;
  tags: string[];
  /** Where `upstream` holds a chart's packages: the tags of the same versions in `repo`, if it was found. */
  tagsInRepo?: string[];
}

interface NotFound {
  repo?: string;
  reason: string;
  /** The repository is there, and lacks a version. */
  exists?: boolean;
}

/** Finds the projects behind pins. Those of one project share its clone, which is fetched once. */
export class Upstreams {
  readonly #opened = new Map<string, Upstream>();
  readonly #registries: Registries;
  readonly #namesakes: (pin: Pin) => Promise<string[]>;

  constructor(
    private readonly choices: Choices,
    private readonly options: AccessOptions,
  ) {
    this.#registries = new Registries(createAccess({ ...options, progress: undefined }));
    this.#namesakes = namesakesIn(options.clones);
  }

  /**
   * The project of a pin that has moved from `before`. With no `before`, the last of the tags may be its newest release.
   * A chart is read from its registry, since the package is what gets deployed, and else from its project's tags.
   */
  async find(pin: Pin, before?: Pin): Promise<Found | NotFound> {
    const packaged = pin.kind === 'chart' && pin.registry ? await orUnreadable(this.#packages(pin, before)) : undefined;
    if (packaged && !(packaged instanceof Unreadable)) return packaged;
    const found = await this.#inGit(pin, before);
    if ('upstream' in found || !packaged || packaged.problem.skipped) return found;
    return { ...found, reason: `${packaged.message}, and ${found.reason}` };
  }

  /** The newest version of a pin that its registry has, if that can be read. */
  async newest(pin: Pin): Promise<string | undefined> {
    const newest = pin.kind === 'image' ? await orUnreadable(newestLike(this.#registries, artifactOf(pin))) : undefined;
    return newest instanceof Unreadable ? undefined : newest;
  }

  async #packages(pin: Pin, before?: Pin): Promise<Found> {
    const now = artifactOf(pin, before);
    const charts = before
      ? [artifactOf(before), now]
      : [now, { ...now, version: await newestLike(this.#registries, now), digest: undefined }];
    const tags = charts.map(({ version }) => asVersion(version));
    const inOrder = charts.toSorted((a, b) => compareTags(asVersion(a.version), asVersion(b.version)) ?? 0);
    const git = await this.#registries.chartRepository(tags[0] === tags[1] ? [now] : inOrder);
    // The packages are watched under a name that leads to no page on GitHub.
    const upstream = this.#open({ repo: `local/${posix.basename(pin.name)}`, git, issues: 'none' });

    // Release notes are seldom packed, so they are read from the project, where the chart or the user names one.
    const named = [this.choices.upstreamOf(pin) ?? pin.repo ?? [], await chartSources(upstream, tags[1] ?? '')].flat();
    const failures: Unreadable[] = [];
    for (const repo of named.slice(0, MOST_SOURCES)) {
      const project = await this.#tagsIn(repo, pin, tags);
      if ('upstream' in project) {
        const notes = notesOfProject(project.upstream, new Map(tags.map((tag, index) => [tag, project.tags[index]])));
        return { repo, upstream: { ...upstream, notes }, tags, tagsInRepo: project.tags };
      }
      const failure = this.#opened.get(repo.toLowerCase())?.access.gaps.failure;
      if (failure && !failure.problem.permanent) failures.push(failure);
    }
    for (const failure of failures) upstream.access.gaps.note(failure);
    return { upstream, tags, tagsInRepo: [] };
  }

  /** Only the user's own word is taken as it is. Any other repository must have each of the versions. */
  async #inGit(pin: Pin, before?: Pin): Promise<Found | NotFound> {
    const versions = [...(before ? [before.version] : []), pin.version];
    const chosen = this.choices.upstreamOf(pin);
    if (chosen) return this.#tagsIn(chosen, pin, versions);
    let nearest: NotFound | undefined;
    for await (const repo of this.#candidates(pin, before)) {
      const found = await this.#tagsIn(repo, pin, versions);
      if ('upstream' in found) return found;
      if (repo === pin.repo || found.exists) nearest ??= found;
    }
    const add = `add "${pin.name}: OWNER/REPO" under upstreams in stilltrue.yml`;
    const reason = nearest
      ? `${nearest.reason}; if that is the wrong project, ${add}`
      : `its project was not found; ${add}`;
    return { reason };
  }

  async *#candidates(pin: Pin, before?: Pin): AsyncGenerator<string> {
    if (pin.repo) yield pin.repo;
    if (pin.kind === 'image')
      yield* reposAmong([await orUnreadable(this.#registries.imageSource(artifactOf(pin, before)))]);
    yield* guessesFor(pin);
    yield* await this.#namesakes(pin);
  }

  async #tagsIn(repo: string, pin: Pin, versions: string[]): Promise<Found | NotFound> {
    const upstream = remembered(this.#opened, repo.toLowerCase(), () => this.#open({ repo }));
    const tags: string[] = [];
    for (const version of versions) {
      const found = await orUnreadable(tagsOfPin(upstream.repository, version, pin));
      if (found instanceof Unreadable) return { repo, reason: found.message };
      const [tag, other] = found;
      if (other) return { repo, exists: true, reason: `in ${repo}, ${version} could be ${firstFew(found)}` };
      if (tag) tags.push(tag);
      else {
        const { stale } = await upstream.repository.refs();
        return { repo, exists: true, reason: stale?.message ?? `${repo} has no tag for ${version}` };
      }
    }
    return { repo, upstream, tags };
  }

  #open(flags: Overrides): Upstream {
    const { dismiss } = this.choices;
    const subject = { ...subjectFromFlags(flags), docs: undefined, settings: { auto: true }, dismiss };
    // A wrong guess is no failure of the run, and each pin tells of its own.
    return openUpstream(subject, { ...this.options, onGap: undefined, progress: undefined });
  }
}
