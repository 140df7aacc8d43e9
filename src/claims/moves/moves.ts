import { filledIn, type JudgedClaim } from '../reading.js';

/** Evidence that was followed to a place which the watch does not name. */
export interface Move {
  claim: string;
  /** Its label at the old place. */
  from: string;
  /** Its label at the new place. */
  to: string;
  /** The first version that was read there. */
  version: string;
}

export function movesOf(claims: JudgedClaim[]): Move[] {
  return claims.flatMap(({ id, at }) => {
    const moves = new Map<string, Move>();
    for (const [version, { evidence }] of Object.entries(at)) {
      for (const { key, label, movedTo } of evidence.map(filledIn)) {
        const name = `${key} ${movedTo}`;
        if (movedTo && !moves.has(name)) moves.set(name, { claim: id, from: label, to: movedTo, version });
      }
    }
    return [...moves.values()];
  });
}

export function moveSentence({ claim, from, to, version }: Move): string {
  return `${claim}: ${from} moved to ${to} in ${version}. "stilltrue repair" writes that into the watch.`;
}
