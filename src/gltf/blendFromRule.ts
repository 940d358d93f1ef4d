/** From a rule to the material that it describes. */
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { LayerProjection } from "../blocks/height/heightLayerBlock.js";
import { hasShrunkUvs, packingInMaterial } from "../blocks/packing/uvPacking.js";
import type { AbstractMesh, NodeMaterial } from "../babylon/types.js";
import { heightBlend } from "../materials/heightBlend.js";
import type { LayerOptions } from "../materials/layerOptions.js";
import type { Sockets } from "../materials/sockets.js";
import { applySurface } from "../materials/plugin/applySurface.js";
import { toNodeMaterial } from "../materials/toNodeMaterial.js";
import { isTexture } from "../options/kinds.js";
import { nearestName } from "../options/nearestName.js";
import { type Files, layerOptions } from "./layers.js";
import { asLayer, asOwnBase, lostByBlend, lostByLayer } from "./materialAsLayer.js";
import { type HeightBlendRule, type LayerRule, layersOf, modeOf } from "./rules.js";

/** What all the rules of one import share. */
export interface Import {
    readonly originals: readonly PBRMaterial[];
    readonly files: Files;
    readonly sockets: readonly Sockets[];
    readonly isPacked: boolean;
    warn(warning: string): void;
}

function sourceOf(from: string | undefined, originals: readonly PBRMaterial[]): PBRMaterial | undefined {
    const source = originals.find(({ name }) => name === from);
    if (source || from === undefined) return source;
    const nearest = nearestName(
        from,
        originals.map(({ name }) => name),
    );
    throw new Error(
        `it has a layer from ${JSON.stringify(from)}, and the glTF has no such material.${nearest ? ` Did you mean "${nearest}"?` : ""}`,
    );
}

/** gltfpack drops the uvs of a material with no texture, or keeps them shrunk with nothing to restore them by. */
function checkUvs(original: PBRMaterial, layers: readonly LayerOptions[]): void {
    const readsUvs = ({ projection = LayerProjection.UV, ...layer }: LayerOptions): boolean =>
        projection === LayerProjection.UV && Object.values(layer).some(isTexture);
    if (!layers.some(readsUvs) || packingInMaterial(original)) return;
    const hasLostUvs = (mesh: AbstractMesh): boolean =>
        !mesh.isVerticesDataPresent(VertexBuffer.UVKind) || hasShrunkUvs(mesh);
    if (original.getBindedMeshes().some(hasLostUvs))
        throw new Error("it has no texture, so its uvs were lost in packing. Run gltfpack with -kv -vtf.");
}

/**
 * A stock material reads its own maps, and the base starts as those. They stay in the base only where its rule lays
 * them out anew.
 */
function withoutOwnMaps(base: LayerOptions, rule: LayerRule): LayerOptions {
    const changesOwnMaps = ["tiling", "projection", "tint", "normalStrength"].some((key) => key in rule);
    return changesOwnMaps ? base : Object.fromEntries(Object.entries(base).filter(([key]) => key in rule));
}

export interface Blend {
    /** A new node material, or the original with the blend on it where converting would lose something. */
    readonly material: NodeMaterial | PBRMaterial;
    /** Leaves the original as it was. */
    dispose(): void;
}

export async function blendFromRule(
    original: PBRMaterial,
    rule: HeightBlendRule,
    { originals, files, sockets, isPacked, warn }: Import,
): Promise<Blend> {
    const rules = [rule.base ?? {}, ...layersOf(rule)];
    const sources = rules.map(({ from }, i) => sourceOf(from, originals) ?? (i ? undefined : original));
    const blended = [...new Set([original, ...sources])].filter((source) => !!source);
    const inheritedBy = (i: number): LayerOptions =>
        !i && sources[i] === original ? asOwnBase(original) : sources[i] ? asLayer(sources[i], blended) : {};
    const [givenBase, ...layers] = await Promise.all(
        rules.map((layer, i) => layerOptions(layer, inheritedBy(i), files)),
    );
    const isHosted = lostByBlend(original).length > 0;
    const base = isHosted && sources[0] === original ? withoutOwnMaps(givenBase, rules[0]) : givenBase;
    const blend = heightBlend({
        base,
        layers,
        mode: modeOf(rule),
        srgbPaint: rule.srgbPaint,
        transition: rule.transition,
    });
    if (isPacked) checkUvs(original, [base, ...layers]);

    for (const source of blended.filter((one) => one !== original)) {
        const lost = lostByLayer(source, original);
        if (lost.length) warn(`Material ${JSON.stringify(source.name)} loses these as a layer: ${lost.join(", ")}.`);
    }
    // Layers turn their own normal maps upright, so the original's flags and frame do not apply to those.
    const isMapped = [base, ...layers].some(
        ({ normal, normalRoughness }) => (normal ?? "flat") !== "flat" || normalRoughness,
    );
    const clearCoatNormal = original.clearCoat.bumpTexture;
    // A clear coat's map reads the flags, and the loader has then set them as automatic ones would be.
    const frame = isMapped
        ? { frameTextures: { clearCoatNormal }, ...(!clearCoatNormal && { invertX: null, invertY: null }) }
        : {};
    // glTF's clear coat leaves the reflectance under it alone, and the loader says so only on materials that have one.
    const coat = { remapClearCoatF0: false };
    if (isHosted) {
        const plugin = applySurface(original, [{ options: coat }, blend, ...sockets]);
        return { material: original, dispose: () => plugin.dispose() };
    }
    const material = toNodeMaterial(original, [{ options: { ...frame, ...coat } }, blend, ...sockets], { drop: true });
    return { material, dispose: () => material.dispose() };
}
