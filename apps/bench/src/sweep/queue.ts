import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { ATTEMPTS, threadPool, type Runner } from "./pool.ts";
import type { Cells, Job } from "./tasks.ts";

const QUEUE = "lwpir-sweep";

/** A worker that has not renewed its claim on a job for this many milliseconds is taken for dead. */
const CLAIM = 5000;

/** Finished jobs stay in Redis this many seconds, for a sweep that was interrupted before it collected them. */
const KEPT = { age: 7 * 24 * 3600 };

async function connect(url: string): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url)) throw new RangeError("--queue must be a redis:// or rediss:// address");
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  const [outcome] = await Promise.race([once(redis, "ready"), redis.connect().then(() => [])]).catch((error) => [
    error,
  ]);
  if (!(outcome instanceof Error)) return redis.on("error", (error) => console.error(`Redis: ${error.message}`));
  redis.disconnect();
  throw new Error(`cannot reach Redis at ${new URL(url).host}: ${outcome.message}`);
}

/** Hands jobs to the workers of a Redis. A job whose id is already there is not added again, so a sweep can resume. */
export async function queueRunner(url: string): Promise<Runner> {
  const connection = await connect(url);
  const queue = new Queue<Job, Cells>(QUEUE, { connection });
  if ((await queue.getWorkersCount()) === 0) console.error("Waiting for a worker: pnpm bench worker --queue URL");
  return {
    async run(job, jobId) {
      await queue.add(job.task, job, { jobId, removeOnComplete: KEPT, removeOnFail: KEPT });
      for (;;) {
        const stored = await queue.getJob(jobId);
        if (!stored) throw new Error("a job has vanished from Redis: run the sweep again to resume");
        if (stored.finishedOn !== undefined) {
          await stored.remove();
          if (!stored.returnvalue) throw new Error(`a job failed on its worker: ${stored.failedReason}`);
          return stored.returnvalue;
        }
        await setTimeout(500);
      }
    },
    async close() {
      await queue.close();
      connection.disconnect();
    },
  };
}

/** Runs the queue's jobs on this machine until SIGINT or SIGTERM, and then finishes those that it has begun. */
export async function serveQueue(url: string, threads: number): Promise<void> {
  const connection = await connect(url);
  const pool = threadPool(threads);
  // The jobs run in threads, which leaves this one free to renew the claims on them.
  const worker = new Worker<Job, Cells>(QUEUE, ({ data, id = "" }) => pool.run(data, id), {
    connection,
    concurrency: threads,
    lockDuration: CLAIM,
    stalledInterval: CLAIM / 2,
    maxStalledCount: ATTEMPTS,
  });
  worker.on("active", ({ data }) => console.log(`Running ${data.task} ${JSON.stringify(data.settings)}`));
  worker.on("error", (error) => console.error(error.message));
  console.log(`Waiting for jobs, with ${threads} thread${threads === 1 ? "" : "s"}.`);
  await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  await worker.close();
  await pool.close();
  connection.disconnect();
}
