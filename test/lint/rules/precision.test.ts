import { describe, expect, test } from "vitest";
import { DEMO_FILE, demo, forHosts } from "../../../src/lint/rules/examples.ts";
import { findingsAsText } from "../../../src/report/findings/text.ts";
import { lintFiles } from "../../support.ts";
import {
  advises,
  fenced,
  found,
  inPlugin,
  inProject,
  passes,
  SCRIPTS,
  sibling,
  skill,
  table,
  within,
} from "./tables.ts";

describe("missing-file", () => {
  table("warning missing-file", {
    "a conditional sentence": skill("If more detail is needed, open `resources/cases.md`."),
    "a sentence about adding something else": skill("To add a chart, read `references/charts.md`."),
    "a list of resources in bold": skill("## Resources\n\n- **assets/form.yaml**: the form"),
    "a sample that the agent is sent to": skill("See `examples/weekly.md` for the layout."),
    "a folder with a name of its own": skill("Read `rules/a.md` and `rules/b.md`.", { "rules/a.md": "x" }),
    "a path through the skill's own folder, whatever leads into it": skill(
      `Outside of the repository:\n\n${fenced("sh", "python ~/.claude/skills/demo/scripts/count.py")}`,
    ),
    "a plugin's script that is run with no path to it": inPlugin({ ...skill("Run `scripts/count.py`."), ...SCRIPTS }),
    "a link that may mean the project": skill("Read [the guide](docs/guide.md)."),
  });
  table("error missing-file", {
    "a plugin's script": inPlugin(skill(fenced("sh", "sh ${CLAUDE_PLUGIN_ROOT}/scripts/go.sh"))),
  });
  passes({
    "a plugin's script that is only spoken of": inPlugin({
      ...skill("The limit is a constant in `scripts/count.py`.", { "scripts/own.py": "x" }),
      ...SCRIPTS,
    }),
    "a plugin's page whose full path is given too": inPlugin({
      ...skill("Read `references/a.md`, at ${CLAUDE_PLUGIN_ROOT}/references/a.md."),
      "references/a.md": "x",
    }),
    "a page of a named skill in the next plugin": {
      ...within("plugins/kit", inPlugin(skill("Load `tags:tagging` (`references/a.md`)."))),
      ...within("plugins/tags", { ...sibling("tagging"), "skills/tagging/references/a.md": "x" }),
    },
    "a script that is only described": skill("The page imports `scripts/delayed.js` after three seconds.", SCRIPTS),
    "a file that may be absent": skill("If `references/local.md` exists, read it."),
    "a file that a command writes": skill(
      `${fenced("sh", "python scripts/count.py > scripts/out.md")}\n\nRead \`scripts/out.md\`.`,
      SCRIPTS,
    ),
    "a sample of a name": skill("Keep long tables apart, e.g. `references/schemas.md`."),
    "a script of the user's repository": skill("In the target repository, run `scripts/ci.py --all`.", SCRIPTS),
    "a script of a clone": skill(fenced("sh", "git clone https://x.example/a\npython scripts/train.py")),
    "another's file": skill("Follow the typesetter's `references/craft.md`."),
    "a link in an outline": skill("### {{team}}\n\n- [rota.md](rota.md)"),
    "a project's file, from a project's skill": {
      ...inProject(skill("Read [the guide](docs/guide.md), [this](../../../docs/guide.md) and `scripts/a.py`.")),
      "docs/guide.md": "x",
      "scripts/a.py": "x",
    },
    "a lesson on writing plugins": inPlugin(
      skill(
        `${fenced("json", '{"command": "${CLAUDE_PLUGIN_ROOT}/hooks/a.sh"}')}\n\n${fenced("sh", "sh ${CLAUDE_PLUGIN_ROOT}/scripts/b.sh")}`,
      ),
    ),
  });
  test.each([
    ["at the plugin's root", inPlugin({ "references/a.md": "x" })],
    ["The skill tagging has this file", { ...sibling("tagging"), "skills/tagging/references/a.md": "x" }],
  ])("says where the file is: %s", (help, files) => {
    const { findings } = lintFiles({ ...skill("Read `references/a.md`."), ...files });
    expect(findings).toMatchObject([{ rule: "missing-file", help: expect.stringContaining(help) }]);
  });
});

describe("link-leaves-skill", () => {
  const shared = { "common/units.py": "x", "common/units.sh": "x", "common/units.js": "x" };
  const script = (name, text) => ({ ...skill("Count.", { [name]: text }), ...shared });
  table("warning link-leaves-skill", {
    require: script("scripts/a.js", 'const units = require("../../../common/units");\n'),
    source: script("scripts/a.sh", 'source "$(dirname "$0")/../../../common/units.sh"\n'),
    "Python's search path": script(
      "scripts/a.py",
      'TOP = Path(__file__).resolve().parents[3]\nsys.path.insert(0, str(TOP / "common"))\n',
    ),
  });
  passes({
    "a test's import": script("tests/a.js", 'import "../../../common/units.js";\n'),
    "a search path within the skill": script("scripts/a.py", "sys.path.append(str(Path(__file__).parent.parent))\n"),
  });
});

describe("home-path", () => {
  table("warning home-path", {
    "a command": skill(fenced("", "cd /Users/mkraft/site")),
    "a setting": skill("Count.", { "config.json": '{"data": "/home/mkraft/data"}' }),
  });
  passes({
    "quoted output": skill(fenced("", "Worktree ready: /Users/mkraft/site")),
    "a traceback": skill("Count.", { "notes.txt": '  File "/home/mkraft/a.py", line 8\n' }),
    "a warning against it": skill("Never write `/Users/mkraft/site`."),
    "a test": skill("Count.", { "scripts/test_paths.py": 'check("/home/mkraft/a")\n' }),
  });
});

