import type { Screen } from "../bundle/bundle.ts";
import type { Project } from "../project/discover.ts";
import { findSecrets } from "../skill/secrets.ts";
import { isUtf16 } from "../skill/text-file.ts";
import { Checker } from "./checker.ts";
import secret from "./rules/secret.ts";

/** The first credential in a file of any size or kind. Lint passes over large files, binary files and UTF-16. */
export function firstSecret(bytes: Buffer): { line: number; kind: string } | undefined {
  const raw = bytes.toString("latin1");
  const text = isUtf16(raw) ? raw.replaceAll("\0", "") : raw;
  const [found] = findSecrets(text);
  return found && { line: text.slice(0, found.start).split("\n").length, kind: found.kind };
}

/** The `secret` rule for every byte that ships, at the level that the settings give it. */
export function secretScreen(project: Project): Screen {
  const checker = new Checker(project, {});
  return (file, bytes) => {
    const found = firstSecret(bytes);
    const severity = found && checker.levelOf(secret, file);
    if (!found || (severity !== "error" && severity !== "warning")) return undefined;
    const outcome = severity === "error" ? ", so the skill is held back" : "";
    return { severity, file, message: `Line ${found.line} looks like a real credential (${found.kind})${outcome}` };
  };
}
