import { type TextFile, textFileOf } from "../../skill/text-file.ts";
import { errorText } from "../../support/errors.ts";
import { isWithin } from "../../support/paths.ts";
import type { Subject } from "./subject.ts";

const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|ico|bmp|tiff?|pdf|zip|gz|tgz|bz2|xz|7z|tar|jar|woff2?|[ot]tf|eot|mp[34]|mov|wav|webm|(doc|xls|ppt)x|wasm|pyc|so|dll|exe|db|sqlite|parquet|onnx|avif|heic|ogg|flac|m4a|npy|npz|h5|pth?|pkl|gguf|safetensors|whl|zst)$/i;
const TEXT_NAME = /\.(md|txt|sh|ps1|py|[cm]?[jt]sx?|ya?ml|toml|env|json|xml|xsd|html|css|svg|csv|ini)$/i;
// What is compressed or drawn holds no text to search.
const SEARCHABLE_BINARY_NAME = /\.(tar|wasm|pyc|so|dll|exe|db|sqlite|parquet)$/i;

export interface SkillText {
  skill: Subject;
  file: TextFile;
}

export type ReadFailure = (skill: Subject, path: string, reason: string) => void;

/** The entry files of some skills, and the text files that ship with them, each read when its turn comes. */
export function* textsOf(skills: readonly Subject[], failed: ReadFailure): Generator<SkillText> {
  for (const skill of skills) {
    if (!skill.isVoid) yield { skill, file: skill.file };
    for (const { path, kind } of skill.files) {
      const file = kind === "file" && !hasBinaryName(path) && isOwn(skill, path) && bundledText(skill, path, failed);
      if (file) yield { skill, file };
    }
  }
}

/** The bundled files that `textsOf` may pass over as binary, though text can be found in them. */
export function possibleBinariesOf(skill: Subject): string[] {
  const mayBeBinary = (path: string): boolean =>
    !TEXT_NAME.test(path) && (SEARCHABLE_BINARY_NAME.test(path) || !BINARY_NAME.test(path));
  return skill.files
    .filter(({ path, kind }) => kind === "file" && mayBeBinary(path) && isOwn(skill, path))
    .map(({ path }) => path);
}

export const hasBinaryName = (path: string): boolean => BINARY_NAME.test(path);

/** The files of an inner skill are left to that skill. */
function isOwn({ file, innerDirectories }: Subject, path: string): boolean {
  return path !== file.path && !innerDirectories.some((inner) => isWithin(inner, path));
}

function bundledText(skill: Subject, path: string, failed: ReadFailure): TextFile | undefined {
  try {
    const file = textFileOf(path, skill.tree.read(path, undefined, true));
    // A zero byte does not excuse a file whose name says that an agent will read or run it.
    return file.raw && (!file.isBinary || TEXT_NAME.test(path)) ? file : undefined;
  } catch (error) {
    failed(skill, path, path.includes("\uFFFD") ? "its path is not valid UTF-8" : errorText(error));
    return undefined;
  }
}
