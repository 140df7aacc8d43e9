import { posix } from 'node:path';
import { groupBy, without } from '../base/lists.js';
import type { Deployment } from '../deployment/deployment.js';
import { type FoundPins, findPins, type Pinned } from '../deployment/find-pins.js';
import type { Pin } from '../deployment/instance.js';

/** A pin as it is now, and as it was. With no `before`, it is to be set against its newest release. */
export interface Move extends Pinned {
  before?: Pin;
}

/** The pins whose version or digest differs. One that was only added or removed has not moved. */
export async function movedPins(base: Deployment, head: Deployment, changed: string[]): Promise<FoundPins<Move>> {
  const scope = await filesConcerned(head, changed);
  const [old, now] = [await findPins(base, base.paths.filter(scope)), await findPins(head, head.paths.filter(scope))];
  const befores = earlierPins(
    old.pinned.map(({ pin }) => pin),
    now.pinned.map(({ pin }) => pin),
  );
  const pinned = now.pinned.flatMap((each) => {
    const { version, digest } = each.pin;
    const before = befores.get(each.pin);
    const hasMoved = before && (version !== before.version || (digest && before.digest && digest !== before.digest));
    return hasMoved ? { ...each, before } : [];
  });
  return { pinned, problems: [...now.problems, ...old.problems].filter(({ file }) => changed.includes(file)) };
}

/** A pin can move to another file or another registry in the same change. */
const LIKENESSES: ((pin: Pin) => string)[] = [
  ({ file, kind, name }) => [file, kind, name].join('\0'),
  ({ kind, name }) => [kind, name].join('\0'),
  ({ file, kind, name }) => [posix.dirname(file), kind, posix.basename(name)].join('\0'),
];

/** The old pin that each new one takes the place of. */
function earlierPins(olds: Pin[], news: Pin[]): Map<Pin, Pin> {
  const id = ({ file, kind, name, version, digest }: Pin): string => [file, kind, name, version, digest].join('\0');
  const [befores, left] = [new Map<Pin, Pin>(), new Set(olds)];
  for (const likeness of LIKENESSES) {
    const candidates = groupBy([...left], likeness);
    for (const [key, pins] of groupBy(
      news.filter((pin) => !befores.has(pin)),
      likeness,
    )) {
      const earlier = candidates.get(key) ?? [];
      const [fresh, stale] = [without(pins, earlier, id), without(earlier, pins, id)];
      // As many pins as before are the same ones in the same order, unless they were only put in another order.
      const isAligned = earlier.length === pins.length && fresh.length > 0;
      for (const [index, pin] of pins.entries()) {
        const before = isAligned ? earlier[index] : fresh.includes(pin) ? stale[fresh.indexOf(pin)] : pin;
        if (before) befores.set(pin, before);
      }
      for (const pin of earlier) if (isAligned || stale.indexOf(pin) < fresh.length) left.delete(pin);
    }
  }
  return befores;
}

/** A changed version may be used by the files beside it, as with `.env`, or by a release or a service anywhere. */
async function filesConcerned(head: Deployment, changed: string[]): Promise<(path: string) => boolean> {
  const folders = new Set(changed.map((path) => posix.dirname(path)));
  const users = new Set<string>();
  for (const path of changed.filter((each) => /\.ya?ml$/.test(each))) {
    const text = await head.text(path).catch(() => '');
    const isSource = /^kind: *(OCIRepository|GitRepository|HelmChart)/m.test(text);
    const names = isSource ? [...text.matchAll(/\bname: *(?:&\S+ +)?["']?([\w.-]+)/g)] : [];
    for (const words of [...names.map(([, name = '']) => ['HelmRelease', name]), ['extends', posix.basename(path)]]) {
      for (const { file } of await head.having(...words)) users.add(file);
    }
  }
  return (path) => folders.has(posix.dirname(path)) || users.has(path);
}
