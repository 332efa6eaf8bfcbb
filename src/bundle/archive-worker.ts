// The thread that `ArchivePool` starts. It answers every job, with nothing if the main thread has taken it.
import { parentPort, workerData } from "node:worker_threads";
import type { ArchiveFile } from "../sources/archive.ts";
import { type ArchiveFormat, writeArchive } from "./write-archive.ts";

const format: ArchiveFormat = workerData;

parentPort?.on("message", ({ claim, files }: { claim: Int8Array; files: ArchiveFile[] }) => {
  // A copy, since a small Buffer would bring its whole pool along.
  const bytes = Atomics.exchange(claim, 0, 1) ? undefined : new Uint8Array(writeArchive(files, format));
  parentPort?.postMessage(bytes, bytes ? [bytes.buffer] : []);
});
