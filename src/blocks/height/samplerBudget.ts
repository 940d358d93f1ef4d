import type { Scene } from "../../babylon/types.js";

/** The PBR block's lookup table. An environment and shadows are counted for the meshes that have them. */
const FOR_LIGHTING = 1;

/** Throws on layers that no mesh could draw, with the count and what to do about it. */
export function checkSamplerBudget(textures: number, isLit: boolean, scene: Scene): void {
    const limit = scene.getEngine().getCaps().maxTexturesImageUnits;
    const needed = textures + (isLit ? FOR_LIGHTING : 0);
    if (needed <= limit) return;
    const breakdown = isLit ? ` (${textures} textures, and ${FOR_LIGHTING} for lighting)` : "";
    throw new Error(
        `it needs ${needed} samplers${breakdown}, and this device has ${limit}. ` +
            "Pack maps together (height in the albedo's alpha, roughness in the normal's, ORM), or put the layers in texture arrays.",
    );
}