describe("keys and dollars", () => {
  table("warning unknown-key", { "triggers that the description lacks": skill("Count.", {}, "triggers: [changelog]") });
  table("warning literal-dollar-digit", {
    "a larger amount, where arguments are taken": skill("It costs $12 for $ARGUMENTS."),
  });
  passes({
    "keys that describe": skill("Count.", {}, "origin: harbour\ndate_added: soon"),
    "triggers that the description has": skill("Count.", {}, "triggers: [release notes]"),
    "a query in a skill with no arguments": skill(fenced("sql", "select * from a where id = $1")),
  });
});

describe("conflict-markers", () => {
  const conflict = "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> two";
  table("error conflict-markers", {
    "in a script with CRLF": skill("Count.", { "a.py": `${conflict}\n`.replaceAll("\n", "\r\n") }),
    "in a code block": skill(fenced("python", conflict)),
    "half removed": skill("Count.\n>>>>>>> two"),
  });
  passes({
    "a lesson": skill(`A merge conflict looks so:\n\n${fenced("", conflict)}`),
    "an edit format": skill(fenced("", "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE")),
  });
});

describe("what Claude Code refuses", () => {
  const loads = (command, keys = undefined) => skill(`Now: !\`${command}\``, {}, keys);
  table("warning load-time-refused", {
    "a variable": loads("echo $BRANCH", "allowed-tools: Bash(echo *)"),
    "a nested command": loads('git -C "$(pwd)" status'),
    "a script with no grant": loads("python3 /opt/state.py"),
  });
  const manual = sibling("tagging", "disable-model-invocation: true");
  table("warning calls-user-only-skill", {
    "a call": { ...skill('Finish with Skill(skill: "tagging").'), ...manual },
    "an order": { ...skill("Then invoke /tagging."), ...manual },
  });
  table("warning fork-asks-user", { "in words": skill("Ask the user for a date, and wait.", {}, "context: fork") });
  passes({
    "what the host fills in": loads("ls ${CLAUDE_SKILL_DIR} $ARGUMENTS '$A' \"at $(pwd)\""),
    "a granted program": loads("gh pr view", "allowed-tools: Bash(gh pr *)"),
    "a call left to the user": { ...skill("Tell the user to invoke `/tagging`."), ...manual },
    "a fork that knows": skill("Do not use AskUserQuestion.", {}, "context: fork"),
    "a built-in name in a plugin": inPlugin(sibling("code-review")),
  });
});

describe("Windows and uploads", () => {
  table("warning unportable-file-name", {
    "a long path": skill("Count.", { [`${"folder-of-records/".repeat(14)}a.md`]: "x" }),
  });
  const pages = (count) => Object.fromEntries(Array.from({ length: count }, (_, page) => [`${page}.md`, "x"]));
  const upload = (count) => ({ ...forHosts("claude-upload", ""), ...skill("Count.", pages(count - 1)) });
  table("warning upload-too-many-files", { "201 files": upload(201) });
  passes({
    "200 files": upload(200),
    "a dash in a comment": skill("Count.", { "a.ps1": "# one — two\nWrite-Output 1\n" }),
    "a dash after a byte order mark": skill("Count.", { "a.ps1": '\uFEFFWrite-Output "a — b"\n' }),
  });
});

test("a starter that a root loads is no starter", () => {
  const starter = { "skills/template/SKILL.md": demo({ name: "template", description: '"TODO: say what"' }) };
  expect(found(starter)).toEqual([]);
  expect(found(inProject(starter))).toEqual(["warning placeholder-left"]);
});

test("many findings of one rule do not bury another", () => {
  const many = Array.from({ length: 12 }, (_, index) => [
    `skills/s${index}/SKILL.md`,
    demo({ name: `s${index}`, description: `Job${index}.`, keys: "allowed-tools: Bash" }),
  ]);
  const text = findingsAsText(lintFiles({ ...Object.fromEntries(many), [DEMO_FILE]: demo({ body: "[a](a.md)" }) }));
  expect(text).toContain("… and 9 more of unrestricted-shell");
  expect(text).toContain("[missing-file]");
});

