import type { Rule } from "../../engine/rule.ts";
import agentSkillMissing from "./agent-skill-missing.ts";
import brokenCommandLine from "./broken-command-line.ts";
import duplicatePart from "./duplicate-part.ts";
import entryConflict from "./entry-conflict.ts";
import installPath from "./install-path.ts";
import invalidHookOutput from "./invalid-hook-output.ts";
import invalidManifest from "./invalid-manifest.ts";
import invalidPart from "./invalid-part.ts";
import invalidServer from "./invalid-server.ts";
import leftOutOfManifest from "./left-out-of-manifest.ts";
import missingDependency from "./missing-dependency.ts";
import reservedName from "./reserved-name.ts";
import sparseManifest from "./sparse-manifest.ts";
import unknownManifestKey from "./unknown-manifest-key.ts";
import unlistedPlugin from "./unlisted-plugin.ts";
import unportedCommand from "./unported-command.ts";
import unreachedPart from "./unreached-part.ts";

export const PLUGIN_RULES: readonly Rule[] = [
  invalidManifest,
  unknownManifestKey,
  reservedName,
  entryConflict,
  unlistedPlugin,
  missingDependency,
  leftOutOfManifest,
  unreachedPart,
  duplicatePart,
  invalidPart,
  unportedCommand,
  invalidHookOutput,
  invalidServer,
  brokenCommandLine,
  agentSkillMissing,
  installPath,
  sparseManifest,
];
