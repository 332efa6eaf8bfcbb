import { valueAt } from "../../skill/frontmatter.ts";
import { quote } from "../../skill/secrets.ts";
import { sharedFile } from "../../skill/shared-files.ts";
import type { SkillFile } from "../../skill/skill-file.ts";
import type { TextFile } from "../../skill/text-file.ts";
import type { KeyPath } from "../../skill/yaml-locate.ts";
import type { Folder } from "../../sources/folders.ts";
import { isMap } from "../../support/collections.ts";
import { keyMeantBy } from "../../support/slips.ts";
import type { KeyFault } from "./fields.ts";
import { type ManifestFile, manifestAt } from "./manifest-file.ts";
import { type Loss, type PackageCause, type PackageFault, partLost, type UncheckedPart } from "./packages.ts";

/** A fault at a key of a manifest. */
export interface ManifestFault extends KeyFault {
  /** It is about the key, and not its value. */
  isAtKey?: boolean;
  /** The text that a safe fix puts in place of that key or value. */
  replacement?: string;
  dependsOn?: readonly string[];
}

/** What turns up while a host loads a folder. */
export class PackageFindings {
  readonly folder: Folder;
  readonly faults: PackageFault[] = [];
  readonly files: TextFile[] = [];
  readonly unchecked: UncheckedPart[] = [];

  constructor(folder: Folder) {
    this.folder = folder;
  }

  /** Undefined if the file is absent, letter case counting. One that is broken is a fault with this cause and loss. */
  read(path: string, cause: PackageCause, loss: Loss, options?: { refusesBom?: boolean }): ManifestFile | undefined {
    const manifest = manifestAt(this.folder, path, options);
    if (manifest && typeof manifest.file !== "string") this.files.push(manifest.file);
    if (manifest?.broken) this.faults.push({ ...manifest.broken, cause, ...loss });
    return manifest;
  }

  /** A command's, an agent's or a workflow's file. One that cannot be read is a fault. */
  readText(path: string): SkillFile | undefined {
    const file = sharedFile(this.folder, path);
    if (typeof file !== "string") return file;
    const message = `The file cannot be read: ${file}`;
    this.faults.push({
      cause: "part",
      ...partLost("the file is not loaded"),
      file: path,
      message,
      help: "Make it a readable file.",
    });
    return undefined;
  }

  /** For the safety rules. One that cannot be read, as a bundle past the size limit, is named as unchecked. */
  addScript(path: string): void {
    const file = sharedFile(this.folder, path);
    if (typeof file === "string") this.unchecked.push({ kind: "scripts that cannot be read", file: path });
    else if (!this.files.some((known) => known.path === path)) this.files.push(file);
  }

  add(manifest: ManifestFile, cause: PackageCause, loss: Loss, ...faults: ManifestFault[]): void {
    for (const { path, isAtKey, replacement, ...fault } of faults) {
      const canFix = replacement !== undefined && valueAt(manifest.data, path) !== undefined;
      this.faults.push({
        ...fault,
        file: manifest.file,
        cause,
        ...loss,
        // A position takes a second, slow parse, and the faults of a host that is no target are never shown.
        get at() {
          return manifest.locate(path, isAtKey ? "key" : "value");
        },
        get fix() {
          const at = canFix && this.at;
          return at ? [{ ...at, text: JSON.stringify(replacement) }] : undefined;
        },
      });
    }
  }

  has(loses: Loss["loses"]): boolean {
    return this.faults.some((fault) => fault.loses === loses);
  }
}

/** The keys of an object that a host does not read. */
export function strangeKeys(
  data: unknown,
  known: readonly string[],
  base: KeyPath = [],
): (ManifestFault & { meant?: string })[] {
  if (!isMap(data)) return [];
  return Object.keys(data).flatMap((key) => {
    if (known.includes(key)) return [];
    const meant = keyMeantBy(key, known) ?? known.find((candidate) => candidate === `${key}s`);
    const help = meant ? `Did you mean ${meant}?` : "Remove it, unless another tool reads it.";
    // These marks say that the key is another tool's, and Codex reads the two names in other hosts' manifests.
    if (!meant && /^(_|x-|(interface|policy)$)/.test(key)) return [];
    return { path: [...base, key], isAtKey: true, message: `The key ${quote(key)} is not read`, help, meant };
  });
}
