/** What a graph needs of its host besides code: transparency, two sides, and the parts of its shader that it has switched off. */
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";

import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { blendAlsoWhere, blendOnlyWhere } from "../../babylon/materialHooks.js";
import { declareUvs } from "../../babylon/plugins.js";
import type { AbstractMesh, Material } from "../../babylon/types.js";
import { isA } from "../../graph/query/links.js";
import { transparencyModeFor } from "../surface.js";
import {
    ANISOTROPY_SOCKETS,
    changesAny,
    changesNormal,
    CLEAR_COAT_SOCKETS,
    type GraphParts,
    isOpenPbr,
} from "./graphParts.js";

export type HostProperties = Partial<
    Pick<PBRMaterial, "transparencyMode" | "alphaCutOff" | "backFaceCulling" | "twoSidedLighting">
>;

export function propertiesFor({ blocks, pbr, changed }: GraphParts, host: PBRMaterial): HostProperties {
    const isTwoSided = blocks.some(
        (block) => isA(block, "ApplyNormalMapBlock") && (block as { twoSided?: boolean }).twoSided,
    );
    const alphaCutoff = pbr.useAlphaTest ? pbr.alphaTestCutoff : undefined;
    // As an alpha below 1 does to a material that has no mode of its own.
    const blendsUnasked =
        changed.has("alpha") && !pbr.useAlphaTest && host.transparencyMode === null && !host.needAlphaTesting();
    const alphaBlend = pbr.useAlphaBlending || blendsUnasked;
    return {
        ...(isTwoSided && { backFaceCulling: false, twoSidedLighting: true }),
        ...((alphaBlend || pbr.useAlphaTest) && { transparencyMode: transparencyModeFor({ alphaBlend, alphaCutoff }) }),
        ...(pbr.useAlphaTest && { alphaCutOff: alphaCutoff }),
    };
}

/** Has the host blend the meshes that it would blend with no graph, and no others. Gives a function that undoes this. */
export function keepBlending({ end }: GraphParts, host: Material, replaced: HostProperties): (() => void) | undefined {
    const isFaded = (mesh: AbstractMesh): boolean => mesh.visibility < 1 || host.alpha < 1;
    // With a mode of its own it would no longer fade.
    if (replaced.transparencyMode === null) return blendAlsoWhere(host, isFaded);
    if (!end.colorsArePaint) return undefined;
    // Paint in a mesh's vertex alpha must not make it see-through.
    return blendOnlyWhere(host, (mesh) => host.transparencyMode !== null || isFaded(mesh) || host.needAlphaBlending());
}

/** A new PBRMaterial counts as specular-glossiness until it is given a metallic or a roughness. */
const hasNoWorkflow = (host: PBRMaterial): boolean =>
    !host.reflectivityTexture && host.microSurface === 1 && host.reflectivityColor.equalsFloats(1, 1, 1);

/** Runs after the host has set its own defines, which it does anew each time. Its properties stay as they are. */
export function defineWhatGraphNeeds(defines: MaterialDefines, parts: GraphParts, host: PBRMaterial): void {
    declareUvs(defines);
    if (!parts.changed.size && !changesNormal(parts)) return;
    // Irradiance that is worked out for each vertex would not see the new normal.
    if (changesNormal(parts)) defines.USESPHERICALINVERTEX = false;
    if (isOpenPbr(host)) return;
    if (parts.isPerPixel) defines.HORIZONOCCLUSION = false;
    if (changesAny(parts, "metallic", "roughness", "specular") && hasNoWorkflow(host)) defines.METALLICWORKFLOW = true;
    if (changesAny(parts, ...ANISOTROPY_SOCKETS)) defines.ANISOTROPIC = defines.MAINUV1 = true;
    if (changesAny(parts, ...CLEAR_COAT_SOCKETS) && !host.clearCoat.isEnabled) {
        defines.CLEARCOAT = true;
        defines.CLEARCOAT_DEFAULTIOR = host.clearCoat.indexOfRefraction === 1.5;
        defines.CLEARCOAT_REMAP_F0 = (parts.pbr.clearcoat.sourceBlock as { remapF0OnInterfaceChange?: boolean } | null)
            ?.remapF0OnInterfaceChange;
    }
}

/** The host binds its clear coat only where it has one of its own. */
export function bindClearCoat(buffer: UniformBuffer, parts: GraphParts, { clearCoat }: PBRMaterial): void {
    if (!clearCoat || clearCoat.isEnabled || !changesAny(parts, ...CLEAR_COAT_SOCKETS)) return;
    const index = clearCoat.indexOfRefraction;
    buffer.updateFloat4(
        "vClearCoatRefractionParams",
        ((index - 1) / (index + 1)) ** 2,
        1 / index,
        1 - index,
        1 + index,
    );
}
