/** Whether the first commit is an ancestor of the second, and not the same. */
export type Precedes = (older: string, newer: string) => boolean;

export const LIST_PARENTS = ['rev-list', '--parents', '--topo-order', '--reverse', '--stdin'];

/** The ancestry among `commits`, from what `LIST_PARENTS` prints for them. */
export function ancestryOf(listing: string, commits: string[]): Precedes {
  const bits = new Map([...new Set(commits)].map((id, index) => [id, 1n << BigInt(index)]));
  const reached = new Map<string, bigint>();
  for (const line of listing.split('\n')) {
    const [id = '', ...parents] = line.split(' ');
    const sets = [bits.get(id), ...parents.map((parent) => reached.get(parent))].filter((set) => set !== undefined);
    // A commit with one parent shares that parent's set, which keeps a long history small.
    if (sets.length > 0)
      reached.set(
        id,
        sets.reduce((a, b) => a | b),
      );
  }
  return (older, newer) => older !== newer && ((reached.get(newer) ?? 0n) & (bits.get(older) ?? 0n)) !== 0n;
}
