import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { UploadEntry } from "../../contract/sandbox.ts";
import { tarOf } from "../shell-sandbox/tar.ts";

/** A build's context as a gzipped tar. It is held in memory, since storage services ask for its length first. */
export const contextArchive = async (entries: readonly UploadEntry[]) => promisify(gzip)(await buffer(tarOf(entries)));
