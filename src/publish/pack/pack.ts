import { type ArchiveJob, ArchivePool } from "../../bundle/archive-pool.ts";
import { type Bundle, contentsOf } from "../../bundle/bundle.ts";
import { digestOf } from "../../bundle/digest.ts";
import { oneOfEachName } from "../../bundle/discovery-index.ts";
import { isError, type Notice } from "../../bundle/notice.ts";
import {
  archivedFiles,
  archivePath,
  breachesOf,
  overLimit,
  PACK_TARGETS,
  type PackTarget,
  type PackTargetId,
} from "../../bundle/pack-targets.ts";
import {
  type PublishedSkill,
  type PublishOptions,
  publish,
  relativeTo,
  unusableFiles,
} from "../../bundle/publication.ts";
import { outerDirectory, uriOf } from "../../bundle/skill-paths.ts";
import type { ArchiveFormat } from "../../bundle/write-archive.ts";
import type { LintResult } from "../../lint/finding.ts";
import type { LintOptions } from "../../lint/lint.ts";
import { outsideNeeds } from "../../lint/outside-needs.ts";
import { secretScreen } from "../../lint/secret-screen.ts";
import { realPathToBe } from "../../project/discover.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import { diskTree } from "../../sources/disk-tree.ts";
import { holdingTree } from "../../sources/holding-tree.ts";
import { memoize, sum } from "../../support/collections.ts";
import { InputError } from "../../support/errors.ts";
import { suggest } from "../../support/nearest.ts";
import { absolutePath, childOf, relativePath } from "../../support/paths.ts";
import { lintShipped } from "../lint-shipped.ts";
import { writeOutput } from "./output.ts";
import { type OutputPlan, planOutput, type Run } from "./plan.ts";

export interface PackOptions extends PublishOptions, Pick<LintOptions, "hosts" | "tools"> {
  /** The output folder. Without one, it is a dry run. */
  out?: string;
  /** Default: `index`. */
  target?: PackTargetId;
  /** Default: the target's first format. */
  archive?: ArchiveFormat;
  dryRun?: boolean;
}

export interface PackedSkill {
  name: string;
  uri: string;
  /** Within the output folder. */
  archive: string;
  /** Of the archive, once it is written. */
  digest?: string;
  size?: number;
  files: { path: string; size: number }[];
  leftOut: { path: string; reason: string }[];
}

export interface PackResult {
  /** A refusal writes nothing. */
  status: "packed" | "dry-run" | "refused";
  skills: PackedSkill[];
  /** The archives of earlier runs that this one withdraws, within the output folder. A dry run lists them too. */
  removed: string[];
  /** The archives of earlier runs that stay. */
  kept: string[];
  notices: Notice[];
  lint: LintResult;
}

