const GRAM = 4;

/** Tells at a glance that a text lacks a string, by the runs of four characters that it has. It is a Bloom filter. */
export class Sieve {
  readonly #bits: Uint8Array;
  readonly #shift: number;

  constructor(text: string) {
    // Code repeats itself, so about two bits for each character leave most of them clear.
    const power = Math.max(8, Math.ceil(Math.log2(text.length + 1)) + 1);
    this.#bits = new Uint8Array(2 ** power / 8);
    this.#shift = 32 - power;
    for (let at = 0; at + GRAM <= text.length; at++) {
      const bit = this.#bitOf(text, at);
      this.#bits[bit >>> 3] = (this.#bits[bit >>> 3] as number) | (1 << (bit & 7));
    }
  }

  mayHave(literal: string): boolean {
    for (let at = 0; at + GRAM <= literal.length; at++) {
      const bit = this.#bitOf(literal, at);
      if (!((this.#bits[bit >>> 3] as number) & (1 << (bit & 7)))) return false;
    }
    return true;
  }

  #bitOf(text: string, at: number): number {
    let gram = 0;
    for (let offset = 0; offset < GRAM; offset++) gram = (gram << 8) ^ text.charCodeAt(at + offset);
    return Math.imul(gram, 0x9e3779b1) >>> this.#shift;
  }
}
