/**
 * A snippet as one text for Babylon's Playground: its own code first, then the library and the generators that it
 * imports.
 */
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { build } from "esbuild";

const IMPORT = /^import \{([^}]*)\} from "[^"]*";\n/gm;

export async function playgroundCopy(snippetFile, library) {
    const source = await readFile(snippetFile, "utf8");
    const imports = [...source.matchAll(IMPORT)];
    const contents = imports.map(([line]) => line.replace("import", "export")).join("");
    const { outputFiles } = await build({ stdin: { contents, resolveDir: dirname(snippetFile) }, bundle: true, globalName: "generators", write: false });
    return `const { ${imports.map(([, names]) => names.trim().replace(/,$/, "")).join(", ")} } = loadSurfaceBlocks();
${source.replace(IMPORT, "")}
// The rest is babylonjs-surface-blocks (Apache-2.0), and the code that generates this scene's textures and light.
// The parameters hide any module loader on the page, so that the library becomes a global.
function loadSurfaceBlocks(exports, module, define) {
if (!globalThis.SurfaceBlocks) {
${library.replace(/^\/\/# sourceMappingURL.*/m, "").trim()}
}
${outputFiles[0].text}return generators;
}
`;
}
