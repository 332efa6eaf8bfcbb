import { partsOf, viewsOf } from "../../../project/package-files.ts";
import { search } from "../../../skill/search.ts";
import { quote } from "../../../skill/secrets.ts";
import { fromRaw, type TextFile } from "../../../skill/text-file.ts";
import { defineRule, type Example } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { DEMO_FILE, demo } from "../examples.ts";

const AGENT_TYPE = search(["subagent_type"], /subagent_type["'`*]{0,3} ?[:=][ *]{0,3}["'`]?([\w:-]*\w)(?![\w:<{$*-])/y);

const forkingTo = (agent: string): Example => ({
  ".claude-plugin/plugin.json": '{ "name": "kit" }\n',
  "agents/checker.md": "---\nname: checker\ndescription: Checks the notes.\ntools: Read\n---\nCheck them.\n",
  [DEMO_FILE]: demo({ keys: `context: fork\nagent: ${agent}` }),
});

export default defineRule({
  id: "missing-agent",
  severity: "warning",
  hosts: ["claude-code"],
  summary: "A plugin's skill or command calls an agent by the wrong name",
  why: "A plugin's agent is named `plugin:agent`. A call fails if it leaves out the prefix, or uses a skill's name. If the wrong name is in the `agent` key, Claude Code silently uses a general agent that has every tool. Names from outside the plugin are not reported, because users have their own agents.",
  evidence: "Recorded on Claude Code. Reported in anthropics/claude-code#83133 and rube-de/cc-skills#63.",
  bad: forkingTo("checker"),
  good: forkingTo("kit:checker"),
  check(skill, report) {
    const { file, home, data } = skill;
    if (home.kind !== "package") return;
    const forked = data.context === "fork" ? file.field("agent") : undefined;
    const forkHelp = forked && helpFor(forked, skill);
    if (forkHelp) {
      const message = `No agent is called ${quote(forked)}, so Claude Code runs the skill in a general agent that has every tool`;
      report({ at: skill.valueRange(["agent"]), message, help: forkHelp });
    }
    for (const { 0: match, 1: name = "", index } of file.search(AGENT_TYPE, file.envelope.bodyStart)) {
      const help = helpFor(name, skill);
      if (!help || isAlsoGivenInFull(file, name, index)) continue;
      const end = index + match.length;
      const message = `No agent is called ${quote(fromRaw(name))}, so Claude Code refuses the call`;
      return report({ at: { start: end - name.length, end }, message, help });
    }
  },
});

/** A line may give both names, for a plugin and for a copy made by hand. */
function isAlsoGivenInFull(file: TextFile, name: string, offset: number): boolean {
  const { start, end } = file.lineAt(offset);
  return !name.includes(":") && new RegExp(`[a-z](?<!subagent_type):${name}`).test(file.raw.slice(start, end));
}

function helpFor(name: string, skill: Subject): string | undefined {
  skill.reachesOut = true;
  const parts = viewsOf(skill.run.project.folders, skill.home).flatMap(({ loaded }) => partsOf(loaded));
  const agents = parts.filter(({ kind }) => kind === "agent").map((agent) => agent.name);
  if (agents.includes(name) || /^(explore|plan|general-purpose)$/i.test(name)) return undefined;
  const full = agents.find((agent) => agent.endsWith(`:${name}`));
  if (full) return `Write ${full}. Each of the plugin's agents has that prefix.`;
  const isSkill = name.includes(":") && parts.some((part) => part.name === name);
  return isSkill ? "That is a skill or a command. Call it with the Skill tool, or add the agent." : undefined;
}