describe("what whole repositories hold", () => {
  const random = ["8Fk2pQ9vXz4w", "L7mN3rT6yB1cD5eG0hJq"].join("");
  const inner = (path) => ({ [`skills/demo/${path}/SKILL.md`]: demo({ name: path, description: `Does ${path}.` }) });
  const polyglot = `sh "\${CLAUDE_PLUGIN_ROOT}/a.sh"\nexit $?\n: <<'END'\n& "\${CLAUDE_PLUGIN_ROOT}/a.ps1"\nEND`;
  passes({
    "broken test data": { ...skill("Count."), "tests/fixtures/a/SKILL.md": "No frontmatter.\n" },
    "an example project with its own copy": { ...skill("Count."), ...within("examples/shop", skill("Count twice.")) },
    "a preview beside a plugin": inPlugin({ ...skill("Count."), "preview/demo/SKILL.md": demo({ body: "New." }) }),
    "a fragment that a build merges in": inPlugin({ ...skill("Count."), "flavors/web/demo/SKILL.md": "More.\n" }),
    "an archive in a root": inProject({ ...skill("Count."), "skills/archive/demo/SKILL.md": demo({ body: "Old." }) }),
    "a file of the plan": skill("Notes go in `{plan}/parts/notes.md`.\n\nSee [the notes](parts/notes.md)."),
    "a link in a model answer": skill("## Example answer\n\nSee [the retry](net/retry.ts)."),
    "a script of a subproject": { ...inProject(skill("Run `python scripts/a.py`.")), "engine/scripts/a.py": "x" },
    "a command that wraps its skill": inPlugin({
      ...skill("Count."),
      "commands/demo.md":
        "---\ndescription: Starts the count.\n---\nFollow ${CLAUDE_PLUGIN_ROOT}/skills/demo/SKILL.md.\n",
    }),
    "a step that is said to be for the app": skill(
      "On claude.ai, run `python /mnt/skills/user/demo/scripts/count.py`.",
      SCRIPTS,
    ),
    "plugins that share their agents": {
      ".claude-plugin/marketplace.json": JSON.stringify({
        name: "harbour",
        description: "Tools.",
        owner: { name: "Harbour" },
        plugins: ["demo", "tagging"].map((name) => ({
          name,
          source: "./",
          strict: false,
          skills: [`./skills/${name}`],
        })),
      }),
      "agents/writer.md": "---\nname: writer\ndescription: Writes.\nskills: demo\n---\nWrite.\n",
      ...skill("Count."),
      ...sibling("tagging"),
    },
    "a repository that is one skill": { ".git/HEAD": "", "SKILL.md": demo() },
    "a sub-skill that the parent names": { ...skill("For swarms, read `swarms/SKILL.md`."), ...inner("swarms") },
    "a planned file": skill("## Resources\n\n- `references/b.md`: tables (planned)"),
    "a named skill's file": skill("See the `tagging` skill's `references/tags.md`."),
    "a library's script": skill(`From https://github.com/a/b:\n\n${fenced("sh", "python scripts/export.py")}`),
    "a link to a pull request": skill("See [the change](../../pull/20)."),
    "a variable named pass": skill("Count.", { "a.ts": "const check = {\n  pass: lowerIsBetter20Pct,\n};\n" }),
    "a public key": skill("Count.", { "a.json": `{"key": "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A${random}"}` }),
    "a record's key": skill("Count.", { "a.ts": "const FOLDER_KEY = '7c19e6a7-bb61-4e3c-8d3d-20e5b6f94a21';\n" }),
    "a test of redaction": skill("Count.", { "a.test.ts": `const secret = "${random}";\nexpect(redact(secret));\n` }),
    "a pattern of invisible characters": skill("Count.", { "a.js": "/[\u200B\u200C\u200D\u2060]/g\n" }),
    "a here-document in a hook": inPlugin({
      ...skill("Count."),
      "hooks/hooks.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: polyglot }] }] } }),
      "a.sh": "true\n",
      "a.ps1": "exit\n",
    }),
  });
  table("warning script-interpreter-line", {
    "a hook's script with CRLF": inPlugin({
      "hooks/hooks.json": JSON.stringify({
        hooks: { Stop: [{ hooks: [{ type: "command", command: 'sh "${CLAUDE_PLUGIN_ROOT}/a.sh"' }] }] },
      }),
      "a.sh": "true\r\n",
    }),
  });
  table("warning unfilled-variable", {
    "with a default": inPlugin(skill(fenced("sh", 'TOP="${CLAUDE_PLUGIN_ROOT:-.}"'))),
    "the project's": { ...inProject(skill(fenced("sh", "cat $CLAUDE_PROJECT_DIR/notes.md"))), "notes.md": "x" },
  });
  table("warning nested-skill", { "several, as one": { ...skill("Count."), ...inner("one"), ...inner("two") } });
  table("warning checkout-path", {
    "the repository's top, in a plugin": inPlugin(skill("Run `python skills/demo/scripts/count.py`.", SCRIPTS)),
    "the author's clone": skill("Run `python ~/code/kit/skills/demo/scripts/count.py`.", SCRIPTS),
    "an upload's mount": skill("Run `python /mnt/skills/user/demo/scripts/count.py`.", SCRIPTS),
  });
  table("warning missing-file", {
    "through the installed folder": skill("Run `python ~/.claude/skills/demo/scripts/sum.py`.", SCRIPTS),
    "a shared script": { ...skill("Run `python shared/a.py`."), "shared/a.py": "x" },
  });
  test("test data is named in the summary, and checked when asked for", () => {
    const files = { ...skill("Count."), "tests/fixtures/a/SKILL.md": "No frontmatter.\n" };
    expect(lintFiles(files).summary.fixtures).toEqual(["tests"]);
    expect(lintFiles(files, { paths: ["tests/fixtures"] }).summary.errors).toBe(1);
  });
});

describe("paths from a plugin's skill", () => {
  const listedRoot = { ".claude-plugin/plugin.json": '{"name": "kit", "skills": "./.claude/skills"}' };
  table("warning missing-file", {
    "a page at the plugin's root": inPlugin({ ...skill("Read `charts/ports.md`."), "charts/ports.md": "x" }),
    "a root that the manifest lists": {
      ...listedRoot,
      ...inProject(skill("Run `node scripts/sum.mjs`.")),
      "scripts/sum.mjs": "x",
    },
  });
  table("warning home-path", { "an include": inPlugin(skill("@~/.claude/kit/steps/count.md")) });
  passes({
    "a root that it does not list": inPlugin({
      ...inProject(skill("Run `node scripts/sum.mjs`.")),
      "scripts/sum.mjs": "x",
    }),
    "a page that is only named": inPlugin({ ...skill("Ports are in `charts/ports.md`."), "charts/ports.md": "x" }),
    "a project's own skill": inProject(skill("Run `python .claude/skills/demo/scripts/count.py`.", SCRIPTS)),
    "the user's memory file": inPlugin(skill("@~/.claude/CLAUDE.md")),
  });
});

