import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { STRATEGIES } from "../../src/replay/cost/pricer.ts";
import { fixture, ROOT, scratch, skillwright } from "../support.ts";
import { launchChromium } from "./browser.ts";
import { log, skill } from "./support.ts";

const EXAMPLE = join(ROOT, "examples/workspace");
const SIMULATE = ["simulate", "logs", "--skills", "s"];

let browser;
/** A new window costs Chromium far more than a new tab, so pages share one unless they need options. */
let sharedWindow;
beforeAll(async () => {
  browser = await launchChromium();
  sharedWindow = await browser.newContext();
  // The window would close with its last tab.
  await sharedWindow.newPage();
}, 60_000);
afterAll(() => browser?.close());

/** Writes a report and opens it. The test fails if the page logs anything, throws or makes a request. */
async function open(args, cwd, options) {
  const file = join(scratch(), "report.html");
  expect(skillwright([...args, "--html", file], { cwd })).toMatchObject({ status: 0 });
  const page = await (options ? browser.newPage(options) : sharedWindow.newPage());
  const trouble = [];
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const follow = (title, name) =>
    page.locator(".card", { hasText: title }).getByRole("link", { name, exact: true }).first().click();
  return { page, texts, follow, listed: () => texts(".heading code"), source: readFileSync(file, "utf8") };
}

const logsOf = (conversations) =>
  Object.fromEntries(Object.entries(conversations).map(([id, turns], at) => [`logs/${at}.jsonl`, log(turns, { id })]));
const many = (length, entry) => Object.fromEntries(Array.from({ length }, (_, index) => entry(index)));
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, right } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && right <= innerWidth;
  });

it("leads from a finding to each turn that it concerns, and marks it among the calls and loads", async () => {
  const { page, texts, follow, listed, source } = await open(["simulate", "--work-dir", "."], EXAMPLE);
  expect(source).not.toContain("nonrefundable");
  await follow("Calls that ran before their overlay", "mail__search");
  expect((await listed()).sort()).toEqual(["conv_000000000000a001", "conv_000000000000a003"]);
  expect(await isInView(page.locator(".marked"))).toBe(true);
  expect((await texts(".marked"))[0]).toMatch(/^mail__search\s+mail__search ran before .* mail-usage.*\s+What to do: /);
  expect((await texts(".target"))[0]).toMatch(
    /\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC.*house-voice.*mail__search.*mail-usage loads by tool_use/s,
  );
  const [first] = await texts('[aria-expanded="true"] code');
  await page.getByText("Next marked turn").press("Enter");
  expect(await texts('[aria-expanded="true"] code')).not.toEqual([first]);
  expect(await texts(".marked code")).toEqual(["mail__search"]);
});

it("gives every row of findings, skills, changes and cache breaks a turn in which it is marked", async () => {
  const args = ["simulate", "--work-dir", ".", "--remove-overlay", "crm", "--why", "legal-hold", "--against-logs"];
  const { page, texts } = await open(args, EXAMPLE);
  const unlinked = await texts(".card:has(tbody tr:not(:has(a))) h3");
  expect(unlinked.filter((title) => !/cost|^Recorded usage/.test(title))).toEqual([]);
  const marks = await page.locator("td a").evaluateAll((links) =>
    links.map((link) => {
      link.click();
      return [link.textContent, document.querySelector(".target .marked") !== null];
    }),
  );
  expect(marks.length).toBeGreaterThan(15);
  expect(marks.filter(([, isMarked]) => !isMarked)).toEqual([]);
});

it("keeps the conversation and the filters through Back, a reload and a change of delivery", async () => {
  const { page, texts, follow, listed } = await open(["simulate", "--work-dir", "."], EXAMPLE);
  expect(await texts(".chart span:has(.badge)")).toEqual(["Once, into the history today"]);
  expect(await page.locator("#delivery option").count()).toBe(STRATEGIES.length);
  await page.getByRole("link", { name: "weekly-summary", exact: true }).scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate(() => scrollY);
  await follow("The total counts", "weekly-summary");
  const view = async () => [await listed(), await texts(".marked"), await page.locator("#delivery").inputValue()];
  const [ids, marked] = await view();
  expect([ids, marked.length]).toEqual([["conv_000000000000a003"], 1]);
  const [cost] = await texts(".cost b");

  await page.locator("#delivery").selectOption("system");
  expect(await texts(".cost b")).not.toEqual([cost]);
  await page.reload();
  expect(await view()).toEqual([ids, marked, "system"]);
  await page.goBack();
  await expect.poll(view).toEqual([ids, marked, "history"]);
  await page.goBack();
  await expect.poll(async () => [(await listed()).length, await page.evaluate(() => scrollY)]).toEqual([3, scrolled]);

  await page.locator("#find").pressSequentially("a003");
  await page.locator(".heading").press("Enter");
  const address = page.url();
  await page.goBack();
  await expect.poll(() => texts(".turns")).toEqual([]);
  expect(await page.locator("#find").inputValue()).toBe("a003");
  await page.goBack();
  await expect.poll(() => page.locator("#find").inputValue()).toBe("");
  await page.goto("about:blank");
  await page.goto(address);
  expect((await texts(".turns"))[0]).toMatch(/weekly-summary loads by activation.*a pause of over 60 minutes/s);
});

