import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Writes the benchmark as a static page: index.html and its one script. */
export async function buildBench(outDir) {
    await build({
        entryPoints: [beside("page.ts")],
        outdir: outDir,
        bundle: true,
        format: "esm",
        target: "es2023",
        minifyWhitespace: true,
        logLevel: "error",
    });
    await copyFile(beside("page.html"), join(outDir, "index.html"));
}