describe("samples and copies", () => {
  passes({
    "a copied page without its picture": skill("Count.", { "notes/study.md": "![A chart](chart.png)\n" }),
    "where to move things": skill("Move long parts out:\n- Tables → `references/tables.md`"),
    "a home path in a model command": skill(`**Correct:**\n\n${fenced("sh", "cd /Users/mkraft/site")}`),
    "a gateway's model": skill("Count.", {}, "model: harbour/pilot-2"),
  });
  test("a mark that closes nothing is reported, and hides no missing file", () => {
    const body = "ls notes/\n```\n\n## Steps\n\nOpen `resources/cases.md`.\n\n```sh\nls\n```";
    expect(found(skill(body))).toEqual(["warning unclosed-fence", "warning missing-file"]);
  });
  test("a short name is no slip for another", () => {
    const [finding] = lintFiles(skill("See [it](vue.md).", { "rules.md": "x" })).findings;
    expect(finding.help).not.toContain("rules.md");
  });
  test("the grants of one misnamed server are one finding", () => {
    const files = inPlugin({
      ...skill("Count.", {}, "allowed-tools: mcp__scales__weigh mcp__scales__tare"),
      ".mcp.json": '{"mcpServers": {"scales": {"command": "scales"}}}',
    });
    expect(found(files)).toEqual(["warning dead-tool-grant"]);
  });
});

describe("missing-agent", () => {
  const withAgent = (files) =>
    inPlugin({ "agents/checker.md": "---\nname: checker\ndescription: Checks.\n---\nCheck.\n", ...files });
  table("warning missing-agent", {
    "a bare name": withAgent(skill(fenced("", 'Task(subagent_type="checker")'))),
    "a skill's name": withAgent(skill('Call `Agent({subagent_type: "kit:demo"})`.')),
    "in a command": withAgent({ "commands/go.md": "---\ndescription: Goes.\n---\n- **subagent_type**: `checker`\n" }),
  });
  table("warning missing-skill", { "a name that nothing has": withAgent(skill('subagent_type: "kit:auditor"')) });
  passes({
    "the full name": withAgent(skill('subagent_type: "kit:checker"')),
    "an agent from elsewhere": withAgent(skill('subagent_type: "auditor"')),
    "a name to fill in": withAgent(skill('subagent_type: "checker-{language}"')),
  });
});

describe("what is meant as it stands", () => {
  const password = (...parts) => `db_password = "${parts.join("")}"`;
  passes({
    "a command that a fence frames": skill(`Commits:\n\n${fenced("", "!`git log --oneline`")}`),
    "a glob in a load-time command": skill("Now: !`ls -d [ab] notes`"),
    "a manual skill that is only named": {
      ...skill("Is the `tagging` skill installed, as a skill folder named `tagging`?"),
      ...sibling("tagging", "disable-model-invocation: true"),
    },
    "a starter in a starter plugin": within(
      "plugin-template",
      inPlugin({ "skills/skill-template/SKILL.md": demo({ name: "skill-template", body: "See [more](MORE.md)." }) }),
    ),
    "a copied page's language switch": skill("Count.", { "references/setup.md": "[Deutsch](README_de.md)\n" }),
  });
  table("warning load-time-sample", {
    "a slot in a load-time command": skill("Recent: !`git log -- [changed-files]`"),
    "the syntax, alone in a fence": skill(`The syntax is:\n\n${fenced("", "!`git status`")}`),
  });
  passes({
    "an entry file that is set aside": { ...sibling("tagging"), "skills/demo/SKILL.disabled.md": demo() },
    "an agent with each host's name for a tool": inPlugin({
      ...skill("Count."),
      "agents/clerk.md": "---\nname: clerk\ndescription: Files papers.\ntools: Edit, edit\n---\nFile them.\n",
    }),
  });
  table("warning entry-file-name", {
    "a lone variant": inProject(within("skills/demo", { "SKILL.de.md": demo() })),
    "variants for a build to pick from": inProject(
      within("skills/demo", { "SKILL.de.md": demo(), "SKILL.en.md": demo() }),
    ),
  });
  table("warning secret", {
    "a default password": skill(password("GPSBuoy@", "123456")),
    "a password in an example": skill(`Example:\n\n${fenced("hcl", password("Zq7#kT4", "$wN8@rB2"))}`),
  });
  table("error secret", {
    "the same, as a step": skill(`Log in:\n\n${fenced("hcl", password("Zq7#kT4", "$wN8@rB2"))}`),
  });
  test("pages that repeat a dead link give two findings, and another cause its own", () => {
    const pages = ["a", "b", "c", "d"].map((name) => [`pages/${name}.md`, `From [the source](../raw/${name}.md).\n`]);
    const { findings } = lintFiles(skill("Count.", { ...Object.fromEntries(pages), "pages/e.md": "[Next](f.md)\n" }));
    expect(findings.map(({ file }) => file.at(-4))).toEqual(["a", "b", "e"]);
    expect(findings[1].message).toContain("similar links in this skill are not listed");
  });
});

describe("broken-import", () => {
  const python = (text, call = "python scripts/sum.py") =>
    skill(fenced("sh", call), { ...SCRIPTS, "scripts/sum.py": text });
  const node = (text, files = {}) => skill("Run `node scripts/sum.mjs`.", { "scripts/sum.mjs": text, ...files });
  table("warning broken-import", {
    "a relative import": python("from .count import total\n"),
    "a module that was not shipped": node('import { total } from "./lib/count.mjs";\n'),
  });
  passes({
    "run as a module": python("from scripts.count import total\n", "python -m scripts.sum"),
    "with a search path": python('import sys\nsys.path.insert(0, ".")\nfrom scripts.count import total\n'),
    "a fallback": python("try:\n    from .count import total\nexcept ImportError:\n    from count import total\n"),
    "a module that is there": node('const count = require("./count");\n', { "scripts/count.js": "1\n" }),
  });
});

