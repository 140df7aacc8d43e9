const WORDS = `agent answer backoff budget buffer call channel client config daemon error event gateway history index
key limit message model output policy provider queue record reply request retry route runtime schedule server session
state stream task text timeout token tool turn the a of to and is when with each after before from keeps sends reads`.split(
  /\s+/,
);

/** A source of sentences that are the same for the same seed. */
export function writer(seed) {
  let state = seed + 1;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const words = (count) => times(count, () => WORDS[below(WORDS.length)]).join(' ');
  return { below, words, sentence: () => `The ${words(8 + below(12))}.` };
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}
