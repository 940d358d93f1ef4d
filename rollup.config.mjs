import { rmSync } from "node:fs";
import esbuild from "rollup-plugin-esbuild";

const isBabylon = (id) => id.startsWith("@babylonjs/");
// Below this, every module with a class would carry helpers for its fields.
const target = "es2022";

rmSync("dist", { recursive: true, force: true });

export default [
    {
        input: ["src/index.ts", "src/pure.ts", "src/shader.ts", "src/editor/index.ts", "src/gltf/index.ts"],
        external: isBabylon,
        plugins: [esbuild({ target })],
        // One file for each module, so that a bundler drops the blocks that a program does not use.
        output: { dir: "dist", format: "es", preserveModules: true, preserveModulesRoot: "src", sourcemap: true },
    },
    {
        input: "src/bundle.ts",
        external: isBabylon,
        plugins: [esbuild({ target, minify: true })],
        output: {
            file: "dist/surface-blocks.umd.js",
            format: "umd",
            name: "SurfaceBlocks",
            globals: (id) => isBabylon(id) && "BABYLON",
            sourcemap: true,
        },
    },
];
