import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import type { BaseTexture } from "../babylon/types.js";
import type { SurfaceOptions } from "./sockets.js";

/** Null where the material has turned its maps off. */
export function bumpOf(source: PBRMaterial, owner: { bumpTexture: BaseTexture | null }): BaseTexture | null {
    return source.disableBumpMap ? null : owner.bumpTexture;
}

/** The options that have a graph read normal maps in the frame that a PBRMaterial reads its own in. */
export function frameOptionsOf(source: PBRMaterial): SurfaceOptions {
    const frameTextures = { normal: bumpOf(source, source), clearCoatNormal: bumpOf(source, source.clearCoat) };
    // With no map, PBRMaterial's frame ignores the flags.
    const hasMap = !!(frameTextures.normal ?? frameTextures.clearCoatNormal);
    const unmapped = source.anisotropy.isEnabled ? false : null;
    const [invertX, invertY] = hasMap ? [source.invertNormalMapX, source.invertNormalMapY] : [unmapped, unmapped];
    return {
        convertedFrom: source,
        twoSided: source.twoSidedLighting && !source.backFaceCulling,
        invertX,
        invertY,
        frameTextures,
    };
}
