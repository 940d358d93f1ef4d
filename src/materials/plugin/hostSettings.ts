/**
 * What a graph needs of its host besides code: transparency, two sides, and the parts of its shader that it has
 * switched off.
 */
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";

import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { blendAlsoWhen, blendAlsoWhere, blendOnlyWhere } from "../../babylon/materialHooks.js";
import { declareUvs } from "../../babylon/plugins.js";
import type { AbstractMesh, Material } from "../../babylon/types.js";
import { transparencyModeFor } from "../surface.js";
import {
    ANISOTROPY_SOCKETS,
    changesAny,
    changesNormal,
    changesPixels,
    CLEAR_COAT_SOCKETS,
    type GraphParts,
    isOpenPbr,
} from "./graphParts.js";

export type HostProperties = Partial<
    Pick<PBRMaterial, "transparencyMode" | "alphaCutOff" | "backFaceCulling" | "twoSidedLighting">
>;

/** What the graph's options ask for. */
export function propertiesFor({ isTwoSided, pbr }: GraphParts): HostProperties {
    const { useAlphaBlending: alphaBlend, useAlphaTest } = pbr;
    const alphaCutoff = useAlphaTest ? pbr.alphaTestCutoff : undefined;
    return {
        ...(isTwoSided && { backFaceCulling: false, twoSidedLighting: true }),
        ...((alphaBlend || useAlphaTest) && { transparencyMode: transparencyModeFor({ alphaBlend, alphaCutoff }) }),
        ...(useAlphaTest && { alphaCutOff: alphaCutoff }),
    };
}

/**
 * Decides which meshes the host blends, as its own settings change. Gives the functions that undo this, first to last.
 */
export function adjustBlending({ end, changed }: GraphParts, host: Material, replaced: HostProperties): (() => void)[] {
    const hasNoMode = (): boolean => host.transparencyMode === null;
    const isFaded = (mesh: AbstractMesh): boolean => mesh.visibility < 1 || host.alpha < 1;
    const undos: (() => void)[] = [];
    // As an alpha below 1 does.
    if (changed.has("alpha")) undos.unshift(blendAlsoWhen(host, () => hasNoMode() && !host.needAlphaTesting()));
    // With the graph's mode it would no longer fade.
    if (replaced.transparencyMode === null) undos.unshift(blendAlsoWhere(host, isFaded));
    // Paint in a mesh's vertex alpha must not make it see-through.
    if (end.colorsArePaint)
        undos.unshift(blendOnlyWhere(host, (mesh) => !hasNoMode() || isFaded(mesh) || host.needAlphaBlending()));
    return undos;
}

/** A new PBRMaterial counts as specular-glossiness until it is given a metallic or a roughness. */
const hasNoWorkflow = (host: PBRMaterial): boolean =>
    !host.reflectivityTexture && host.microSurface === 1 && host.reflectivityColor.equalsFloats(1, 1, 1);

/** Runs after the host has set its own defines, which it does anew each time. Its properties stay as they are. */
export function defineWhatGraphNeeds(defines: MaterialDefines, parts: GraphParts, host: PBRMaterial): void {
    if (defines.isDirty) declareUvs(defines);
    if (!changesPixels(parts)) return;
    // Irradiance that is worked out for each vertex would not see the new normal.
    if (changesNormal(parts)) defines.USESPHERICALINVERTEX = false;
    if (isOpenPbr(host)) return;
    // The code differs with these, so effects must too.
    defines.SURFACE_OWN_ANISOTROPY = host.anisotropy.isEnabled;
    defines.SURFACE_OWN_CLEAR_COAT = host.clearCoat.isEnabled;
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