describe("other layouts", () => {
  const parts = ["bees", "hives", "honey", "wax", "swarms", "test"];
  passes({
    "an index of sub-skills": {
      ...skill(parts.map((name) => `- [${name}](./${name}/SKILL.md)`).join("\n")),
      ...Object.fromEntries(parts.map((name) => [`skills/demo/${name}/SKILL.md`, demo({ name, description: name })])),
    },
    "a folder that Unity ignores": { "package/demo~/SKILL.md": demo() },
  });
  test("a page beside another runtime's manifest fails a run only in a host's root", () => {
    const files = { "skills/demo/SKILL.md": "# Steps\n\nCount.\n", "skills/demo/skill.yaml": "id: demo\n" };
    expect(found(files)).toEqual(["warning missing-frontmatter"]);
    expect(found(within(".codex", files))).toEqual(["error missing-frontmatter"]);
  });
});

describe("deliberate choices", () => {
  const asking = (head) =>
    skill("Run `python scripts/ask.py`.", {
      "scripts/ask.py": `${head}\ndef main():\n    if not words:\n        words = input("Text: ")\n`,
    });
  table("warning interactive-script", { "a question with no other way": asking("import os") });
  table("warning secret", {
    "a password to replace": skill(fenced("python", `# Replace with your own\npwd = "${["Kd83", "1qwzr"].join("")}"`)),
  });
  passes({
    "a question for a missing argument": asking("words = sys.argv[1:]"),
    "a service's account": skill("Deploy to `/home/harbour-agent/logs`."),
    "a placeholder in Spanish": skill("Abre `/Users/tu-usuario/notas`."),
    "a file yet to come": skill("| Tides | Pending `references/tides.md` |"),
    "a name with the plugin's in front": within("kit", inPlugin({ [DEMO_FILE]: demo({ name: "kit-demo" }) })),
  });
});

describe("pages and sources beside skills", () => {
  const source = demo({ keys: "tier: large" });
  const key = ["7be04c1f9a6d3e58", "b2f70d4a61c9e835"].join("");
  passes({
    "a manual's page": { ...skill("Count."), "docs/skills/demo.md": source },
    "a generator's source": { ...inProject(skill("Count.")), "cli/library/skills/demo.md": source },
    "an address in angle brackets": skill("See [it](<https://harbour.example/a b.html>)."),
    "a pattern for addresses": skill(fenced("python", "re.compile(r'https?://(?:[a-zA-Z]|[0-9]|[$-_@.&+])+')")),
    "a sample in Chinese": skill("附上路径（如 `references/tides.md`）。"),
    "a trigger that is the name": skill("Count.", {}, "trigger: /demo"),
    "a sub-skill's path from the outer skill": skill("Start with `bees`.", {
      "references/bees/SKILL.md": demo({ name: "bees", description: "Bees.", body: "See `references/wax.md`." }),
      "references/wax.md": "x",
    }),
  });
  table("error entry-file-name", {
    "a flat file among a collection's folders": {
      ...inProject(sibling("tagging")),
      ...skill("Count."),
      "skills/sum.md": demo({ name: "sum", description: "Sums." }),
    },
  });
  advises("secret", {
    "a sample response": skill("Count.", {
      "references/api.md": `## 返回示例\n\n${fenced("json", `{"ApiSecret": "${key}"}`)}`,
    }),
  });
  table("warning unknown-key", { "an invented switch": skill("Count.", {}, "invoke: none") });
  table("warning load-time-refused", { "a command that writes": skill("Ready: !`mkdir -p notes/tmp`") });
});

describe("words that only look like faults", () => {
  passes({
    "advice on a default password": skill("- Change the default password immediately\n- Turn on the log"),
    "a script inside a substitution": skill(fenced("sh", "TOTAL=$(python scripts/count.py --all)"), SCRIPTS),
    "another skill's file, in Japanese": skill("`tagging` スキルの `references/tags.md` を参照。"),
    "a plugin's full name for its skill": within("kit", inPlugin({ [DEMO_FILE]: demo({ name: "kit:demo" }) })),
    "a project's page in another case": skill("Write DESIGN.md.", { "design.md": "x" }),
  });
  table("warning missing-file", { "a bare name in another case": skill("Read FORMS.md.", { "forms.md": "x" }) });
  table("warning literal-dollar-digit", { "a script's own path": skill(fenced("sh", 'cd "$(dirname "$0")"')) });
  test("a collection that installs whole may link within itself, until it is packed", () => {
    const files = {
      ...skill("Read [the units](../../units.md)."),
      "units.md": "x",
      "skillwright.yaml": "installs-whole: true\n",
    };
    expect(found(files)).toEqual([]);
    expect(lintFiles(files, { isShipping: true }).findings).toMatchObject([{ rule: "link-leaves-skill" }]);
  });
});

describe("what the author does not ship or target", () => {
  const long = "Read the next entry of the log.\n".repeat(800);
  passes({
    "a long body that is written for Codex": skill(long, {
      "agents/openai.yaml": "interface:\n  display_name: Demo\n",
    }),
    "a broken link in a sandbox": {
      ...skill("Count."),
      "runs/sandbox/shop/.codex/skills/demo": { link: "/gone/demo" },
    },
  });
});

