import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Database, Shape } from "@lwpir/retrieval/codec";

/** Hidden files, which may be secrets, and the ones that file managers leave behind. */
const IGNORED = /^(\.|thumbs\.db$|desktop\.ini$|__macosx$)/i;

/** The paths of a folder's files, from inside it and with forward slashes. */
function listFiles(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const name = prefix + entry.name;
    if (IGNORED.test(entry.name)) return [];
    if (entry.isDirectory()) return listFiles(folder, `${name}/`);
    if (entry.isFile() || statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()) return [name];
    throw new RangeError(`${join(folder, name)} is neither a file, a link to a file, nor a folder`);
  });
}

/** Reads a folder's files in the order of their names: as `wanted`, or else as images or photographs, by their size. */
export async function readFolder(folder: string, wanted?: Shape): Promise<Database> {
  const names = listFiles(folder).sort();
  if (names.length === 0) throw new RangeError(`${folder} holds no files`);
  const onDisk = { count: names.length, names, file: (index: number) => readFileSync(join(folder, names[index])) };
  if (wanted?.kind === "bytes") return { ...onDisk, shape: wanted };

  const { arePhotos, checkPictureNames, pixelCounts, readImages } = await import("../image/pictures.ts");
  checkPictureNames(folder, names);
  if (wanted?.kind === "image") return readImages(folder, names, wanted);
  if (wanted?.kind !== "photo" && !(await arePhotos(folder, names))) return readImages(folder, names);
  await pixelCounts(folder, names); // An unreadable photograph is named here, where its name is known.
  return { ...onDisk, shape: { kind: "photo" } };
}
