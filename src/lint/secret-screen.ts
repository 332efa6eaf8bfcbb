import type { Screen } from "../bundle/bundle.ts";
import type { Notice } from "../bundle/notice.ts";
import type { PublishedSkill } from "../bundle/publication.ts";
import type { Project } from "../project/discover.ts";
import { findSecrets } from "../skill/secrets.ts";
import { ENTRY_FILE } from "../skill/skill-file.ts";
import { childOf } from "../support/paths.ts";
import { Checker } from "./engine/checker.ts";
import { searchForSecret } from "./packed-secrets.ts";
import secret from "./rules/safety/secret.ts";

/** Gives the notice for a credential in a file, which is only a warning where the settings relax the `secret` rule. */
function noticeMaker(project: Project): (file: string, place: string, kind: string) => Notice {
  const checker = new Checker(project, {});
  return (file, place, kind) => {
    const found = `${place} looks like a real credential (${kind})`;
    return checker.levelOf(secret, file) === "error"
      ? { severity: "error", file, message: `${found}, so the skill is not published` }
      : { severity: "warning", file, message: `${found}, but the settings let it through by relaxing the secret rule` };
  };
}

/** The `secret` rule for every byte that ships. */
export function secretScreen(project: Project): Screen {
  const noticeOf = noticeMaker(project);
  return (file, bytes) => {
    const found = searchForSecret(file, bytes);
    if (!found || "kind" in found) return found && noticeOf(file, found.place, found.kind);
    return {
      severity: "warning",
      file,
      message: `This file could not be searched for credentials: ${found.unsearched}`,
    };
  };
}

/** The `secret` rule for a frontmatter as it is listed, with its escapes undone. */
export function frontmatterScreen(project: Project): (skill: PublishedSkill) => Notice | undefined {
  const noticeOf = noticeMaker(project);
  return ({ frontmatter, bundle }) => {
    const [found] = findSecrets(plainText(frontmatter));
    return found && noticeOf(childOf(bundle.directory, ENTRY_FILE), "Part of the frontmatter", found.kind);
  };
}

function plainText(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${plainText(inner)}\n`)
    .join("");
}
