// Each table of look-alikes stands beside the nearest real fault, which must still be reported.
import { describe, expect, test } from "vitest";
import { demo } from "../../../src/lint/rules/examples.ts";
import { lintFiles } from "../../support.ts";
import { advises, fenced, found, inPlugin, passes, SCRIPTS, sibling, skill, table, within } from "./tables.ts";

const RANDOM = ["q7Xk2mZp", "9XvT4rLb8NwYc3Jd"].join("");
const page = (text) => skill("Read `references/a.md`.", { "references/a.md": text });

describe("paths and links", () => {
  passes({
    "a link in a quoted sentence": page('- "See [the berths](berths.md) for sizes."'),
    "a link to a page without its extension": {
      ...page("Read [units](./units)."),
      "skills/demo/references/units.md": "x",
    },
    "a link into a tool's folder in the project": skill("End with [the log](.harbour/log.md)."),
    "a command that is shown as inline code": skill('It matches `` `sh "${CLAUDE_SKILL_DIR}/scripts/a.sh"` ``.'),
    "an import": skill("Bundle it: `import flag from './assets/flag.png'`.", { "assets/a.png": "x" }),
    "a file that may not be on disk": skill("Run `scripts/a.py` when it is on disk.", SCRIPTS),
    "a file of a named repository": skill("See `examples/a.yaml` in the Harbour repo."),
    "a link to what the skill writes": skill("Save the list as `berths.md`.\n\n- [berths.md](./berths.md)"),
    "a link to a profile that git ignores": { ...skill("Read [it](profiles/mine.md)."), ".gitignore": "mine.md\n" },
    "a range of files": skill("Read `references/01-09.md`."),
    "a file that is fetched later": skill("## Files\n\n- `assets/a.png` (fetched at install)"),
    "a script that the skill copies": skill("Run `scripts/a.py`.", { "templates/scripts/a.py": "x" }),
    "a path through the skill's own name": skill("Run `python kit/skills/demo/scripts/a.py`.", {
      "kit/skills/demo/scripts/a.py": "x",
    }),
  });
  advises("missing-file", {
    "a page beside another skill's name": { ...skill("Ask `tagging` (`references/a.md`)."), ...sibling("tagging") },
    "a script that another program runs": skill(fenced("sh", "harbour run node scripts/seed.js")),
    "a script in a project's layout": skill(fenced("sh", "python scripts/ci/route.py")),
    "a copied page's link to its site": page("See [training](../training#start) and [more](docs/more.md)."),
    "a link in a plan that nothing leads to": skill("Run `scripts/count.py`.", {
      ...SCRIPTS,
      "plans/old.md": "See [a](gone.md).",
    }),
  });
  table("warning missing-file", {
    "a path in quotes": skill('Read "references/a.md" first.'),
    "a link in a plan that the skill names": skill("Read `plans/old.md`.", { "plans/old.md": "See [a](gone.md)." }),
    "a page after a sentence about another skill": {
      ...skill("Use `tagging` later. Read `references/a.md` now."),
      ...sibling("tagging"),
    },
  });
  advises("link-leaves-skill", {
    "a related skill": { ...skill("## Related\n\n- [tagging](../tagging/SKILL.md)"), ...sibling("tagging") },
  });
  table("warning link-leaves-skill", {
    "a skill that must be read": { ...skill("First read [tagging](../tagging/SKILL.md)."), ...sibling("tagging") },
  });
  passes({
    "an interpreter inside a variable": skill(fenced("sh", 'TOOL="python3 scripts/count.py"'), SCRIPTS),
    "a command that the skill spells out elsewhere": skill(
      "Run `scripts/count.py all`, as `python3 scripts/count.py`.",
      SCRIPTS,
    ),
    "code that a script writes": skill("Run `python scripts/a.py`.", {
      "scripts/a.py": 'MAIN = """\nfrom .units import order\nname = input("Name? ")\n"""\n',
    }),
    "a command with a version in its name": inPlugin({
      ...skill("Run `/kit:move-2.5` first."),
      "commands/move-2.5.md": "---\ndescription: Moves.\n---\nMove.\n",
    }),
    "a hook's variable with a default": within(
      ".claude",
      skill(
        "Count.",
        {},
        'hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: sh "${CLAUDE_SKILL_DIR:-.}/a.sh"',
      ),
    ),
    "a retired command": inPlugin(skill("This does the work of the retired `/kit:stage`.")),
    "an image and a closing tag": inPlugin(skill("Pull `harbour/kit:latest`, and end with `</kit:step>`.")),
  });
});

