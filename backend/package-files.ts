import { fileURLToPath } from "node:url";

/** The path of a file that ships with the package. This module and its bundle both lie one folder down. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
