/** A source of randomness. */
export interface Random {
  /** A uniform integer from 0 to 2³² − 1. */
  uint32(): number;
  /** A uniform multiple of 2⁻⁵³ in [0, 1). */
  uniform(): number;
  /** An exactly uniform integer from 0 to n − 1, for a whole n from 1 to 2³². */
  below(n: number): number;
  /** Overwrites `words` with uniform integers: the fast way to draw many. */
  fill(words: Uint32Array): void;
}

function fromWords(fill: (words: Uint32Array) => void): Random {
  const buffer = new Uint32Array(4096);
  let next = buffer.length;

  function uint32(): number {
    if (next === buffer.length) {
      fill(buffer);
      next = 0;
    }
    return buffer[next++];
  }

  function below(n: number): number {
    if (!(Number.isInteger(n) && n >= 1 && n <= 2 ** 32)) {
      throw new RangeError(`the bound is ${n}, but must be a whole number from 1 to 2^32`);
    }
    // Words past the last whole multiple of n would favour small results.
    const width = Math.floor(2 ** 32 / n);
    for (;;) {
      const value = Math.floor(uint32() / width);
      if (value < n) return value;
    }
  }

  return { uint32, below, fill, uniform: () => ((uint32() >>> 5) * 2 ** 26 + (uint32() >>> 6)) / 2 ** 53 };
}

/** Cryptographically secure randomness, for everything that protects someone. */
export function secureRandom(): Random {
  const wordsPerCall = 16_384; // Web Crypto's limit
  return fromWords((words) => {
    for (let start = 0; start < words.length; start += wordsPerCall) {
      crypto.getRandomValues(words.subarray(start, start + wordsPerCall));
    }
  });
}

/** Repeatable randomness (Doty-Humphrey's sfc32) for training, simulation and tests. It protects nobody. */
export function seededRandom(seed: number): Random {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`seed is ${seed}, but must be a whole number`);
  const state = Int32Array.of(0x9e3779b9, seed, Math.floor(seed / 2 ** 32), 1);

  function fill(words: Uint32Array): void {
    // Destructuring would hide from the engine that these are 32-bit integers, and slow the loop severalfold.
    let a = state[0];
    let b = state[1];
    let c = state[2];
    let counter = state[3];
    for (let i = 0; i < words.length; i++) {
      const word = (a + b + counter) | 0;
      counter = (counter + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + word) | 0;
      words[i] = word;
    }
    state.set([a, b, c, counter]);
  }

  fill(new Uint32Array(20)); // Nearby seeds start out alike.
  return fromWords(fill);
}