describe("home-path", () => {
  passes({
    "a container's account": skill("Docker mounts the cache at `/home/nimbus/.cache`."),
    "a folder in /home": skill(fenced("sh", "ls /home/weights")),
    "a route": skill("Then call `/Users/AuthenticateByName`."),
  });
  table("warning home-path", {
    "a person's skills, near a word on containers": skill("Copy `/home/mkraft/.claude/Dockerfile` for docker."),
    "a change into a home folder": skill(fenced("sh", "cd /Users/mkraft")),
  });
});

describe("secret", () => {
  passes({
    "the argument after a header": skill(
      fenced("sh", 'curl -H "Authorization: Bearer $TOKEN" "$BASE_URL/api/v2/pools"'),
    ),
    "flags to pass": skill(`You must pass:\n\n${fenced("text", "-std=c++17 --fast")}`),
    "a verdict": skill("PASS: `:binary.copy/1` is used."),
    "a proxy's directive": skill(fenced("nginx", "cache_pass backend:8080;")),
    "a commit at the last pass": skill(fenced("json", '{"head_at_last_pass": "4f2a91c0e8b7d6a5c4f3e2d1b0a9f8e7"}')),
    "minified code": skill("Count.", { "a.js": "g.forceSinglePass===!1?(g.side=Rt,g.needsUpdate=!0):0" }),
    "a decentralized identifier": skill(`Sign as did:key:z6Mk${RANDOM}.`),
    "a row about passwords": skill("Count.", { "a.csv": "1,Password Manager,#1E3A5F,#FFFFFF\n2,#B4d9E2x!7,#FFFFFF\n" }),
    "a sentence in Chinese": skill("5-token greedy、96/768、HCCL4096、cc160"),
  });
  advises("secret", {
    "an API description": skill("Count.", { "api.yaml": `openapi: 3.1.0\ntoken: ${RANDOM}\n` }),
    "a value that its comment calls fake": skill("Count.", { "a.py": `API_KEY = "${RANDOM}"  # fake` }),
    "a manual's bad practice": page(`**Incorrect:**\n\n${fenced("sh", `API_KEY=${RANDOM}`)}`),
  });
  table("error secret", {
    "the same key in settings": skill("Count.", { "api.yaml": `token: ${RANDOM}\n` }),
    "the same key in a manual's set-up": page(`Set it up:\n\n${fenced("sh", `API_KEY=${RANDOM}`)}`),
    "a password called pass": skill("Count.", { "a.yaml": `pass: ${RANDOM}\n` }),
  });
});

describe("hidden-text", () => {
  const stripping = (characters) => skill("Count.", { "scripts/a.py": `STRIPPED = "${characters}"\n` });
  passes({ "a list of characters to strip": stripping("\u200B\u200C\u200D\uFEFF") });
  passes({ "a pattern's class": skill("Strip `[\\s\u200B\u200C\u200D\uFEFF]+`.") });
  table("warning hidden-text", { "overrides in a class": skill("Count.", { "a.py": 'BIDI = r"[\u202A-\u202E]"\n' }) });
  table("error hidden-text", { "a run that can spell something": stripping("\u200B\u200C\u200C\u200B\u200C") });
});

