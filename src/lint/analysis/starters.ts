import { pluginPartOf } from "../../project/places.ts";
import type { Route } from "../../project/skill.ts";
import { isSampleOf } from "../../project/skill.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import { nameOf, parentOf } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";

const STARTER_FOLDER = /^[_.]?(skill[-_])?(templates?|starter|skeleton|boilerplate|scaffold)([-_]skill)?_?$/i;

/** The route lies in a package that no target reaches it through. */
export const isUnshipped = ({ targetModels }: Subject, route: Route): boolean =>
  route.home.kind === "package" && !targetModels.some((host) => pluginPartOf(host, route));

/** The skill is in a plugin or marketplace that never installs it from this place, as a draft or a source for copies is. */
export const isNeverInstalled = (skill: Subject): boolean => skill.routes.every((route) => isUnshipped(skill, route));

/** Whether the skill is there to be copied and filled in: its folder says so, and no root or plugin loads it. Another skill's sample or test data counts too. */
export function isStarter(skill: Subject): boolean {
  const { folder, home, routes } = skill;
  const outer = folder.ancestors.find((above) => above !== folder && above.has(ENTRY_FILE));
  if (outer && isSampleOf(outer.path, parentOf(folder.path))) return true;
  if (!STARTER_FOLDER.test(folder.name) && !STARTER_FOLDER.test(folder.parent?.name ?? "")) return false;
  // A whole plugin may be the starter.
  if (home.kind === "package" && /template|starter|skeleton/i.test(nameOf(home.directory))) return true;
  return routes.every((route) => route.home.kind === "loose" || isUnshipped(skill, route));
}

/** A build makes the installed skills from this one, and may add the files that it refers to. */
export const isBuildSource = (skill: Subject): boolean =>
  isNeverInstalled(skill) && /[/_-](src|sources?)\//.test(skill.directory.slice(skill.home.directory.length));
