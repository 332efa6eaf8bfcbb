import { TextFile } from "../skill/text-file.ts";
import { errorText } from "../support/errors.ts";
import { isWithin } from "../support/paths.ts";
import type { Subject } from "./subject.ts";

const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|ico|bmp|tiff?|pdf|zip|gz|tgz|bz2|xz|7z|tar|jar|woff2?|[ot]tf|eot|mp[34]|mov|wav|webm|(doc|xls|ppt)x|wasm|pyc|so|dll|exe|db|sqlite|parquet|onnx)$/i;
const TEXT_NAME = /\.(md|txt|sh|py|[cm]?[jt]s|ya?ml|toml|env)$/i;

/**
 * The text files that ship with a skill, read one at a time. Those of an inner skill are left to that skill. `failed` is
 * told only of a file whose name says that it is text.
 */
export function* bundledTexts(skill: Subject, failed: (path: string, reason: string) => void): Generator<TextFile> {
  for (const { path, kind } of skill.files) {
    if (kind !== "file" || path === skill.file.path || BINARY_NAME.test(path)) continue;
    if (skill.innerDirectories.some((inner) => isWithin(inner, path))) continue;
    let file: TextFile;
    try {
      file = new TextFile(path, skill.tree.read(path, undefined, true));
    } catch (error) {
      if (TEXT_NAME.test(path)) failed(path, errorText(error));
      continue;
    }
    // A zero byte does not excuse a file whose name says that an agent will read or run it.
    if (file.raw && (!file.isBinary || TEXT_NAME.test(path))) yield file;
  }
}