it("puts a what-if's change and effect at the top, and finds its turns past the first thousand", async () => {
  const cwd = scratch({
    ...logsOf({ long: Array(1100).fill({ text: "A refund" }), last: [{}, { text: "A refund" }], other: [{}] }),
    "before/a.md": skill("a", { triggers: ["refund"] }),
    "s/a.md": skill("a", { triggers: ["money back"] }),
  });
  const { page, texts, follow, listed } = await open(
    [...SIMULATE, "--against", "before", "--since", "2027-01-01"],
    cwd,
  );
  expect((await texts("header"))[0].replace(/\s+/g, " ")).toMatch(
    /^What if: the changes since before .* 1,101 of 1,103 .* Loads lost 1,101 .* Logs logs Skills folder s Period 2027-01-04 09:00 .* Filters since 2027-01-01/,
  );
  expect(await isInView(page.locator("#effect td a"))).toBe(true);
  await follow("Loads change in", "a");
  expect(await listed()).toEqual(["long", "last"]);
  await page.locator(".heading").last().click();
  expect((await texts(".target"))[0]).toMatch(/^Turn 1.*loaded here before the change, and no longer does/s);
});

it("prints every row, conversation and turn, dark on white and in colour", async () => {
  const cwd = scratch({
    ...logsOf(many(30, (index) => [`talk-${index}-end`, [{ steps: [[[`tool__${index}_end`]]] }]])),
    ...many(40, (index) => [`s/${index}.md`, skill(`idle-${index}-end`, { triggers: [`phrase-${index}-end`] })]),
  });
  const { page, listed } = await open(SIMULATE, cwd, { colorScheme: "light" });
  await page.locator("#theme").press("Enter");
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(18, 21, 26)");
  const pdf = await page.pdf();
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input: pdf, encoding: "utf8" }).replace(/\s/g, "");
  const found = [/idle-\d+-end/g, /phrase-\d+-end/g, /talk-\d+-end/g, /tool__\d+_end/g];
  expect(found.map((pattern) => text.match(pattern)?.length)).toEqual([120, 40, 30, 30]);
  expect(await listed()).toHaveLength(25);

  await page.emulateMedia({ media: "print" });
  const looks = await page.evaluate(() => [
    getComputedStyle(document.body).color,
    getComputedStyle(document.querySelector(".card")).backgroundColor,
    getComputedStyle(document.querySelector(".legend i")).printColorAdjust,
  ]);
  expect(looks).toEqual(["rgb(26, 31, 41)", "rgb(255, 255, 255)", "exact"]);
});

it("keeps a partly priced conversation's cost, and finds a skill by its whole name", async () => {
  const long = "A refund. ".repeat(5000);
  const cwd = scratch({
    ...logsOf({
      cheap: [{ text: "In Europe" }],
      dear: [{ text: long }, { model: "unheard-of" }],
      none: [{ text: long.slice(9000), model: "unheard-of" }],
    }),
    "s/a.md": skill("refund-policy", { triggers: ["refund"] }),
    "s/b.md": skill("refund-policy-eu", { triggers: ["europe"] }),
  });
  const { page, texts, listed } = await open(SIMULATE, cwd);
  expect(await listed()).toEqual(["dear", "none", "cheap"]);
  expect((await texts(".cost")).join()).toMatch(
    /^\$0\.\d{4}\nand 1 call with no price,no price\n[\d,]+ tokens,\$0\.\d{4}$/,
  );
  await page.locator("#find").fill("Refund-Policy");
  expect(await listed()).toEqual(["dear", "none"]);
  await page.locator("#find").fill("refund");
  expect(await listed()).toHaveLength(3);
});

