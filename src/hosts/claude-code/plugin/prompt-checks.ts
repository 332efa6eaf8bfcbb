import { quote } from "../../../skill/secrets.ts";
import { sharedFile } from "../../../skill/shared-files.ts";
import { ENTRY_FILE, type SkillFile } from "../../../skill/skill-file.ts";
import type { KeyPath } from "../../../skill/yaml-locate.ts";
import { nearest } from "../../../support/nearest.ts";
import { nameOf, parentOf } from "../../../support/paths.ts";
import { keyMeantBy } from "../../../support/slips.ts";
import { capitalize, listOf } from "../../../support/words.ts";
import { DASHES_CUT, whyNoBlock, whyUnparsed } from "../../model/diagnosis.ts";
import { textsIn } from "../../model/fields.ts";
import { type Loss, nothingLost, type PackageFault, partLost } from "../../model/packages.ts";
import { claudeCodeKeys, fields, textOf } from "../read.ts";
import { BUILT_IN_TOOLS, toolGrants } from "../tools.ts";
import { isKnownModel } from "../values.ts";
import { FAILS_VALIDATION } from "./declaration.ts";
import type { Loading } from "./loading.ts";

type Keys = Record<string, unknown>;

const AGENT_KEYS =
  "name description tools disallowedTools model effort maxTurns skills memory background isolation color initialPrompt".split(
    " ",
  );
/** Read in a project's agent, and passed over in a plugin's. */
const NOT_IN_PLUGINS = ["hooks", "mcpServers", "permissionMode"];

function faultAt(file: SkillFile, path: KeyPath, loss: Loss, message: string, help: string): PackageFault {
  return { cause: "part", ...loss, file, at: file.frontmatter?.locate(path)?.value, message, help };
}

/** Claude Code gets no key from a file that was written with some. */
function lostFrontmatter(file: SkillFile, keys: Keys, effect: string): PackageFault | undefined {
  if (Object.keys(keys).length > 0) return undefined;
  const { frontmatter, envelope } = file;
  if (!file.isBinary && /^(no-frontmatter|empty)$/.test(envelope.fault?.kind ?? "")) return undefined;
  if (frontmatter && !envelope.fault && frontmatter.statements.length + frontmatter.faults.length === 0)
    return undefined;
  // Prose between the fences reads as a block that was left open, though Claude Code finds its end.
  const isProse = envelope.fault?.kind === "unclosed-frontmatter" && file.raw.includes("\n---");
  const otherwise = frontmatter?.yaml.text.includes("---") ? DASHES_CUT : whyUnparsed(file);
  const { detail } = isProse
    ? { detail: "the frontmatter is not valid YAML" }
    : frontmatter
      ? otherwise
      : whyNoBlock(file);
  const [slip] = frontmatter?.faults ?? [];
  return {
    cause: "part",
    ...partLost(effect),
    file,
    at: slip && frontmatter ? frontmatter.inFile(slip.at) : envelope.fault?.at,
    message: capitalize(detail),
    help:
      frontmatter || isProse
        ? "Put each value that has special characters in quotes, or write it as a block after a |."
        : 'Start the file with a "---" line, in UTF-8, and end the keys with another.',
  };
}

function* commonFaults(file: SkillFile, keys: Keys, known: readonly string[]): Generator<PackageFault> {
  if (keys.name != null && typeof keys.name !== "string")
    yield faultAt(file, ["name"], FAILS_VALIDATION, "The name is not text", "Put it in quotes.");
  const { model } = keys;
  if (typeof model === "string" && model && !isKnownModel(model))
    yield faultAt(
      file,
      ["model"],
      nothingLost(),
      `Claude Code documents no model called ${quote(model)}`,
      "Use inherit, an alias such as sonnet, or a full model id.",
    );
  for (const key of Object.keys(keys)) {
    const meant = keyMeantBy(key, known);
    if (!meant || meant in keys || meant === "description") continue;
    yield {
      ...faultAt(file, [key], nothingLost(), `The key ${quote(key)} is not read`, `Did you mean ${meant}?`),
      at: file.frontmatter?.locate([key])?.key,
    };
  }
}

function undescribed(file: SkillFile, keys: Keys, kind: string, effect: string): PackageFault {
  if (keys.description && typeof keys.description === "object")
    return faultAt(file, ["description"], partLost(effect), "The description is not text", "Put it in quotes.");
  const isSupport = /\/(examples|references|templates|_\w+)\/[^/]+$/.test(file.path) && !file.frontmatter;
  const isDocument = isSupport || /^(readme|changelog|license)\.md$/i.test(nameOf(file.path));
  return isDocument
    ? faultAt(
        file,
        [],
        nothingLost(`it is loaded as ${kind === "agent" ? "an" : "a"} ${kind}`),
        `This document is in the folder for ${kind}s`,
        "Move it out of this folder.",
      )
    : faultAt(
        file,
        ["description"],
        nothingLost(effect),
        `The ${kind} has no description`,
        'Add "description:" to its frontmatter.',
      );
}

