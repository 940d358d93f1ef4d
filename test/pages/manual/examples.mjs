import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

export const FOLDER = ".cache/examples";

const PAGES = [
    "README.md",
    "blocks/README.md",
    ...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];
const GIVEN =
    'declare const scene: import("@babylonjs/core").Scene;\ndeclare const mesh: import("@babylonjs/core").Mesh;\n';
const OPTIONS = { target: "ES2022", module: "Preserve", strict: true, skipLibCheck: true, noEmit: true, types: [] };

/** Writes each TypeScript example of the manual to a file of its own, and gives their names. */
export function writeExamples() {
    rmSync(FOLDER, { recursive: true, force: true });
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${FOLDER}/given.d.ts`, GIVEN);
    writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions: OPTIONS }));
    return PAGES.flatMap((page) =>
        [...readFileSync(page, "utf8").matchAll(/^```(?:ts|js)\n(.*?)^```/gms)].map(([, code], i) => {
            const name = `${page.replace(/\W/g, "-")}-${i + 1}`;
            writeFileSync(`${FOLDER}/${name}.ts`, code);
            return name;
        }),
    );
}
