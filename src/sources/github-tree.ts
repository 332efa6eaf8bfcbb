import * as v from "valibot";
import { encodePath } from "../support/paths.ts";
import { archiveTree, readArchive } from "./archive.ts";
import { GitHubError, type GitHubRepository } from "./github.ts";
import type { Tree } from "./tree.ts";

const MOST_NESTED_TAGS = 8;
const LIMITS = { files: 10_000, bytes: 256 * 1024 * 1024 };

const objectId = v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/));
const Pointer = v.object({ object: v.object({ type: v.string(), sha: objectId }) });

/** Undefined for these statuses, by which GitHub says that it has no such thing. */
const absentOn =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!(error instanceof GitHubError && statuses.includes(error.status))) throw error;
  };

/** The commit that a tag points at. Undefined if GitHub does not show the tag, or the repository. */
export async function commitOfTag(repository: GitHubRepository, tag: string): Promise<string | undefined> {
  const path = `/git/ref/tags/${encodePath(tag)}`;
  let object = (await repository.json(path, Pointer).catch(absentOn(404)))?.object;
  for (let depth = 0; object?.type === "tag" && depth < MOST_NESTED_TAGS; depth++) {
    ({ object } = await repository.json(`/git/tags/${object.sha}`, Pointer));
  }
  return object?.type === "commit" ? object.sha : undefined;
}

/** The full id of the commit whose id starts so. */
export async function commitOfId(repository: GitHubRepository, start: string): Promise<string | undefined> {
  const headers = { accept: "application/vnd.github.sha" };
  const answer = await repository.request(`/commits/${start}`, { headers }).catch(absentOn(404, 422));
  const id = answer?.body.toString().trim();
  // The same request would answer for a branch whose name looks like an id.
  return v.is(objectId, id) && id.startsWith(start.toLowerCase()) ? id : undefined;
}

/** Some files of a commit, from its one tarball. */
export async function githubTree(
  repository: GitHubRepository,
  commit: string,
  select: (path: string) => boolean,
): Promise<Tree> {
  const { body } = await repository.request(`/tarball/${commit}`);
  return archiveTree(
    readArchive(body, { label: `the tarball of ${repository.name}`, strip: 1, select, limits: LIMITS }),
  );
}
