import { fastify, type FastifyInstance, type FastifyServerOptions } from "fastify";
import { paths } from "../codec/catalog.ts";
import type { Publication } from "./publication.ts";

const IMMUTABLE = "public, max-age=31536000, immutable";

/** Options of `createServer`. */
export interface ServerOptions {
  /** The web origin whose pages may read the replies, or "*" for all. By default, no other origin may. */
  readonly cors?: string;
  /** Fastify's request log, which is off by default. */
  readonly logger?: FastifyServerOptions["logger"];
}

/** A stateless Fastify server of a publication. Call its `listen`, and later its `close`. */
export function createServer(
  { fingerprint, manifest, documents, answers }: Publication,
  { cors, logger }: ServerOptions = {},
): FastifyInstance {
  const server = fastify({ logger, forceCloseConnections: true, requestTimeout: 30_000 });
  if (cors) {
    server.addHook("onRequest", (_, reply, done) => {
      reply.header("access-control-allow-origin", cors);
      done();
    });
  }
  for (const [path, bytes] of [...documents, [paths.manifest, manifest] as const]) {
    const headers = {
      "content-type": "application/json",
      "cache-control": bytes === manifest ? "no-cache" : IMMUTABLE,
    };
    server.get(`/${path}`, (_, reply) => void reply.headers(headers).send(bytes));
  }
  server.get<{ Params: { query: string } }>(`/${paths.answer(fingerprint, ":query")}`, ({ params }, reply) => {
    const answer = answers[Number(params.query)];
    if (answer) reply.header("cache-control", IMMUTABLE).send(answer);
    else reply.callNotFound();
  });
  return server;
}
