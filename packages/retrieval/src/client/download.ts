import { readAtMost } from "../codec/bytes.ts";

/** A reply has timed out unless this many more bytes arrive in each period, so a trickle cannot hold a client. */
const PROGRESS_BYTES = 16_384;

/** The innermost message, since `fetch` itself says only that it failed. */
function reasonOf({ cause, message }: Error): string {
  return (cause ? reasonOf(cause as Error) : "") || message;
}

/**
 * The body of one GET, which `what` names in errors. It never retries or follows a redirect, and sends neither
 * cookies nor the address of the page, which might name the wanted file.
 */
export async function download(url: URL, what: string, limit: number, seconds: number): Promise<Uint8Array> {
  const abort = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due = 0;
  function extend(received: number): void {
    if (received < due) return;
    due = received + PROGRESS_BYTES;
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(new Error(`it timed out after ${seconds} s`)), 1000 * seconds);
  }

  let stage = `cannot fetch ${what} from ${url.origin}`;
  try {
    extend(0);
    const response = await fetch(url, {
      signal: abort.signal,
      redirect: "error",
      credentials: "omit",
      referrerPolicy: "no-referrer",
    });
    if (response.status === 404) {
      const cause = what === "the manifest" ? "no database is published there" : "the database has changed: try again";
      throw new Error(`the server replied 404, so ${cause}`);
    }
    if (response.status !== 200 || !response.body) throw new Error(`the server replied ${response.status}`);
    stage = `${what} did not arrive whole`;
    return await readAtMost(response.body, limit, extend);
  } catch (cause) {
    abort.abort();
    throw new Error(`${stage}: ${reasonOf(cause as Error)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}
