import {
  argmax,
  entropyTerm,
  jointEntropy,
  leastDistortions,
  normalize,
  range,
  sum,
  sumOfEntropyTerms,
  type Channel,
  type DistortionMatrix,
  type Distribution,
  type Joint,
} from "@lwpir/infotheory";
import { tableOf, type History } from "./problem.ts";

/** Agent A holds the public x1 and the private y1; agent B holds x2 and y2. A source is a joint with those axes. */
export type Agent = "A" | "B";

/** A mechanism of any number of rounds, as a tree: one message, and what follows each of its values. */
export interface Protocol {
  readonly speaker: Agent;
  /** From the speaker's public value to the message. */
  readonly channel: Channel;
  /** The rest of the protocol, for each value of the message. Where there is none, the exchange ends. */
  readonly replies?: readonly (Protocol | undefined)[];
}

/** A matrix of costs, in which Infinity forbids a reconstruction, or log-loss in bits. */
export type Distortion = DistortionMatrix | "log-loss";

/** A point of the leakage-distortion region. */
export interface LeakageDistortion {
  /** I(Y₁; messages, X₂): what B learns of A's private data, in bits. */
  readonly leakage1: number;
  /** I(Y₂; messages, X₁), in bits. */
  readonly leakage2: number;
  /** Expected distortion of B's best reconstruction of X₁. */
  readonly distortion1: number;
  /** Expected distortion of A's best reconstruction of X₂. */
  readonly distortion2: number;
}

/** The messages of one exchange, and their chance as a product of one factor for each agent's public value. */
export type Transcript = Readonly<Record<Agent, Float64Array>>;

/** The agent who is not `agent`. */
export const otherThan = (agent: Agent): Agent => (agent === "A" ? "B" : "A");

/** P(speaker's public, listener's public, speaker's private). */
export function tableFor(source: Joint, speaker: Agent): Joint {
  const [own, other] = speaker === "A" ? [1, 2] : [2, 1];
  return tableOf(source, { public: `x${own}`, private: `y${own}`, side: `x${other}` });
}

/** The transcript before anything is said, given the table for A. */
export function silence({ shape }: Joint): Transcript {
  return { A: new Float64Array(shape[0]).fill(1), B: new Float64Array(shape[1]).fill(1) };
}

/** A transcript as the speaker's side of the problem sees it. */
export function historyFor(transcript: Transcript, speaker: Agent): History {
  return { speaker: transcript[speaker], listener: transcript[otherThan(speaker)] };
}

/** The transcript after one more message. */
export function extend(transcript: Transcript, { speaker, channel, replies }: Protocol, message: number): Transcript {
  if (channel.inputs !== transcript[speaker]?.length) {
    throw new RangeError(
      `agent ${speaker} has ${transcript[speaker]?.length} values but a channel has ${channel.inputs} inputs`,
    );
  }
  if (replies && replies.length !== channel.outputs) {
    throw new RangeError(`a message has ${channel.outputs} values but ${replies.length} replies`);
  }
  return { ...transcript, [speaker]: transcript[speaker].map((chance, x) => chance * channel.rows[x][message]) };
}

function* transcripts(protocol: Protocol | undefined, soFar: Transcript): Generator<Transcript> {
  if (!protocol) return yield soFar;
  for (const message of range(protocol.channel.outputs)) {
    const next = extend(soFar, protocol, message);
    if (next[protocol.speaker].some(Boolean)) yield* transcripts(protocol.replies?.[message], next);
  }
}

/** The masses of the speaker's public and private values, jointly with a history and the listener's value z. */
function beliefs(
  { shape: [values, sides, secrets], p }: Joint,
  history: History,
  z: number,
): Record<"public" | "private", Float64Array> {
  const masses = { public: new Float64Array(values), private: new Float64Array(secrets) };
  for (let x = 0; x < values; x++) {
    const chance = history.speaker[x] * history.listener[z];
    for (let y = 0; chance > 0 && y < secrets; y++) {
      const mass = chance * p[(x * sides + z) * secrets + y];
      masses.public[x] += mass;
      masses.private[y] += mass;
    }
  }
  return masses;
}

/** The total mass times the entropy of its normalised parts, in bits. */
const weightedEntropy = (masses: Float64Array): number => sumOfEntropyTerms(masses) - entropyTerm(sum(masses));

/** Each reconstruction's expected cost. An infinite cost counts only where its value is possible. */
function risks(masses: Readonly<Float64Array>, costs: DistortionMatrix): number[] {
  const possible = range(masses.length).filter((x) => masses[x] > 0);
  return range(costs[0].length).map((guess) => sum(possible.map((x) => masses[x] * costs[x][guess])));
}

const argmin = (values: readonly number[]): number => argmax(values.map((value) => -value));

/**
 * The exact leakages and distortions of a protocol, with optimal decoders. Both distortions default to log-loss.
 * Transcripts are visited one at a time, so memory does not grow with their number.
 */
export function evaluateProtocol(
  source: Joint,
  protocol: Protocol,
  { x1 = "log-loss", x2 = "log-loss" }: { readonly x1?: Distortion; readonly x2?: Distortion } = {},
): LeakageDistortion {
  const start = silence(tableFor(source, "A"));

  function sideOf(speaker: Agent, costs: Distortion): [leakage: number, distortion: number] {
    const table = tableFor(source, speaker);
    if (costs !== "log-loss") leastDistortions(table.shape[0], costs);
    let [equivocation, distortion] = [0, 0];
    for (const transcript of transcripts(protocol, start)) {
      const history = historyFor(transcript, speaker);
      for (const z of range(table.shape[1]).filter((z) => history.listener[z] > 0)) {
        const masses = beliefs(table, history, z);
        equivocation += weightedEntropy(masses.private);
        distortion +=
          costs === "log-loss"
            ? weightedEntropy(masses.public)
            : risks(masses.public, costs).reduce((a, b) => Math.min(a, b));
      }
    }
    return [Math.max(0, jointEntropy(table, "y") - equivocation), Math.max(0, distortion)];
  }

  const [[leakage1, distortion1], [leakage2, distortion2]] = [sideOf("A", x1), sideOf("B", x2)];
  return { leakage1, leakage2, distortion1, distortion2 };
}

/** What one agent has seen: its own public value, and every message so far. */
export interface View {
  readonly agent: Agent;
  readonly value: number;
  readonly messages: readonly number[];
}

/**
 * The optimal decoder: an agent's posterior on the other's public value, which is the best answer under log-loss, and
 * the reconstruction of least expected cost (by default, the likeliest value).
 */
export function decode(
  source: Joint,
  protocol: Protocol,
  { agent, value, messages }: View,
  costs?: DistortionMatrix,
): { posterior: Distribution; reconstruction: number } {
  let transcript = silence(tableFor(source, "A"));
  let node: Protocol | undefined = protocol;
  for (const message of messages) {
    if (node?.channel.rows[0][message] === undefined)
      throw new RangeError(`the protocol never sends ${messages.join(", ")}`);
    transcript = extend(transcript, node, message);
    node = node.replies?.[message];
  }
  const speaker = otherThan(agent);
  const masses = beliefs(tableFor(source, speaker), historyFor(transcript, speaker), value).public;
  if (!(sum(masses) > 0)) throw new RangeError(`agent ${agent} never sees these messages with the value ${value}`);
  if (costs) leastDistortions(masses.length, costs);
  return { posterior: normalize(masses), reconstruction: costs ? argmin(risks(masses, costs)) : argmax(masses) };
}
