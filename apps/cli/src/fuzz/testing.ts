import { readFileSync } from "node:fs";
import { expect } from "@jest/globals";
import { seededRandom, type Random } from "@lwpir/infotheory";

const RUNS = Number(process.env.LWPIR_FUZZ_RUNS ?? 300);

/** A committed file, by its path below packages/. */
export const fixture = (path: string) => readFileSync(new URL(`../../../../packages/${path}`, import.meta.url), "utf8");

/** One of `items`, at random. */
export const pick = <T>(items: readonly T[], random: Random) => items[random.below(items.length)];

/** Bytes that mean something to one of the formats. */
const TELLING = Buffer.from("\0\x01\x7f\x80\xff\n\r\t \"',;.-e019()[]{}", "latin1");

/** A few bytes changed, or a stretch removed or repeated, or the end cut off. */
export function damageBytes(original: string | Uint8Array, random: Random): Buffer {
  let bytes = Buffer.from(original);
  for (let edits = 1 + random.below(3); edits > 0 && bytes.length > 0; edits--) {
    const at = random.below(bytes.length);
    const [head, tail, end] = [bytes.subarray(0, at), bytes.subarray(at), 1 + random.below(12)];
    const splice = (removed: number, ...added: number[]) => [head, Buffer.from(added), tail.subarray(removed)];
    const flipped = splice(1, bytes[at] ^ (1 << random.below(8)));
    const telling = TELLING[random.below(TELLING.length)];
    const repeated = splice(0, ...tail.subarray(0, end));
    bytes = Buffer.concat(
      pick([flipped, splice(1, telling), splice(0, telling), splice(end), repeated, [head]], random),
    );
  }
  return bytes;
}

const NUMBERS = [0, 1, 2, 3, -1, 0.5, 1e-300, 255, 4096, 2 ** 16, 2 ** 31, 2 ** 32, 2 ** 53 - 1, 1e308];
const OTHERS = [undefined, null, true, "", "1", "?!", "__proto__", [], [[]], [null], {}, { length: 1e9 }];
const UNPRINTABLE = { toString: 0, valueOf: 0 };

/** A copy of a JSON value in which one field, at any depth, is missing, of another type or of another size. */
export function damageField(value: unknown, random: Random): unknown {
  if (typeof value === "object" && value !== null && Object.keys(value).length > 0) {
    const [key, field] = pick(Object.entries(value), random);
    const similar =
      typeof field === "number" ? NUMBERS : Array.isArray(field) ? [field.slice(1), field.concat(field)] : [];
    const replace = () =>
      pick<unknown>(similar.length > 0 && random.below(2) ? similar : [...OTHERS, UNPRINTABLE, 7], random);
    const changed = typeof field !== "number" && random.below(5) ? damageField(field, random) : replace();
    return Object.assign(structuredClone(value), { [key]: changed });
  }
  return typeof value === "string" && random.below(2) ? damageBytes(value, random).toString() : pick(OTHERS, random);
}

/** JSON text that is damaged in either way. */
export function damageJson(text: string, random: Random): string {
  return random.below(3) ? JSON.stringify(damageField(JSON.parse(text), random)) : damageBytes(text, random).toString();
}

/** What the engine says when a reader has trusted its input. */
const ACCIDENT =
  /Cannot (read|convert|destructure|use)|is not (a function|iterable)|Invalid (\w+ )*(length|character)|allocation failed|call stack|out of bounds|\n/;

/**
 * Runs `attempt` on damaged inputs: 300, or as many as `LWPIR_FUZZ_RUNS` says. Each must succeed, or be refused with
 * a message that we wrote.
 */
export async function fuzz<T>(damage: (random: Random) => T, attempt: (input: T) => unknown): Promise<void> {
  const faults = new Map<string, T>();
  const random = seededRandom(1);
  let refused = 0;
  for (let run = 0; run < RUNS; run++) {
    const input = damage(random);
    try {
      await attempt(input);
    } catch (error) {
      const { name, message } = error as Error;
      if (!["Error", "RangeError"].includes(name) || ACCIDENT.test(message)) faults.set(`${name}: ${message}`, input);
      refused++;
    }
  }
  expect([...faults].slice(0, 8)).toEqual([]);
  // Unless both happen, the damage is too light or the undamaged input is wrong.
  expect(refused).toBeGreaterThan(0);
  expect(refused).toBeLessThan(RUNS);
}
