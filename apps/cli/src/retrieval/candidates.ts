import { range, seededRandom, shuffle } from "@lwpir/infotheory";
import {
  bestTrial,
  filesOf,
  selectFiles,
  symbolCount,
  type CodecSpec,
  type Database,
  type Split,
  type Target,
} from "@lwpir/retrieval/codec";
import { withProgress } from "../progress.ts";

/** Images with pixels from the first of these up are tried as WebP, and up to the second through a network. */
const PIXELS = { fewestForWebp: 40 * 40, mostForNetwork: 64 * 64 };

/** WebP's one setting is tuned on this many files. */
const WEBP_SAMPLE = { image: 300, photo: 24 };

/** What a codec is sought for. */
export interface Search {
  readonly target: Target;
  /** The mean number of files in an answer. */
  readonly bucket: number;
  readonly files?: number;
  readonly seed: number;
  readonly steps?: number;
}

/** Photographs need no training, so a few of them at random both tune the codec and judge it. */
export function samplePhotos(database: Database, least: number, seed: number): Split {
  const order = shuffle(range(database.count), seededRandom(seed));
  return {
    train: selectFiles(database, []),
    validation: selectFiles(database, order.slice(0, least * Math.ceil(WEBP_SAMPLE.photo / least))),
  };
}

async function webp({ validation }: Split, { target, bucket }: Search): Promise<CodecSpec> {
  const { tunePhotoCodec } = await import("@lwpir/io/image");
  const sample = selectFiles(validation, range(Math.min(validation.count, WEBP_SAMPLE.image)));
  const trials = await withProgress("Tuning WebP", (onProgress) => tunePhotoCodec(sample, bucket, target, onProgress));
  return bestTrial(trials, target).codec;
}

async function network(split: Split, search: Search): Promise<CodecSpec> {
  const { trainCodec } = await import("@lwpir/train/codec");
  return withProgress("Training", (onProgress) => trainCodec(split, { ...search, onProgress }));
}

async function quantizer(split: Split, { target, bucket, files, seed }: Search): Promise<CodecSpec | undefined> {
  const { designForData } = await import("@lwpir/theory/codes");
  const { shape } = split.train;
  const [train, validation] = [split.train, split.validation].map(filesOf);
  const perFile = "rate" in target ? { bitsPerFile: (target.rate * (symbolCount(shape) ?? 1)) / bucket } : target;
  return designForData({ train, validation, shape, size: Math.floor(bucket), files, target: perFile, seed });
}

/** The best codec of each family that suits the files. */
export async function candidateCodecs(split: Split, search: Search): Promise<CodecSpec[]> {
  const { shape } = split.train;
  if (shape.kind === "photo") return [await webp(split, search)];
  const pixels = shape.kind === "image" ? shape.width * shape.height : 0;
  const { MAX_WIDTH } = await import("@lwpir/models/codec");
  const isSmall = pixels <= PIXELS.mostForNetwork && (symbolCount(shape) ?? 0) <= MAX_WIDTH;
  if (shape.kind === "vector" && !isSmall) {
    throw new RangeError(`the vectors hold ${shape.length} numbers, but lossy codecs take at most ${MAX_WIDTH}`);
  }
  return [
    { name: "lossless" },
    isSmall ? await network(split, search) : undefined,
    pixels >= PIXELS.fewestForWebp ? await webp(split, search) : undefined,
    shape.kind === "image" ? undefined : await quantizer(split, search),
  ].filter((codec) => codec !== undefined);
}