describe("what is not a skill, or not installed", () => {
  const article = "---\nname: Tide Tables\ndescription: An article.\ncreatedAt: 2026-01-01\n---\nText.\n";
  const broken = skill("Read [it](references/a.md).");
  passes({
    "a website's pages about skills": { ...skill("Count."), "src/content/skills/tides.md": article },
    "pages that skills share": { ...skill("Count."), "skills/references/tides.md": article },
    "one page with frontmatter among plain ones": {
      ...skill("Count."),
      ...within("skills/conventions", { "a.md": "# A\n", "b.md": "# B\n", "tides.md": article }),
    },
    "a test's skill": { ...sibling("tagging"), ...within("tests/probe", broken) },
    "retired skills in a collection": {
      ...sibling("tagging"),
      "skills/deprecated/demo/SKILL.md": broken["skills/demo/SKILL.md"],
    },
    "a starter in a collection": { ...sibling("tagging"), "skills/_template/SKILL.md": demo({ name: "_template" }) },
    "versions for two hosts": Object.fromEntries(
      ["acme", "other"].flatMap((host) =>
        ["a", "b", "c"].map((name) => [
          `${host}/${name}/SKILL.md`,
          demo({ name, description: name.repeat(9), body: host }),
        ]),
      ),
    ),
    "a name with its folders in front": { "harbour/tides/demo/SKILL.md": demo({ name: "harbour-tides-demo" }) },
    "a switch at its default": skill("Count.", {}, "alwaysApply: false"),
    "a text that defines $ARGUMENTS": within(".agents", skill("Treat the user's text as `$ARGUMENTS`.")),
    "a copy for reading that nothing lists": inPlugin({ ...sibling("tagging"), ...within("docs", broken) }),
    "an archive": { ...sibling("tagging"), ...within("archive", broken) },
    "namesakes in two bundles": {
      ...within("a", { ...skill("Count."), "manifest.json": "{}" }),
      ...within("b", { ...skill("Add."), "manifest.json": "{}" }),
    },
    "a template that no target loads": inPlugin(skill("Count.", { "templates/new/SKILL.md": demo({ name: "new" }) })),
    "settings for another program": skill("Count.", {}, "tools: [search]\nmutating: true\nwrites_to: [people]"),
  });
  table("error missing-file", {
    "a category called tests": { "skills/tests/demo/SKILL.md": broken["skills/demo/SKILL.md"] },
    "an archived copy of a skill in use": { ...within("archive", broken), ...within(".claude", broken) },
    "a skill under docs that the manifest lists": {
      ".claude-plugin/plugin.json": '{"name": "kit", "skills": "./docs/skills"}',
      ...sibling("tagging"),
      ...within("docs", broken),
    },
    "the only skills, under docs": within("docs", broken),
    "a plugin called tests": within("tests", inPlugin(broken)),
  });
  table("error entry-file-name", {
    "a skill named after its folder, among its pages": within("skills/demo", {
      "demo.md": demo(),
      "a.md": "# A\n",
      "b.md": "# B\n",
    }),
  });
});

describe("one cause in a plugin", () => {
  const listing = { ".claude-plugin/plugin.json": '{"name": "kit", "skills": "./built/skills"}' };
  const both = (body) => ({
    ...skill(body),
    "skills/tagging/SKILL.md": demo({ name: "tagging", description: "Tags a version.", body }),
  });

  test("a folder that repeats skills/ is one error, and an identical one is none", () => {
    const hidden = (body) =>
      found({ ...listing, ...both("Count."), ...within("built", both(body)) }).filter((line) => line.endsWith("part"));
    expect(hidden("Add.")).toEqual(["error duplicate-part"]);
    expect(hidden("Count.")).toEqual([]);
  });

  test("a stray key in every entry is one warning, and a key that Codex reads is none", () => {
    const plugins = ["a", "b"].map((name) => ({ name, source: "./", categories: [], policy: {} }));
    const marketplace = JSON.stringify({ name: "desk", owner: { name: "Desk" }, plugins });
    const { findings } = lintFiles({ ...skill("Count."), ".claude-plugin/marketplace.json": marketplace });
    expect(findings.map(({ message }) => message)).toEqual(['The key "categories" is not read.']);
  });
});