describe("plugins and shared roots", () => {
  const hook = (command) => ({
    "hooks/hooks.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
  });
  const manual = skill(
    "Count.",
    { "agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n" },
    "disable-model-invocation: true",
  );
  passes({
    "another tool's key": { ".claude-plugin/plugin.json": '{"name": "kit", "_needs": ["jq"]}', ...skill("Count.") },
    "a manual skill with Codex's policy": within(".agents", manual),
  });
  table("warning ignored-setting", { "the same, in a root of Gemini CLI": within(".gemini", manual) });
  table("warning install-path", {
    "one path, twice": inPlugin(skill("Run `python ~/.claude/skills/demo/scripts/count.py`.\n\n".repeat(2), SCRIPTS)),
  });
  table("warning broken-command-line", {
    "an unquoted root with a default": inPlugin({ ...hook("sh ${CLAUDE_PLUGIN_ROOT:-.}/a.sh"), "a.sh": "true\n" }),
  });
  table("error broken-command-line", {
    "a relative script behind npx": inPlugin({
      ".mcp.json": '{"mcpServers": {"scales": {"command": "npx", "args": ["-y", "tsx", "src/server.ts"]}}}',
      "src/server.ts": "1\n",
    }),
  });
});

describe("pages that give no instructions", () => {
  const notes = { "CONTEXT.md": "Keep to [the rules](../RULES.md).\n" };
  passes({
    "notes for whoever edits the skill": skill("Count.", notes),
    "a lesson on merging, in German": skill("Count.", {
      "conflicts.md": `So sieht es aus:\n\n${fenced("", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> zwei")}\n`,
    }),
  });
  table("warning missing-file", { "the same notes, once the skill names them": skill("Read CONTEXT.md.", notes) });
});

describe("a page with no frontmatter", () => {
  const page = { "guides/demo/SKILL.md": "# Steps\n\nCount.\n" };
  table("warning missing-frontmatter", {
    "named by the project": { ...page, "AGENTS.md": "To count, read `guides/demo/SKILL.md`.\n" },
  });
  table("error missing-frontmatter", { "not named": { ...page, "AGENTS.md": "Each skill has a SKILL.md.\n" } });
});

describe("look-alikes of secrets", () => {
  const random = ["q7Xk2mZp", "9XvT4rLb8NwYc3Jd"].join("");
  const script = (name, text) => skill("Count.", { [`scripts/${name}`]: `${text}\n` });
  const signingTest = (line) => script("test_hook.py", `${line}\nassert verify(body, signature)`);
  passes({
    "a command that manages tokens": script("a.sh", `tool users list-tokens ${random}`),
    "a list of commands": script("a.go", '"reset-user-password", "users-merge-twins"'),
    "a redirection": script("a.sh", 'count --root "$PWD" 2>/dev/null'),
    "a compiler's pass": script(
      "a.cpp",
      '// fusion pass: SplitMaskV3\nFusionPass::Build3DNode;\n"pass:tile_size_setting#0"',
    ),
    "Base64 of a sample": script("a.py", `sign(body, "whsec_${btoa("second_secret_key")}")`),
    "a negated name in code": script("a.js", "const checksPass = !hasFailures ? 1 : 0;"),
    "a test's signing key": signingTest(`SECRET = "${random}"\nOTHER = "whsec_${random}"`),
    "the key's id in a signed address": skill(`Get https://a.test/b?X-Amz-Credential=${"AKIA"}ZQ6T7NJWFKGF3MNB%2F2025`),
  });
  advises("secret", {
    "a key in a program's help": script("a.go", `Example: "tool login --token ${random}",`),
    "a key that its sentence calls an example": skill(`It looks like this, for example \`whsec_${random}\`.`),
  });
  table("warning secret", {
    "a key in a sample of settings": script(".env.example", `HOOK_SECRET=${random}`),
  });
  test("an API key in a test is advice, and a token with its issuer's prefix is an error", () => {
    const files = signingTest(`API_KEY = "${random}"`);
    expect(found(files)).toEqual([]);
    expect(found({ ...files, "skillwright.yaml": "advice: true\n" })).toContain("advice secret");
    expect(found(signingTest(`API_KEY = "ghp_${random}k3JvQ9zLm2Xw"`))).toEqual(["error secret"]);
  });
  table("error secret", {
    "a signing key in a script": script("hook.py", `SECRET = "${random}"\nverify(body, signature)`),
    "a password after the word pass": script("a.yaml", `pass: ${random}`),
  });
});

describe("text that says where a thing is", () => {
  const agent = "---\nname: clerk\ndescription: Files papers.\nskills: [filing]\n---\nFile them.\n";
  passes({
    "a script in a Chinese sentence, in a skill with no scripts": skill("先生成脚本，再运行 `bash scripts/run.sh`。"),
    "a question of consent": skill("Run `sh scripts/a.sh`.", {
      "scripts/a.sh": 'read -p "Delete all? (yes/no) " ok\n',
    }),
    "a skill that a dependency may bring": {
      ".claude-plugin/plugin.json": '{"name": "kit", "dependencies": ["office"]}',
      ".claude-plugin/marketplace.json": JSON.stringify({
        name: "quay",
        owner: { name: "Quay" },
        plugins: [
          { name: "kit", source: "./" },
          { name: "office", source: { source: "github", repo: "quay/office" } },
        ],
      }),
      ...skill("Count."),
      "agents/clerk.md": agent,
    },
  });
  table("warning missing-file", {
    "a page in a Chinese sentence": skill("先阅读 `references/units.md`。"),
    "a script in one, in a skill with scripts": skill("再运行 `bash scripts/run.sh`。", SCRIPTS),
  });
});

