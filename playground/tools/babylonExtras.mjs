/**
 * Babylon's glTF loader and grid material as one script that adds them to the global BABYLON, as its Playground has
 * them.
 */
import { createRequire } from "node:module";
import { build } from "esbuild";

const ENTRY = `
    import "@babylonjs/loaders/glTF/2.0/index.js";
    import { GridMaterial } from "@babylonjs/materials/grid/index.js";
    BABYLON.GridMaterial = GridMaterial;
`;

/** Parts of core that its script bundle does not put on the global. */
const NOT_GLOBAL = /\/Shaders(WGSL)?\/|tslib|shaderImportLoader/;

const coreFromGlobal = {
    name: "core from the global",
    setup(plugin) {
        const global = { path: "core", namespace: "global" };
        plugin.onResolve({ filter: /^@babylonjs\/core|\/Engines\/shaderStore/ }, ({ path }) => (NOT_GLOBAL.test(path) ? undefined : global));
        // Named one by one, so that the build fails on a name that the global lacks.
        const names = Object.keys(createRequire(import.meta.url)("babylonjs")).filter((name) => name !== "default");
        plugin.onLoad({ filter: /^core$/, namespace: "global" }, () => ({ contents: `export const { ${names.join(", ")} } = BABYLON;` }));
    },
};

export async function buildBabylonExtras(outfile) {
    await build({ stdin: { contents: ENTRY, resolveDir: import.meta.dirname }, bundle: true, minify: true, outfile, plugins: [coreFromGlobal] });
}
