import { on } from "node:events";
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { ArchiveFile } from "../sources/archive.ts";
import { type ArchiveFormat, writeArchive } from "./write-archive.ts";

// The build puts the thread's program beside this module's, in the same format.
const PROGRAM = new URL(`./archive-worker${extname(import.meta.url)}`, import.meta.url);
/** About what repays a thread's start. */
const BYTES_PER_THREAD = 2 * 1024 * 1024;
const MOST_THREADS = 4;
/** Files wait in memory for their thread, so what comes after this much is left to the main thread. */
const MOST_BYTES_WAITING = 256 * 1024 * 1024;

export interface ArchiveJob {
  /** Of its files together. */
  size: number;
  read(): ArchiveFile[];
}

interface Thread {
  worker: Worker;
  answers: AsyncIterator<Uint8Array[]>;
  sent: ArchiveJob[];
  /** The size of the jobs that it was sent. */
  load: number;
}

/** Compresses on spare cores while the main thread does other work. The bytes do not depend on who wrote them. */
export class ArchivePool implements Disposable {
  readonly #format: ArchiveFormat;
  readonly #mostThreads: number;
  readonly #threads: Thread[] = [];
  readonly #unsent: ArchiveJob[] = [];
  /** For each job that was sent, a flag that whoever begins the job sets. */
  readonly #claims = new Map<ArchiveJob, Int8Array>();
  #size = 0;

  constructor(format: ArchiveFormat, spareCores = availableParallelism() - 1) {
    this.#format = format;
    this.#mostThreads = Math.min(spareCores, MOST_THREADS);
  }

  /** Gives a thread a head start on a job, once there is enough work to start a thread for. */
  offer(job: ArchiveJob): void {
    this.#size += job.size;
    if (this.#size > MOST_BYTES_WAITING) return;
    this.#unsent.push(job);
    if (this.#threads.length + 1 <= Math.min(this.#mostThreads, this.#size / BYTES_PER_THREAD)) this.#startThread();
    if (this.#threads.length > 0) for (const each of this.#unsent.splice(0)) this.#send(each);
  }

  #startThread(): void {
    // The caller's own flags, such as --input-type, need not suit a thread.
    const worker = new Worker(PROGRAM, { workerData: this.#format, execArgv: [] });
    this.#threads.push({ worker, answers: on(worker, "message"), sent: [], load: 0 });
  }

  #send(job: ArchiveJob): void {
    const thread = this.#threads.reduce((idlest, other) => (other.load < idlest.load ? other : idlest));
    const files = job.read().map((file) => ({ ...file, content: new Uint8Array(file.content) }));
    const claim = new Int8Array(new SharedArrayBuffer(1));
    thread.worker.postMessage(
      { claim, files },
      files.map(({ content }) => content.buffer),
    );
    thread.sent.push(job);
    thread.load += job.size;
    this.#claims.set(job, claim);
  }

  /** Gives the archive of each of these jobs, offered or not. It joins in from the last job that was offered. */
  async finish(jobs: readonly ArchiveJob[]): Promise<Buffer[]> {
    const wanted = new Set(jobs);
    const archives = new Map<ArchiveJob, Buffer>();
    for (const job of [...new Set([...this.#claims.keys(), ...jobs])].reverse()) {
      const claim = this.#claims.get(job);
      const isBegun = claim && Atomics.exchange(claim, 0, 1);
      if (!isBegun && wanted.has(job)) archives.set(job, writeArchive(job.read(), this.#format));
    }
    for (const { answers, sent } of this.#threads) {
      for (const job of sent) {
        const [bytes] = (await answers.next()).value;
        if (bytes) archives.set(job, Buffer.from(bytes.buffer));
      }
    }
    return jobs.map((job) => archives.get(job) as Buffer);
  }

  [Symbol.dispose](): void {
    for (const { worker } of this.#threads) void worker.terminate();
  }
}
