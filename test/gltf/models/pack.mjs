/** Packs the model with the real gltfpack. Run this file to write the results to test/fixtures/gltfpack. */
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { pack } from "gltfpack";
import { street } from "./street.mjs";

export const FOLDER = new URL("../../fixtures/gltfpack/", import.meta.url);

async function packed(model, ...flags) {
    let result;
    await pack(["-i", "in.gltf", "-o", "out.glb", ...flags], {
        read: () => Buffer.from(model),
        write: (_path, data) => (result = Buffer.from(data)),
    });
    return result;
}

export async function packedFiles() {
    return {
        "unpacked.gltf": Buffer.from(street()),
        "defaults.glb": await packed(street()),
        "kept-names.glb": await packed(street(), "-kn", "-km", "-ke"),
        "normalized.glb": await packed(street(), "-vpn", "-vt", "14"),
        "skinned.glb": await packed(street({ isSkinned: true })),
        "untextured.glb": await packed(street({ isTextured: false })),
    };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    for (const [name, bytes] of Object.entries(await packedFiles())) writeFileSync(new URL(name, FOLDER), bytes);
}