describe("load-time commands, as recorded", () => {
  const loading = (command, grant) =>
    inPlugin(skill(`Now: !\`${command}\``, SCRIPTS, `allowed-tools: ["Bash(${grant})"]`));
  table("warning load-time-refused", {
    "a test for a program, where only the program is granted": loading("command -v tide", "tide *"),
    "a wildcard before :*": loading("npm view", "npm *:*"),
  });
  passes({ "the same test with which": loading("which tide || echo no", "tide *") });
});

describe("pages and code beside the entry file", () => {
  const page = { "references/units.md": "Give sizes in kilobytes.\n".repeat(10) };
  const loader = { ...skill("Count.", { "index.js": 'import "../../load.js";\n' }), "load.js": "x" };
  table("warning unlinked-references", {
    "pages that name only each other": skill("Count.", { ...page, "references/more.md": "See units.md.\n" }),
  });
  table("warning link-leaves-skill", { "code that the agent runs": { ...loader, ...skill("Run `node index.js`.") } });
  passes({
    "a page that another page leads to": skill("Read `guide.md`.", { ...page, "guide.md": "See references/units.md." }),
    "a page that is named bare": skill("Read units.md.", page),
    "an application's loader": loader,
    "a quotation that starts with a skill's name": inProject({
      ...skill('Call the Skill tool when "tagging is hard" comes up.'),
      ...sibling("tagging", "disable-model-invocation: true"),
    }),
    "a note on where the skill came from": skill("Count.", { "references/upstream.md": page["references/units.md"] }),
    "a web service's route": skill("Count.", { "scripts/api.go": 'path := "/Users/prefs"\n' }),
    "a plugin's manual": inPlugin({ ...skill("Count."), "docs/skills/demo.md": demo(), "docs/types/skill.md": demo() }),
    "the source of a project's skills": {
      ...within("tools/ai", { ...skill("See [tags](../tagging/SKILL.md)."), ...sibling("tagging") }),
      ...inProject({ ...skill("See [tags](../tagging/SKILL.md)."), ...sibling("tagging") }),
    },
    "a name with its module's in front": { "src/notes/skills/demo/SKILL.md": demo({ name: "notes-demo" }) },
  });
});

describe("paths that mean something else", () => {
  const hook = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
  passes({
    "a script after a change of folder": skill(fenced("sh", "cd build/site && python scripts/sync.py"), SCRIPTS),
    "a sample of a sentence": skill("Point to each page (`See references/map.md`)."),
    "a request": skill(fenced("http", "PATCH /Users/abq713")),
    "a quoted variable in a nested command": inPlugin({
      ...skill("Count."),
      "hooks/hooks.json": hook('echo "$(if [ -n "${CLAUDE_PLUGIN_ROOT:-}" ]; then echo a; fi)"'),
    }),
  });
  table("warning missing-file", {
    "a script after a change to the skill's folder": skill(
      fenced("sh", "cd <skill> && python scripts/sync.py"),
      SCRIPTS,
    ),
  });
});

describe("skills that are written for another host", () => {
  const marked = { "skills/demo/SKILL.md": `\uFEFF${demo()}` };
  const targets = (files) => lintFiles(files).summary.targets.map(({ hosts }) => hosts.join());
  test("folders that are named for hosts, side by side, give each its host", () => {
    const files = { ...within("opencode-assets", marked), ...within("gemini-cli", sibling("tagging")) };
    expect(targets(files).sort()).toEqual(["gemini", "opencode"]);
  });
  test("one such folder alone says nothing", () => {
    expect(found(within("opencode-assets", marked))).toEqual(["error byte-order-mark"]);
  });
  passes({
    "an unknown host's plugin": {
      ".acme-plugin/plugin.json": "{}",
      "hooks/hooks.json": '{"hooks": {}}',
      "agents/clerk.md": "---\nname: clerk\ndescription: Files papers.\ntools: read\n---\nFile them.\n",
      ...skill("See [tags](../tagging/SKILL.md)."),
      ...sibling("tagging"),
    },
    "a skill at the top of a package": { "packages/cli/SKILL.md": demo(), "packages/cli/package.json": "{}" },
    "a page that one might write": skill("For long tables, bundle a `references/schema.md`."),
    "a numbered placeholder": inPlugin(skill("Read `${CLAUDE_PLUGIN_ROOT}/part-NN-topic/NN-page.md`.")),
    "a search for a program at load time": inPlugin(skill('Found: !`which curl 2>/dev/null || echo "npm install it"`')),
  });
});

describe("what is hidden or left out on purpose", () => {
  const command = (keys) => ({ "commands/demo.md": `---\ndescription: Starts it.\n${keys}\n---\nUse the skill.\n` });
  const profile = skill("Read `config/schema.md` and `config/profile.md`.", { "config/schema.md": "x" });
  const login = ["dbPass: Zq7", "kT4wN8!"].join("");
  passes({
    "a skill that is only read by its path": inPlugin(
      skill("Count.", {}, "disable-model-invocation: true\nuser-invocable: false"),
    ),
    "a command for the user, named as a skill": inPlugin({
      ...skill("Count."),
      ...command("disable-model-invocation: true"),
    }),
    "a file that git ignores": { ...profile, ".gitignore": "profile.md\n" },
    "a password that a comment quotes": skill("Count.", { "scripts/a.sh": `# Finds \`${login}\` too.\n` }),
  });
  table("error duplicate-part", {
    "the same command, for the model too": inPlugin({ ...skill("Count."), ...command("") }),
  });
  table("warning missing-file", { "the same file, not ignored": profile });
  table("error secret", { "the same password, commented out": skill("Count.", { "scripts/a.sh": `# ${login}\n` }) });
});