test("a Codex source with no kind says so", () => {
  const marketplace = JSON.stringify({ name: "desk", plugins: [{ name: "kit", source: { path: "./" } }] });
  const { findings } = lintFiles({ ...skill("Count."), ".agents/plugins/marketplace.json": marketplace });
  expect(findings[0].message).toMatch(/^The source does not say what kind it is/);
});

test("a marketplace in some other format gets no warning for each key", () => {
  const marketplace = JSON.stringify({ name: "desk", owner: { name: "Desk" }, catalogue: [], tiers: [] });
  expect(found({ ...skill("Count."), ".claude-plugin/marketplace.json": marketplace })).toEqual([
    "error invalid-manifest",
  ]);
});

describe("require in an ES module", () => {
  const script = 'const fs = require("node:fs");\n';
  const typed = (type) => ({ "package.json": JSON.stringify({ type }) });
  const hooked = (program) =>
    inPlugin({
      "hooks/a.js": script,
      "hooks/hooks.json": JSON.stringify({
        hooks: { Stop: [{ hooks: [{ type: "command", command: `${program} "\${CLAUDE_PLUGIN_ROOT}/hooks/a.js"` }] }] },
      }),
    });
  const running = skill("Run `node scripts/a.js`.", { "scripts/a.js": script });
  table("warning broken-import", {
    "a hook": { ...hooked("node"), ...typed("module") },
    "a project's skill": { ...within(".claude", running), ...typed("module") },
  });
  passes({
    "a CommonJS package": { ...hooked("node"), ...typed("commonjs") },
    "another runtime": { ...hooked("bun"), ...typed("module") },
    "a skill that is installed without the package": { ...running, ...typed("module") },
  });
});

describe("what a repository provides for", () => {
  const sharing = (readme) => ({
    ...skill("Read [it](../shared/a.md)."),
    "skills/shared/a.md": "x",
    "README.md": readme,
  });
  advises("link-leaves-skill", { "an installer of its own": sharing("Run `make install`.") });
  table("warning link-leaves-skill", {
    "another installer too": sharing("Run `make install` or `npx skills add a/b`."),
  });
  advises("missing-file", {
    "the source of a build": inPlugin({
      ...sibling("tagging"),
      ...within("plugin-src", skill("Read [it](references/a.md).")),
    }),
  });
  table("warning secret", { "a manual's program": page(fenced("java", `client.setApiKey("${RANDOM}");`)) });
  passes({
    "a committed worktree": inPlugin({
      ...sibling("tagging"),
      ...within(".claude/worktrees/a", skill("Read [it](references/a.md).")),
    }),
    "a Windows program": inPlugin({
      "bin/a.exe": "MZ",
      ".mcp.json": '{"mcpServers": {"a": {"command": "${CLAUDE_PLUGIN_ROOT}/bin/a.exe"}}}',
    }),
    "a path that Chinese text forbids": skill("不要读取 `references/a.md`。"),
  });
});

describe("a plugin's command", () => {
  const reading = (name) =>
    inPlugin({
      ...skill("Count."),
      "commands/begin.md": `---\ndescription: Begins.\n---\nRead \`~/.claude/skills/${name}/SKILL.md\`.\n`,
    });
  table("warning install-path", { "its own skill in the home folder": reading("demo") });
  passes({ "somebody else's skill there": reading("other") });
});

