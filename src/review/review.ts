import pLimit from 'p-limit';
import { distinctProblems, type Problem, UsageError } from '../base/errors.js';
import { type FileProblem, findPins } from '../deployment/find-pins.js';
import type { AccessOptions } from '../upstream/access.js';
import { Checkout } from './checkout.js';
import { type Choices, readChoices } from './choices.js';
import { movedPins } from './moves.js';
import type { PinList, PinReview, ReviewResult } from './result.js';

/** Most of a pin's time is spent waiting for git. */
const SIDE_BY_SIDE = 4;

export interface ReviewOptions extends AccessOptions {
  /** Any folder of the deployment repository; by default the current one. */
  folder?: string;
  /** By default `HEAD`. */
  base?: string;
  /** By default the working tree. */
  head?: string;
  /** Set each pin of `head` against its newest release. */
  latest?: boolean;
  /** The `OWNER/REPO` behind each name of a pin. */
  upstreams?: Record<string, string>;
}

/** Lists the pins of a deployment repository. It needs no network. */
export async function listPins(options: Pick<ReviewOptions, 'folder' | 'head' | 'cache'> = {}): Promise<PinList> {
  const { head, choices } = await open(options);
  const { pinned, problems } = await findPins(head);
  const pins = pinned.map(({ pin }) => pin).filter((pin) => !choices.ignores(pin));
  return { pins: pins.map(({ repo, ...listed }) => listed), problems: unignored(problems, choices) };
}

/** Reviews each pin that moved, against the config as it is now. It stores nothing but in the cache. */
export async function review(options: ReviewOptions = {}): Promise<ReviewResult> {
  const { latest = false, progress } = options;
  if (latest && options.base) throw new UsageError('--latest compares with the newest releases, and takes no BASE');
  const { checkout, commit, head, choices } = await open(options);
  const moved = async (): ReturnType<typeof movedPins> => {
    const named = await checkout.commit(options.base ?? 'HEAD');
    const base = await checkout.fork(named, commit ?? (await checkout.commit('HEAD')));
    return movedPins(await checkout.at(base, commit ? undefined : head), head, await checkout.changed(base, commit));
  };
  const { pinned, problems } = await (latest ? findPins(head) : moved());
  const wanted = pinned.filter(({ pin }) => !choices.ignores(pin));
  let pins: PinReview[] = [];
  if (wanted.length > 0) {
    const [{ Upstreams }, { reviewPin }] = await Promise.all([import('./find-upstream.js'), import('./review-pin.js')]);
    const upstreams = new Upstreams(choices, options);
    pins = await pLimit(SIDE_BY_SIDE).map(wanted, (move, index) => {
      progress?.(`reviewing ${move.pin.name} (${index + 1} of ${wanted.length})`);
      return reviewPin(move, upstreams);
    });
  }
  return { latest, pins, problems: unignored(problems, choices) };
}

async function open(options: ReviewOptions) {
  const checkout = new Checkout(options.folder ?? '.', options);
  const commit = options.head === undefined ? undefined : await checkout.commit(options.head);
  const head = await (commit ? checkout.at(commit) : checkout.workingTree());
  return { checkout, commit, head, choices: await readChoices(head, options.upstreams) };
}

function unignored(problems: FileProblem[], choices: Choices): Problem[] {
  return distinctProblems(problems.filter((each) => !choices.ignores(each)).map(({ file, ...problem }) => problem));
}
