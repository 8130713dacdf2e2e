// Bundles the command and the console into dist/. Each command is its own chunk, so that one loads only what it uses.
import { globSync } from "tinyglobby";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const threads = globSync("backend/**/*.thread.ts").map((file) => ({ in: file, out: basename(file, ".ts") }));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: [{ in: "backend/cli/main.ts", out: "crawlbrake" }, ...threads],
  outdir: "dist",
  bundle: true,
  splitting: true,
  // This inlines constants, which a bundle would otherwise read from variables.
  minifySyntax: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
const { metafile } = await build({
  entryPoints: ["main.tsx", "styles/styles.css", "index.html", "icon.svg"].map(
    (file) => `backend/console/${file}`,
  ),
  entryNames: "[name]",
  outdir: "dist/console",
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2023",
  logLevel: "warning",
});

// The licences of the packages in the console's bundle ask that their notices go with it.
const bundled = Object.keys(metafile.inputs).flatMap(
  (file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [],
);
const notices = [...new Set(bundled)].map(
  (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join("\n\n"));
