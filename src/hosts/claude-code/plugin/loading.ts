import { quote } from "../../../skill/secrets.ts";
import type { Folder } from "../../../sources/folders.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { joinPath, parentOf, relativePath } from "../../../support/paths.ts";
import { listedPathFault } from "../../model/manifest-checks.ts";
import { PackageFindings } from "../../model/package-findings.ts";
import { type Loss, type Part, partLost } from "../../model/packages.ts";
import type { Declared, Listed } from "../../model/plugin-loading.ts";
import { claudeCodeKeys, isSwitchedOn } from "../read.ts";
import { isEntry, isWellFormed, itemsOf } from "./declaration.ts";
import type { Entry } from "./marketplace.ts";

/** A path that a manifest or an entry lists, and that exists. */
export interface ListedPath {
  declaration: Declared;
  item: Listed;
  path: string;
  isFolder: boolean;
}

/** One plugin, while its parts are being found. */
export class Loading extends PackageFindings {
  readonly name: string;
  readonly own: Declared | undefined;
  readonly entry: Entry | undefined;
  readonly parts: Part[] = [];
  readonly #named = new Map<string, Part>();
  readonly #firstHidden = new Map<string, Part>();

  constructor(folder: Folder, own: Declared | undefined, entry: Entry | undefined) {
    super(folder);
    this.own = own;
    this.entry = entry;
    const name = own?.data.name;
    this.name = typeof name === "string" && name ? name : (entry?.name ?? folder.name);
  }

  get declarations(): Declared[] {
    return [this.own, this.entry].filter((declaration) => declaration !== undefined);
  }

  /** The paths under a key. One that leads nowhere is a fault. */
  listed(key: string, declarations = this.declarations): ListedPath[] {
    return declarations.flatMap((declaration) =>
      itemsOf(declaration, key).flatMap((item) => this.resolve(key, declaration, item) ?? []),
    );
  }

  resolve(key: string, declaration: Declared, item: Listed): ListedPath | undefined {
    const { value } = item;
    if (typeof value !== "string" || !isWellFormed(key, value)) return undefined;
    const fault = value.includes("\\")
      ? {
          message: `${quote(value)} contains a backslash`,
          help: "Use forward slashes.",
          replacement: value.replaceAll("\\", "/"),
        }
      : listedPathFault(value, this.folder);
    const path = joinPath(this.folder.path, value);
    if (!fault) return { declaration, item, path, isFolder: lookUp(this.folder, path) === "directory" };
    const replaces = !isEntry(declaration) && /^(commands|agents|workflows)$/.test(key) && this.folder.has(key);
    const loss = partLost(`nothing is loaded from this path${replaces ? `, and ${key}/ is not searched` : ""}`);
    this.add(declaration.manifest, "manifest", loss, { ...fault, path: item.path });
    return undefined;
  }

  /** Reports a path that exists, and is not the kind of thing that its key takes. */
  unusable(
    { declaration, item, path }: ListedPath,
    reason: string,
    help: string,
    loss: Loss = partLost("nothing is loaded from this path"),
  ): void {
    const message = `${quote(String(item.value))} ${reason}`;
    this.add(declaration.manifest, "manifest", loss, { path: item.path, message, help, dependsOn: [path] });
  }

  /** Adds a part that goes by a name. Skills, commands and workflows share one set of names, and the first keeps it. */
  addNamed(part: Part): void {
    const key = `${part.kind === "agent"} ${part.name}`;
    const first = this.#named.getOrInsert(key, part);
    // The user gets a command that is hidden from the model, and the model gets the skill of that name.
    const sharesName = part.kind === "skill" && first.kind === "command" && isForUserOnly(first);
    if (first === part || sharesName) this.parts.push(part);
    if (first.file === part.file || sharesName) return;
    const reason = `${relativePath(this.folder.path, first.file)} has the same name`;
    this.parts.push({ ...part, loads: false, listed: false, reason });
    // A command may well wrap the workflow of its name, and start it by its path.
    if (part.kind === "workflow" && first.kind !== "workflow") return;
    // So may it send the model to the file of the skill that it hides.
    if (part.kind === "skill" && first.text?.raw.includes(relativePath(this.folder.path, part.file))) return;
    const areSkills = part.kind === "skill" && first.kind === "skill";
    // An identical copy loses nothing.
    if (areSkills && this.readText(part.file)?.raw === this.readText(first.file)?.raw) return;
    const [folder, firstFolder] = [part, first].map(({ file }) => parentOf(parentOf(file)));
    const isOtherFolder = areSkills && folder !== firstFolder;
    // A whole folder that repeats another is one fault.
    if (isOtherFolder && this.#firstHidden.getOrInsert(`${folder} ${firstFolder}`, part) !== part) return;
    const file = part.text ?? part.file;
    this.faults.push({
      cause: "duplicate-part",
      ...partLost(`only the ${first.kind === part.kind ? `other ${part.kind}` : first.kind} is available`),
      file,
      at: part.kind === "agent" ? part.text?.frontmatter?.locate(["name"])?.value : undefined,
      message: `This ${part.kind} is called ${quote(part.name)}, and so is ${relativePath(this.folder.path, first.file)}`,
      help: `Rename or remove one of the two.${isOtherFolder ? " Do the same for every name that the two folders share." : ""}`,
      dependsOn: [first.file],
    });
  }
}

const isForUserOnly = ({ text }: Part): boolean =>
  text !== undefined && isSwitchedOn(claudeCodeKeys(text)["disable-model-invocation"]);