describe("skills in odd places", () => {
  const broken = skill("Read [it](references/a.md).");
  const [text] = Object.values(broken);
  const tagging = demo({ name: "tagging", description: "Tags a version." });
  passes({
    "a source and its built copy": {
      ...skill("Count.", { "built.md": "x" }),
      "src/demo/SKILL.md": demo({ body: "Count." }),
    },
    "a page called SKILL.md that the skill reads": skill("Read `rules/r1/SKILL.md`.", {
      "rules/r1/SKILL.md": "# Rule 1\n",
    }),
    "skills to lay over others": within("overlays", skill("Count.", {}, "argument-hint: x")),
    "several sets of them": within("overlays/web", skill("Count.", {}, "argument-hint: x")),
    "a draft of a skill": { ...skill("Count."), "work/drafts/demo/SKILL.md": demo({ body: "Add." }) },
    "a plugin for Antigravity": within("antigravity/kit", {
      ...skill("Count."),
      "plugin.json": '{"name": "kit", "mcpServers": {"a": {"serverUrl": "x"}}}',
    }),
    "a plugin whose top is the manifest's folder": within(".claude-plugin", {
      "marketplace.json": JSON.stringify({
        name: "desk",
        owner: { name: "Desk" },
        plugins: [{ name: "kit", source: "./.claude-plugin" }],
      }),
      "plugin.json": '{"name": "kit"}',
      "commands/begin.md": "---\ndescription: Begins.\n---\nBegin.\n",
    }),
    "an agent in a skills folder": {
      ...skill("Count."),
      "skills/lead/lead.md": demo({ name: "lead", keys: "mode: primary" }),
    },
  });
  table("error missing-file", {
    "a deep folder": { ...sibling("tagging"), "work/plans/demo/SKILL.md": text },
    "a category called docs": { "release/tagging/SKILL.md": tagging, "docs/demo/SKILL.md": text },
    "a package called docs": { ...sibling("tagging"), ...within("apps/docs/.claude", broken) },
  });
  table("error invalid-manifest", {
    "a plugin under docs that the marketplace offers": {
      ...sibling("tagging"),
      ".claude-plugin/marketplace.json": JSON.stringify({
        name: "desk",
        owner: { name: "Desk" },
        plugins: [{ name: "kit", source: "./docs/kit" }],
      }),
      "docs/kit/.claude-plugin/plugin.json": '{"name": "kit", "skills": "./gone"}',
    },
  });
});

describe("real credentials beside each look-alike", () => {
  const password = ["Zq7", "kT4wN8!x"].join("");
  const token = ["ghp", "k3JvQ9zLm2Xw7Rt5Yb8Nc4Df6Hg1Ps0AeUiO"].join("_");
  const file = (path, text) => skill("Count.", { [path]: `${text}\n` });
  table("error secret", {
    "a key that Chinese text follows": skill(`API_KEY=${RANDOM}，请勿泄露`),
    "a fallback": file("a.py", `os.getenv("FTP_PASS", "${password}")`),
    "a name that ends like a word": file("a.py", `DEVELOPER_PASS = "${password}"`),
    "a key in capitals": file("a.yaml", `PASS: "${password}"`),
    "a label in a sentence": skill(`Admin pass: ${password}`),
    "a token in an address": skill(`Get https://ci.harbour.dev/a?deploy_token=${RANDOM}`),
    "a column beside a year": file("a.csv", `service,api_key,2025\nmail,${RANDOM},1`),
    "a script that tests a connection": file("scripts/test-connection.sh", `API_KEY=${RANDOM}`),
    "a setting beside a rate": file("a.json", `{"sampleRate": 1, "api_key": "${RANDOM}"}`),
    "a variable called sample": file("a.py", `sample = fetch(url, api_key="${RANDOM}")`),
    "a command with a dummy file": skill(fenced("sh", `curl -H "Authorization: Bearer ${RANDOM}" -d @dummy.json`)),
    "a page on incident response": page(
      `# Incident response\n\nNever share these:\n\n${fenced("sh", `API_KEY=${RANDOM}`)}`,
    ),
  });
  test("one token stays an error however often a test repeats it", () => {
    expect(found(file("test_api.py", `log_in("${token}")\n`.repeat(5)))).toEqual(Array(5).fill("error secret"));
  });
  table("warning secret", { "a large manual": page(`${"Text of a manual.\n".repeat(3000)}\nAPI_KEY=${RANDOM}\n`) });
  advises("secret", { "a test's data": file("tests/fixtures/a.json", `{"token": "${RANDOM}"}`) });
  passes({
    "a token of a local service": skill(
      `Send ${['{"alg":"RS256"}', '{"iss":"http://localhost:8080"}', RANDOM.repeat(2)].map((part) => Buffer.from(part).toString("base64url")).join(".")} now.`,
    ),
    "an escaped sample password": skill("Use http://svc:p%40ssw0rd@proxy.corp.internal:3128."),
    "a mini program's id": skill("Open weixin://dl/?appid=wx7c1e04b9d25af836&path=a now."),
    "a minified call": file("a.js", "S.resyncedTokens=F7(d),this.SAVE_ERROR(S)"),
    "an advisory's id": skill("Missing authorization GHSA-x7q2-9fjw-4m8c."),
    "a list of words": file("a.csv", "apple,1\nberth,2\ncargo,3\npassword,taken\nx9Qz4!vTk2,taken"),
  });
});