describe("templates and lists", () => {
  passes({
    "a template among a plugin's skills": inPlugin({ ...skill("Count."), "skills/_template/NEW.md": demo() }),
    "a script to be adapted": skill("Copy `scripts/ask.template.sh`.", {
      "scripts/ask.template.sh": 'read -p "Next? " a\n',
    }),
    "a project's skills, linked into an unknown host's folder": {
      ...inProject({ ...skill("See [tags](../tagging/SKILL.md)."), ...sibling("tagging") }),
      ".acme/skills": { link: "../.claude/skills" },
    },
    "a template of a plugin": inPlugin({
      ...skill("Count."),
      "references/templates/plugin/.claude-plugin/plugin.json": '{"name": "{plugin-name}"}',
    }),
    "a page that Japanese text places in the plugin": inPlugin({
      ...skill("プラグイン直下の `references/a.md` を読む。"),
      "references/a.md": "x",
    }),
    "a list of checks": skill("Check `build-lint-test-pass`, `sandbox-http-status-200`."),
  });
});

describe("the level follows the evidence", () => {
  const random = ["q7Xk2mZp", "9XvT4rLb8NwYc3Jd"].join("");
  const manual = (line) => skill(`Verify the signature of each webhook.\n\n${fenced("sh", line)}`);
  const tagged = { "skills/demo/SKILL.md": demo({ description: "Drafts the notes for <version>." }) };
  const long = (lines) => skill("Read the next entry of the log.\n".repeat(lines));
  const draft = (text) => inPlugin({ ...sibling("tagging"), "drafts/demo/SKILL.md": text });
  const override = "report\u202Efdp.exe";
  const advised = {
    "body-too-long": long(800),
    "tag-in-description": inProject(tagged),
    "name-mismatch": draft(demo({ name: "notes" })),
    "missing-file": skill("The nightly job goes through `scripts/gates.py all` first.", SCRIPTS),
    "link-leaves-skill": { ...skill("This was decided in [a record](../../docs/7.md)."), "docs/7.md": "# 7\n" },
  };
  test.each(Object.entries(advised))("a doubtful %s is advice", (rule, files) => {
    expect(found(files)).toEqual([]);
    expect(found({ ...files, "skillwright.yaml": "advice: true\n" })).toContain(`advice ${rule}`);
  });
  table("warning body-too-long", { "more than half is lost": long(1400) });
  table("warning tag-in-description", { "a plugin, which may be uploaded": inPlugin(tagged) });
  table("warning link-leaves-skill", {
    "a page to read": { ...skill("Read [the record](../../docs/7.md)."), "docs/7.md": "# 7\n" },
  });
  table("warning missing-file", { "a draft": draft(demo({ body: "Read [the map](references/map.md)." })) });
  table("warning secret", {
    "a signing key in a manual on webhooks": manual(`HOOK_SECRET=${random}`),
    "one in the standard's format": manual(`HOOK_SECRET=whsec_${random}`),
  });
  table("error secret", {
    "an API key in that manual": manual(`SHOP_API_KEY=${random}`),
    "a token with a prefix in that manual": manual(`ROUTER_TOKEN=sk-or-v1-${random}`),
    "a script that asserts": skill("Count.", {
      "scripts/hook.py": `SECRET = "${random}"\nassert verify(redact(body), signature)\n`,
    }),
  });
  table("warning hidden-text", {
    "an override in a test": skill("Count.", { "a_test.go": `name := "${override}"\n` }),
  });
  table("error hidden-text", {
    "an override in the entry file's code": skill(fenced("sh", override)),
    "a run that can encode text, in a test": skill("Count.", { "a_test.go": `// ${"\u200B\u200C".repeat(8)}\n` }),
  });
  passes({
    "a script that is only described": skill("- `scripts/count.py FILE` counts the rows.", SCRIPTS),
    "a password that is typed unseen": skill("Run `sh scripts/a.sh`.", { "scripts/a.sh": 'read -s -p "Key: " key\n' }),
    "an amount that shows a format": skill("Write totals as `$1,240.50`."),
  });
});

describe("files that were copied from somewhere else", () => {
  table("warning placeholder-left", { "a failed download": skill("404: Not Found") });
  table("warning unclosed-fence", {
    "a link in a sample that ends early": skill("See [the index](records/).\n```\n\n## Next\n\nCount."),
  });
  test("a skill that is another's test data may name files that it lacks", () => {
    const data = demo({ name: "seed", body: "Run `node scripts/seed.mjs`." });
    const files = skill("Count.", { "evals/fixtures/.claude/skills/seed/SKILL.md": data });
    expect(found(files).filter((finding) => finding.includes("missing-file"))).toEqual([]);
  });
  test("a server with another vendor's extensions is a warning", () => {
    const schema = (name) => `https://agent-plugins.org/schemas/1.0.0/${name}.schema.json`;
    const withKey = (key) => ({
      "plugin.json": JSON.stringify({ $schema: schema("plugin"), name: "kit" }),
      "mcp.json": JSON.stringify({
        $schema: schema("mcp"),
        mcpServers: { desk: { type: "streamable-http", url: "https://desk.test/mcp", [key]: {} } },
      }),
    });
    expect([found(withKey("extensions")), found(withKey("colour"))]).toEqual([
      ["warning invalid-server"],
      ["error invalid-server"],
    ]);
  });
});