export function checkCommand(file: SkillFile, keys: Keys, isAsMeant: boolean): PackageFault[] {
  const lost = lostFrontmatter(file, keys, "every key is ignored, and the command is hidden from the model");
  if (lost) return [lost];
  const faults = [...commonFaults(file, keys, Object.keys(fields))];
  if (!isAsMeant)
    faults.push(undescribed(file, keys, "command", "a user can type the command, but the model does not see it"));
  const tools = keys["allowed-tools"];
  if (tools != null && textsIn(tools).length !== [tools].flat().length)
    faults.push(
      faultAt(
        file,
        ["allowed-tools"],
        FAILS_VALIDATION,
        "The key allowed-tools is not text or a list of text values",
        "Put each tool in quotes.",
      ),
    );
  return faults;
}

export function checkAgent(plugin: Loading, file: SkillFile, keys: Keys): PackageFault[] {
  const lost = lostFrontmatter(file, keys, "the agent gets a generic description and every tool");
  if (lost) return [lost];
  const faults = [...commonFaults(file, keys, AGENT_KEYS), ...preloadFaults(plugin, file, keys)];
  if (!textOf(keys.description) && !textOf(keys.when_to_use))
    faults.push(undescribed(file, keys, "agent", "the agent is listed with a generic description"));
  for (const key of NOT_IN_PLUGINS.filter((name) => name in keys)) {
    const fault = faultAt(
      file,
      [key],
      nothingLost(),
      `The key ${key} has no effect in a plugin's agent`,
      "Remove it, or have users copy the agent to .claude/agents.",
    );
    faults.push({ ...fault, at: file.frontmatter?.locate([key])?.key });
  }
  if ("allowed-tools" in keys && !("tools" in keys))
    faults.push(
      faultAt(
        file,
        ["allowed-tools"],
        nothingLost("the agent gets every tool"),
        "An agent does not read allowed-tools",
        "Rename the key to tools.",
      ),
    );
  const tools = toolGrants(keys.tools).map((grant) => grant.replace(/\(.*/s, ""));
  // Such a list has one tool in both spellings.
  const isForSeveralHosts = tools.some((tool) => BUILT_IN_TOOLS.includes(tool) && tools.includes(tool.toLowerCase()));
  const slips = tools.flatMap((tool) => {
    const meant = !BUILT_IN_TOOLS.includes(tool) && nearest(tool, BUILT_IN_TOOLS, 1);
    return meant && !tools.includes(meant) && !isForSeveralHosts ? { tool, meant } : [];
  });
  if (slips.length > 0)
    faults.push(
      faultAt(
        file,
        ["tools"],
        nothingLost(`the agent runs without ${slips.length > 1 ? "them" : "it"}`),
        `There is no tool ${listOf(
          slips.map(({ tool }) => quote(tool)),
          "or",
        )}`,
        `Did you mean ${listOf(slips.map(({ meant }) => meant))}?`,
      ),
    );
  return faults;
}

/** A name without this plugin's prefix may be that of a skill from anywhere, so it is only doubted. */
function preloadFaults(plugin: Loading, file: SkillFile, keys: Keys): PackageFault[] {
  const wanted = textsIn(keys.skills).flatMap((text) => text.split(/[\s,]+/).filter(Boolean));
  if (wanted.length === 0) return [];
  const prefix = `${plugin.name}:`;
  const own = plugin.parts.filter(({ kind }) => kind === "skill" || kind === "command");
  const names = own.map(({ name }) => name.slice(prefix.length));
  const isAlias = (name: string): boolean =>
    own.some((part) => {
      const text = sharedFile(plugin.folder, part.file);
      return nameOf(parentOf(part.file)) === name || (typeof text !== "string" && claudeCodeKeys(text).name === name);
    });
  return wanted.flatMap((written, index) => {
    const name = written.startsWith(prefix) ? written.slice(prefix.length) : written;
    if ((name === written && name.includes(":")) || names.includes(name) || isAlias(name)) return [];
    // Plugins that share a folder share its agents too, and each brings its own skills.
    if (name === written && plugin.folder.child("skills").child(name).has(ENTRY_FILE)) return [];
    const near = nearest(name, names);
    // A plugin that this one depends on may bring the skill.
    if (name === written && !near && plugin.declarations.some(({ data }) => data.dependencies)) return [];
    const loss =
      name === written
        ? nothingLost("the agent runs without this skill unless the user has it")
        : partLost("the agent runs without it");
    const help = near
      ? `Did you mean ${near}?`
      : "Add the skill, or name it with the prefix of the plugin that has it.";
    const fault = faultAt(
      file,
      ["skills", index],
      loss,
      `The agent preloads the skill ${quote(written)}, which this plugin does not have`,
      help,
    );
    return { ...fault, cause: "agent-skill", dependsOn: [plugin.folder.path] };
  });
}