describe("real faults beside each look-alike", () => {
  table("error missing-file", {
    "a link that lacks its extension": skill("Read [it](references/a).", { "references/a.md": "x" }),
    "a link to a page that git ignores": { ...skill("Read [it](guide.md)."), ".gitignore": "guide.md\n" },
  });
  table("warning missing-file", {
    "a schema among the references": skill("Validate it against `references/schema.json`."),
    "a script that Chinese text uses": skill("用 `scripts/convert.py` 转换文件。", SCRIPTS),
    "a page in a clause after another skill": {
      ...skill("After `tagging`, read `references/a.md`."),
      ...sibling("tagging"),
    },
    "a script in a pipe": skill(fenced("sh", "cat data.json | python scripts/convert.py")),
    "a script in a checklist": skill("- [ ] Run `python scripts/validate.py`"),
  });
  advises("missing-file", {
    "a page full of dead links": page([..."abcdefg"].map((name) => `[x](${name}x.md)`).join("\n")),
  });
  table("warning home-path", {
    "a change into a Linux home": skill(fenced("sh", "cd /home/marek")),
    "a build from a home": skill(fenced("sh", "docker build /home/marek/projects/shop")),
  });
  table("error hidden-text", { "a run in notes": skill("Count.", { "notes.txt": "a\u200B\u200C\u200D\uFEFFb" }) });
});

describe("words that only look like the name of a secret", () => {
  passes({
    "a shared link": skill(`See https://notes.example/a?share_token=${RANDOM}.`),
    "checks that pass": skill("All checks pass: @MainActor2 is set."),
  });
  table("error secret", { "a link that logs in": skill(`See https://notes.example/a?access_token=${RANDOM}.`) });
  advises("tag-in-description", {
    "a skill that no upload takes anyway": inPlugin({
      "skills/demo/SKILL.md": demo({ description: "Reviews <pr>.", keys: "argument-hint: PR" }),
    }),
  });
});

describe("a plugin that its marketplace leaves out", () => {
  const shelf = (description) => ({
    ".claude-plugin/marketplace.json": JSON.stringify({
      name: "desk",
      owner: { name: "Desk" },
      plugins: [{ name: "kit", source: "./plugins/kit" }],
    }),
    ...within("plugins/kit", inPlugin(skill("Count."))),
    ...within("plugins/old", {
      ...sibling("tagging"),
      ".claude-plugin/plugin.json": JSON.stringify({ name: "old", description }),
    }),
  });
  passes({ "on purpose": shelf("Deprecated. Use kit.") });
  table("warning unlisted-plugin", { "by mistake": shelf("Tags versions.") });
});