it("shows every figure on a phone", async () => {
  const { page, follow } = await open(["simulate", "--work-dir", "."], EXAMPLE, {
    viewport: { width: 390, height: 700 },
  });
  expect(await isInView(page.locator(".tiles"))).toBe(true);
  await follow("Skills delivered twice", "refund-policy");
  expect(await isInView(page.locator(".marked"))).toBe(true);
  const edges = await page
    .locator("td, .chart b, .cost, .turns p")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
  expect(Math.max(...edges, await page.evaluate(() => document.documentElement.scrollWidth))).toBeLessThanOrEqual(390);
});

it("gives a ledger the same page: what was used, what never was, and what that cost", async () => {
  const args = ["ledger", "claude-code/basic.jsonl"];
  const { skills, unused } = skillwright([...args, "--format", "json"], { cwd: fixture("transcripts") }).json;
  const { texts, follow } = await open(args, fixture("transcripts"));
  const names = [...skills, ...unused].map((row) => row.skill);
  expect(await texts("#skills td a")).toEqual(names);
  expect((await texts("#skills table"))[0]).toMatch(/\$0\.\d{4}/);
  const chosen = skills.find((row) => row.by_channel.activation).skill;
  await follow("for all of a skill's loads", chosen);
  expect((await texts(".target"))[0]).toMatch(new RegExp(`asks for "${chosen}"\\s+${chosen} loads by activation`));
  await follow("Installed and never used", unused[0].skill);
  expect((await texts(".marked"))[0]).toMatch(/was never used\.\s+What to do/);
});

it("does not count zero unused skills where a ledger read no turn", async () => {
  const { texts } = await open(["ledger", "claude-code", "--conversation", "none"], fixture("transcripts"));
  expect((await texts(".tiles"))[0]).toMatch(/Never used\s+not known/);
});

it("says what a ledger cannot know of unused skills", async () => {
  const mixed = await open(["ledger", "claude-code", "gemini"], fixture("transcripts"));
  expect((await mixed.texts(".tiles"))[0]).toMatch(/Never used\s+\d+ or more/);
  const native = await open(["ledger", "."], EXAMPLE);
  expect((await native.texts("#skills"))[0]).toContain("run skillwright simulate");
});

it("gives no verdict on what a trial or an empty period leaves unchecked", async () => {
  const trial = await open(["simulate", "--work-dir", ".", "--message", "Hello"], EXAMPLE);
  expect(await trial.texts("#findings h3")).toEqual(["Could not tell whether these would load"]);
  await trial.follow("The total counts", "legal-hold");
  expect((await trial.texts(".target"))[0]).toMatch(
    /Note\s+legal-hold was installed here, and the simulation cannot tell/,
  );
  const empty = await open(["simulate", "--work-dir", ".", "--since", "2099-01-01"], EXAMPLE);
  expect((await empty.texts("#findings"))[0]).toContain("nothing was checked");
});

it("keeps the spelling of a tool that broke the cache", async () => {
  const { texts, follow } = await open(["simulate", "--work-dir", "."], EXAMPLE);
  await follow("What caused cache breaks", "mail__send joined the tools");
  expect((await texts(".marked"))[0]).toContain(": mail__send joined the tools.");
});

it.each([[SIMULATE], [["ledger", "logs"]]])("keeps users' text as text, and masks secrets: %j", async (args) => {
  const markup = '</script><img src="x"><!--';
  const secret = `ghp_${"q7Zk2Lm9Xw4Rt8Yb1Nc5Vd3Hs6Jf0PgAeUiO"}`;
  const turns = [
    { text: `${markup} ${secret}`, steps: [[["nb__use_skill", { name: `${markup} ${secret}` }], [secret]]] },
  ];
  const cwd = scratch({
    ...logsOf(many(60, (index) => [`${markup}${index}`, turns])),
    "s/a.md": skill("a", { triggers: [markup, `${markup}!`, `x ${secret}`] }),
  });
  const { page, texts, source } = await open([...args, "--show-text"], cwd);
  expect(source).not.toContain(secret.slice(4));
  await page.locator(".heading").first().click();
  await page.reload();
  expect(await texts("q")).toEqual([`${markup} ${"*".repeat(secret.length)}`]);
  expect([await page.locator("img").count(), await page.locator(".heading").count()]).toEqual([0, 25]);
  for (const _ of [1, 2, 3]) await page.locator("#next").press("Enter");
  expect(await texts("#status")).toEqual(["51 to 60 of 60 conversations"]);
});