/** Lints the skills at some paths, and writes an archive of each, their manifest and, for `index`, a discovery index. */
export async function pack(options: PackOptions): Promise<PackResult> {
  const { target: id = "index" } = options;
  if (!Object.hasOwn(PACK_TARGETS, id))
    throw new InputError(`There is no target "${id}".`, suggest(id, Object.keys(PACK_TARGETS)));
  const target: PackTarget = PACK_TARGETS[id];
  const hasIndex = target === PACK_TARGETS.index;
  const format = options.archive ?? target.formats[0];
  if (!target.formats.includes(format))
    throw new InputError(`The ${format} format cannot be used for ${target.name}.`, "Leave out --archive.");

  const tree = holdingTree(options.tree ?? diskTree());
  const jobOf = memoize(
    (bundle: Bundle): ArchiveJob => ({
      size: sum(bundle.files, ({ size }) => size),
      read: () => archivedFiles(target, bundle.frontmatter?.name ?? "", contentsOf(tree, bundle)),
    }),
  );
  // Compressing takes as long as all the rest, so it begins while the skills are still being read.
  using pool = new ArchivePool(format);
  const compress = (bundle: Bundle): void => {
    if (options.out !== undefined && !options.dryRun && !bundle.notices.some(isError)) pool.offer(jobOf(bundle));
  };
  // Which skills a name selects is known only once all are read.
  const isByName = Boolean(options.skills?.length);
  const publication = publish({ ...options, tree }, secretScreen, isByName ? undefined : compress);
  const { cwd } = publication.project;
  const out = options.out === undefined ? undefined : realPathToBe(diskTree(), absolutePath(options.out, cwd));
  if (out && publication.directories.includes(out)) {
    throw new InputError(
      `${options.out} is a skill's folder, so the output would become part of that skill.`,
      "Give --out a folder of its own.",
    );
  }
  const { skills, notices } = withinLimits(publication.skills, target);
  const bundles = skills.map(({ bundle }) => bundle);
  if (isByName) bundles.forEach(compress);
  const index = oneOfEachName(hasIndex ? skills : []);
  const chosen = [...publication.skills.map(({ bundle }) => bundle), ...publication.refused];
  const lint = lintShipped(chosen, publication.ignored, {
    ...options,
    tree,
    cwd,
    paths: isByName ? chosen.map(({ directory }) => directory) : options.paths,
    hosts: options.hosts?.length ? options.hosts : target.hosts,
  });
  // Where lint has found a file's secret too, its finding says more.
  const flagged = new Set(
    lint.findings.filter(({ rule }) => rule === "secret").map(({ file }) => absolutePath(file, cwd)),
  );
  const isNews = ({ file }: Notice): boolean => lint.summary.errors === 0 || !flagged.has(file);
  notices.push(...publication.notices.filter(isNews), ...unusableFiles(publication, "error"), ...index.notices);
  // A nested skill's files are judged with its outer skill, if that is packed too.
  const folders = new Set(skills.map(({ bundle }) => bundle.directory));
  const outermost = skills.filter(({ bundle }) => outerDirectory(folders, bundle.directory) === undefined);
  notices.push(...outermost.flatMap(({ bundle }) => outsideNeeds(publication.project, bundle)));
  const packed = new Map(skills.map((skill) => [skill, described(skill, archivePath(target, skill.path, format))]));
  const result = (status: PackResult["status"], plan?: OutputPlan): PackResult => ({
    status,
    skills: [...packed.values()],
    removed: plan?.removed ?? [],
    kept: plan?.kept ?? [],
    notices: relativeTo(cwd, notices),
    lint,
  });
  if (lint.summary.errors > 0 || notices.some(isError)) return result("refused");
  if (out === undefined) return result("dry-run");
  const run: Run = {
    project: publication.project,
    exclusion: publication.exclusion,
    bundles,
    isByName,
    target,
    archives: packed,
  };
  const outcome = (status: PackResult["status"], plan: OutputPlan): PackResult => {
    notices.push(...plan.notices);
    return notices.some(isError) ? result("refused") : result(status, plan);
  };
  if (options.dryRun) return outcome("dry-run", planOutput(out, run));

  const files = new Map<string, Buffer>();
  const archives = await pool.finish(bundles.map(jobOf));
  for (const [position, [skill, row]] of [...packed].entries()) {
    const bytes = archives[position] as Buffer;
    const breach = overLimit("its archive", bytes.length, target.limits.archiveBytes);
    if (breach) notices.push(breachNotice(skill, target, breach));
    files.set(row.archive, bytes);
    Object.assign(row, { digest: digestOf(bytes), size: bytes.length });
  }
  if (notices.some(isError)) return result("refused");
  return outcome("packed", await writeOutput(out, files, run));
}

/** A nested skill that the target would refuse by itself still ships, as files of its outer skill. */
function withinLimits(
  all: readonly PublishedSkill[],
  target: PackTarget,
): { skills: PublishedSkill[]; notices: Notice[] } {
  const notices: Notice[] = [];
  const skills = all.filter((skill) => {
    const breaches = breachesOf(skill, target);
    if (skill.isNested) return breaches.length === 0;
    notices.push(...breaches.map((breach) => breachNotice(skill, target, breach)));
    return true;
  });
  return { skills, notices };
}

function breachNotice({ bundle }: PublishedSkill, target: PackTarget, breach: string): Notice {
  return {
    severity: "error",
    file: childOf(bundle.directory, ENTRY_FILE),
    message: `The skill cannot be packed for ${target.name}: ${breach}`,
  };
}

function described({ path, frontmatter, bundle }: PublishedSkill, archive: string): PackedSkill {
  return {
    name: frontmatter.name,
    uri: uriOf(`${path}/${ENTRY_FILE}`),
    archive,
    files: bundle.files.map(({ path, size }) => ({ path, size })),
    leftOut: bundle.leftOut.map(({ path, reason }) => ({ path: relativePath(bundle.directory, path), reason })),
  };
}
