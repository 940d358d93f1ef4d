import { buildSync } from "esbuild";
import { gzipSync } from "node:zlib";

/** What people import alone, from which entry, and the most kilobytes that it may add. */
export const IMPORTS = [
    ["RNMBlendBlock", "pure", 8],
    ["NormalCombineBlock", "pure", 8],
    ["ApplyNormalMapBlock, registerBlock", "pure", 14.3],
    ["HeightBlendBlock, HeightLayerBlock", "pure", 33.2],
    ["RebuildNormalBlock", "pure", 45.9],
    ["GerstnerWavesBlock, WaveSet", "pure", 47.3],
    ["createSurfaceMaterial", "pure", 67.8],
    ["toNodeMaterial", "pure", 73.6],
    ["applySurface", "pure", 79.6],
    ["applySurface, wobble", "pure", 84],
    ["applySurface, heightBlend", "pure", 89.8],
    ["defineBlock, vec3, sin", "shader", 7.3],
    ["registerEditorBlocks", "editor/index", 92.4],
    ["loadHeightBlendedAsync", "gltf/index", 101],
    ["createSurfaceMaterial", "index", 99.4],
];

/** What an import adds to a bundle, minified and gzipped, leaving Babylon out; and the files that it comes from. */
export function bundled(names, entry) {
    const { outputFiles, metafile } = buildSync({
        stdin: { contents: `export { ${names} } from "./dist/${entry}.js";`, resolveDir: "." },
        bundle: true,
        minify: true,
        format: "esm",
        external: ["@babylonjs/*"],
        write: false,
        metafile: true,
        logLevel: "error",
    });
    const [{ inputs }] = Object.values(metafile.outputs);
    return {
        kilobytes: gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000,
        files: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput),
    };
}
