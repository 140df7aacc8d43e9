import picomatch from 'picomatch';
import { UsageError } from '../base/errors.js';
import { nearest } from '../base/words.js';
import { type Deployment, reasonOf } from '../deployment/deployment.js';
import { isNamed } from '../deployment/find-pins.js';
import type { Pin } from '../deployment/instance.js';
import type { Node } from '../deployment/node.js';
import { parseRepo } from '../watch/names.js';

const KEYS = ['upstreams', 'ignore', 'dismiss'];

/** What the user has chosen in `stilltrue.yml` and with flags. */
export interface Choices {
  upstreamOf(pin: Pin): string | undefined;
  ignores(found: { file: string } | Pin): boolean;
  dismiss: Record<string, string>;
}

export async function readChoices(deployment: Deployment, flags: Record<string, string> = {}): Promise<Choices> {
  const file = (await deployment.files.list('.')).find((path) => /^stilltrue\.ya?ml$/.test(path));
  const documents = file ? await deployment.documents(file).catch(reasonOf) : [];
  if (typeof documents === 'string') throw new UsageError(`${file}: ${documents}`);
  const [top] = documents;
  const refuse = ({ place }: Node, message: string): never => {
    throw new UsageError(`${place.file}:${place.line}: ${message}`);
  };
  if (top && !top.isTable) refuse(top, `the file takes the keys ${KEYS.join(', ')}`);
  for (const key of top?.children.filter(({ name }) => !KEYS.includes(name)) ?? []) {
    const meant = nearest(key.name, KEYS);
    const hint = meant ? `did you mean ${meant}?` : `the keys are ${KEYS.join(', ')}`;
    refuse(key, `there is no key "${key.name}"; ${hint}`);
  }
  const table = (key: string, shape: string, read: (text: string) => string | undefined): [string, string][] => {
    const [node, message] = [top?.get(key), `${key} takes lines such as ${shape}`];
    if (node?.items.length && !node.isTable) refuse(node, message);
    return (node?.children ?? []).map((each) => [each.name, read(each.text ?? '') || refuse(each, message)]);
  };
  const given = Object.entries(flags).map(([name, typed]): [string, string] => {
    const repo = parseRepo(typed.trim());
    if (!repo || !name) throw new UsageError('--upstream takes NAME=OWNER/REPO, as in ghcr.io/acme/widget=acme/widget');
    return [name, repo];
  });
  const longestFirst = (entries: [string, string][]): [string, string][] =>
    entries.toSorted(([a], [b]) => b.length - a.length);
  const upstreams = [given, table('upstreams', '"ghcr.io/acme/widget: acme/widget"', parseRepo)].flatMap(longestFirst);
  const ignored = (top?.get('ignore').items ?? []).map(
    (each) => each.text || refuse(each, 'ignore takes a list of names and globs'),
  );
  const globs = ignored.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]);
  const matches = picomatch(globs, { dot: true });
  return {
    upstreamOf: (pin) => upstreams.find(([name]) => isNamed(pin, name))?.[1],
    ignores: (found) =>
      matches(found.file) || ('name' in found && (matches(found.name) || ignored.some((name) => isNamed(found, name)))),
    dismiss: Object.fromEntries(table('dismiss', '"ID: the reason"', (text) => text)),
  };
}
