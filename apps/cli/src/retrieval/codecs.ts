import { losslessCodec, type OpenCodec } from "@lwpir/retrieval/codec";

/** Opens a codec by its name, and loads only what that codec needs. */
export const openCodec: OpenCodec = async (spec, shape) => {
  switch (spec.name) {
    case "lossless":
      return losslessCodec(shape);
    case "photo":
      return (await import("@lwpir/io/image")).photoCodec(spec, shape);
    case "network":
      await (await import("@lwpir/models")).loadBackend();
      return (await import("@lwpir/models/codec")).networkCodec(spec, shape);
    default:
      return (await import("@lwpir/retrieval/quantizers")).openQuantizer(spec, shape);
  }
};
