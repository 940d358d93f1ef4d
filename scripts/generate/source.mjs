/** The package's TypeScript as it is now, with the inner parts that the built package does not export. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const MODULES = ["register", "babylon/types", "graph/define/points", "shader/node", "shader/printer"];
// A file inside the project, so that its imports of Babylon resolve.
const outfile = join(ROOT, ".cache", `source-${process.pid}.mjs`);
const contents = MODULES.map((module) => `export * from "./src/${module}.ts";`).join("\n");
await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, format: "esm", packages: "external", outfile });

export const { blockClasses, components, Node, PortType, Printer, typeOf } = await import(
    pathToFileURL(outfile)
).finally(() => rmSync(outfile));

const index = readFileSync(join(ROOT, "src/blocks/index.ts"), "utf8");

/** The folder of src/blocks that holds a block. */
export const familyOf = (name) => new RegExp(`\\b${name}\\b[^"]*"\\./(\\w+)/`).exec(index)[1];
