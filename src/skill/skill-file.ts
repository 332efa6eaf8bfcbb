import { isUtf8 } from "node:buffer";
import { oncePerHeldFile } from "../sources/holding-tree.ts";
import { type Envelope, FRONTMATTER_LIMIT, findEnvelope } from "./envelope.ts";
import { Frontmatter } from "./frontmatter.ts";
import { TextFile } from "./text-file.ts";
import { YamlText } from "./yaml-dialects.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "other";

export const ENTRY_FILE = "SKILL.md";

/** A skill's entry file. */
export class SkillFile extends TextFile {
  readonly encoding: Encoding;
  readonly envelope: Envelope;
  /** The text through the closing fence, which is all that most hosts parse. All of it if the fences are amiss. */
  readonly head: string;
  #frontmatter: Frontmatter | undefined;
  #parsed: YamlText[] = [];

  constructor(path: string, bytes: Buffer) {
    super(path, bytes);
    this.encoding = encodingOf(bytes);
    this.envelope = findEnvelope(this.raw);
    const { fault, bodyStart } = this.envelope;
    this.head = bytes.toString("utf8", 0, fault ? undefined : bodyStart);
  }

  get frontmatter(): Frontmatter | undefined {
    if (this.#frontmatter) return this.#frontmatter;
    const { yaml } = this.envelope;
    this.#frontmatter = yaml && new Frontmatter(this.yaml(this.decode(yaml.start, yaml.end)), yaml.start);
    return this.#frontmatter;
  }

  get body(): string {
    return this.decode(this.envelope.bodyStart);
  }

  /** A top-level value that the author wrote as text. */
  field(key: string): string | undefined {
    const value = this.frontmatter?.data[key];
    return typeof value === "string" ? value : undefined;
  }

  /** Hosts mostly cut out the same text, and then share one parse. */
  yaml(text: string): YamlText {
    let parsed = this.#parsed.find((candidate) => candidate.text === text);
    if (!parsed) {
      parsed = new YamlText(text, 2 * FRONTMATTER_LIMIT);
      // `push` would reserve room for sixteen more.
      this.#parsed = this.#parsed.concat(parsed);
    }
    return parsed;
  }
}

export const skillFileOf = oncePerHeldFile((path, bytes) => new SkillFile(path, bytes));

function encodingOf(bytes: Buffer): Encoding {
  if (isUtf8(bytes)) return "utf-8";
  const mark = bytes.toString("hex", 0, 2);
  return mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "other";
}
