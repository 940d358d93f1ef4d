/**
 * Writes blocks/ and docs/blocks.md from the blocks' declarations. With --check it writes nothing, and fails if they
 * are stale.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { hostedFormsOf } from "./generate/customBlock.mjs";
import { hostedReadme } from "./generate/hostedReadme.mjs";
import { reference } from "./generate/reference.mjs";
import { blockClasses, ROOT } from "./generate/source.mjs";

const { check, folder } = parseArgs({
    options: { check: { type: "boolean" }, folder: { type: "string", default: ROOT } },
}).values;

const blocks = blockClasses().map((type) => ({ declaration: type.declaration, ...hostedFormsOf(type) }));
const files = new Map([
    ...blocks.flatMap(({ forms }) =>
        forms.map(({ file, json }) => [`blocks/${file}`, `${JSON.stringify(json, null, 4)}\n`]),
    ),
    ["blocks/README.md", hostedReadme(blocks)],
    ["docs/blocks.md", reference(blocks)],
]);

const at = (path) => join(folder, path);
const contentOf = (path) => existsSync(at(path)) && readFileSync(at(path), "utf8").replaceAll("\r\n", "\n");
const present = existsSync(at("blocks")) ? readdirSync(at("blocks")).filter((name) => name.endsWith(".json")) : [];
const leftOver = present.map((name) => `blocks/${name}`).filter((path) => !files.has(path));
const stale = [...files.keys()].filter((path) => contentOf(path) !== files.get(path));

if (!check) {
    for (const path of leftOver) rmSync(at(path));
    for (const path of stale) {
        mkdirSync(dirname(at(path)), { recursive: true });
        writeFileSync(at(path), files.get(path));
    }
    console.log(`Wrote ${stale.length} of ${files.size} files, and removed ${leftOver.length}.`);
} else if (stale.length || leftOver.length) {
    console.error(`These are stale. Run "npm run generate".\n${[...stale, ...leftOver].join("\n")}`);
    process.exitCode = 1;
}
