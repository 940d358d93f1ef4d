/** What a layer takes from a glTF material, and what it cannot. */
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { FACTORS, MapChannel } from "../blocks/height/heightLayerBlock.js";
import type { BaseTexture } from "../babylon/types.js";
import type { LayerOptions } from "../materials/layerOptions.js";
import { lostFeatures } from "../materials/pbrFeatures.js";
import { isTexture } from "../options/kinds.js";

const unlessOne = (factor: number): number | undefined => (factor === 1 ? undefined : factor);

/** One of glTF's numbers: a factor, times a channel of a texture if there is one. */
function scalar(property: string, factor: number, texture: BaseTexture | null, channel: MapChannel): LayerOptions {
    if (!texture || !factor) return { [property]: factor };
    return { [property]: texture, [`${property}Channel`]: channel, [FACTORS[property]!]: unlessOne(factor) };
}

const emits = ({ emissiveColor }: PBRMaterial): boolean => !emissiveColor.equalsFloats(0, 0, 0);
const isCoated = ({ clearCoat }: PBRMaterial): boolean => clearCoat.isEnabled;
const scalesSpecular = (material: PBRMaterial): boolean =>
    material.metallicF0Factor !== 1 || !!material.metallicReflectanceTexture;

function surfaceOf(material: PBRMaterial): LayerOptions {
    const { albedoTexture, albedoColor, bumpTexture, metallicTexture, ambientTexture } = material;
    return {
        ...(albedoTexture ? { albedo: albedoTexture, tint: albedoColor } : { albedo: albedoColor }),
        normal: bumpTexture ?? "flat",
        normalStrength: unlessOne(bumpTexture?.level ?? 1),
        ambientOcclusion: ambientTexture ?? 1,
        occlusionStrength: unlessOne(material.ambientTextureStrength),
        ...scalar("roughness", material.roughness ?? 1, metallicTexture, MapChannel.Green),
        ...scalar("metallic", material.metallic ?? 1, metallicTexture, MapChannel.Blue),
    };
}

function emissionOf(material: PBRMaterial): LayerOptions {
    if (!emits(material)) return { emissive: Color3.Black() };
    const color = material.emissiveColor.scale(material.emissiveIntensity);
    return material.emissiveTexture ? { emissive: material.emissiveTexture, emissiveTint: color } : { emissive: color };
}

function coatOf({ clearCoat }: PBRMaterial): LayerOptions {
    if (!clearCoat.isEnabled) return { clearCoat: 0 };
    const roughnessTexture = clearCoat.useRoughnessFromMainTexture ? clearCoat.texture : clearCoat.textureRoughness;
    return {
        ...scalar("clearCoat", clearCoat.intensity, clearCoat.texture, MapChannel.Red),
        ...scalar("clearCoatRoughness", clearCoat.roughness, roughnessTexture, MapChannel.Green),
    };
}

const specularOf = (material: PBRMaterial): LayerOptions =>
    scalar("specular", material.metallicF0Factor, material.metallicReflectanceTexture, MapChannel.Alpha);

const uvSetsOf = (layer: LayerOptions): Set<number> =>
    new Set((Object.values(layer) as unknown[]).filter(isTexture).map((map) => map.coordinatesIndex));
const featuresLostBy = (material: PBRMaterial): string[] => lostFeatures(material);

/**
 * `blended` holds every material of the blend. A layer with no emission or coat covers those of the others, if they
 * have any.
 */
export function asLayer(material: PBRMaterial, blended: readonly PBRMaterial[]): LayerOptions {
    return {
        ...surfaceOf(material),
        ...(blended.some(emits) && emissionOf(material)),
        ...(blended.some(isCoated) && coatOf(material)),
        ...(blended.some(scalesSpecular) && specularOf(material)),
    };
}

/** The material that is replaced is converted too, so what its base leaves out comes from there. */
export function asOwnBase(material: PBRMaterial): LayerOptions {
    const base = {
        ...surfaceOf(material),
        ...(featuresLostBy(material).includes("specularFactor") && specularOf(material)),
    };
    // A layer has one uv set, and baked occlusion often has another.
    return uvSetsOf(base).size > 1 && material.ambientTexture
        ? { ...base, ambientOcclusion: undefined, occlusionStrength: undefined }
        : base;
}

/** What a height blend loses of the material that it replaces. A specular factor is kept, but not its colour. */
export function lostByBlend(material: PBRMaterial): string[] {
    const tintsSpecular = !material.metallicReflectanceColor.equalsFloats(1, 1, 1) || !!material.reflectanceTexture;
    return [
        ...featuresLostBy(material).filter((feature) => feature !== "specularFactor"),
        ...(tintsSpecular ? ["specularColor"] : []),
    ];
}

/** What a layer loses besides, since these belong to the whole of the material that is replaced. */
export function lostByLayer(material: PBRMaterial, replaced: PBRMaterial): string[] {
    const wholeMaterial = {
        alpha: material.needAlphaBlending() || material.needAlphaTesting(),
        anisotropy: material.anisotropy.isEnabled,
        clearCoatNormal: isCoated(material) && !!material.clearCoat.bumpTexture,
        indexOfRefraction: material.indexOfRefraction !== replaced.indexOfRefraction,
        unlit: material.unlit && !replaced.unlit,
        secondUvSet: uvSetsOf(asLayer(material, [material])).size > 1,
    };
    return [
        ...lostByBlend(material),
        ...Object.entries(wholeMaterial).flatMap(([name, isLost]) => (isLost ? name : [])),
    ];
}
