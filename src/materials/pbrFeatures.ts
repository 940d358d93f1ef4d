import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { activePluginsOf } from "../babylon/plugins.js";
import { newMaterialLike, unknownProperties } from "./unknownProperties.js";

/** What a PBRMaterial can have that the common graph cannot, by the name that `drop` takes. */
// prettier-ignore
const LOST = {
    specularGlossiness: (m) => !m.isMetallicWorkflow(),
    sheen: (m) => m.sheen.isEnabled,
    iridescence: (m) => m.iridescence.isEnabled,
    refraction: (m) => m.subSurface.isRefractionEnabled,
    translucency: (m) => m.subSurface.isTranslucencyEnabled || m.subSurface.isScatteringEnabled,
    specularFactor: (m) => m.metallicF0Factor !== 1 || !m.metallicReflectanceColor.equalsFloats(1, 1, 1) || m.metallicReflectanceTexture || m.reflectanceTexture,
    microSurfaceTexture: (m) => m.microSurfaceTexture,
    baseWeight: (m) => m.baseWeight !== 1 || m.baseWeightTexture,
    diffuseRoughness: (m) => m.baseDiffuseRoughness || m.baseDiffuseRoughnessTexture,
    lightmap: (m) => m.lightmapTexture,
    detailMap: (m) => m.detailMap.isEnabled,
    decalMap: (m) => (m as { decalMap?: { isEnabled: boolean } | null }).decalMap?.isEnabled,
    parallax: (m) => m.useParallax && m.bumpTexture,
    objectSpaceNormalMap: (m) => m.useObjectSpaceNormalMap && m.bumpTexture,
    ambientColor: (m) => !m.ambientColor.equalsFloats(0, 0, 0),
    reflectionColor: (m) => !m.reflectionColor.equalsFloats(1, 1, 1),
    coloredOcclusion: (m) => m.ambientTexture && !m.useAmbientInGrayScale,
    occlusionOnLights: (m) => (m.ambientTexture ? m.ambientTextureImpactOnAnalyticalLights : m.metallicTexture && m.useAmbientOcclusionFromMetallicTextureRed),
    opacityFromColor: (m) => m.opacityTexture?.getAlphaFromRGB,
    alphaFresnel: (m) => m.useAlphaFresnel || m.useLinearAlphaFresnel,
    disableLighting: (m) => m.disableLighting,
    clearCoatTint: (m) => m.clearCoat.isEnabled && m.clearCoat.isTintEnabled,
    clearCoatIndexOfRefraction: (m) => m.clearCoat.isEnabled && m.clearCoat.indexOfRefraction !== 1.5,
    legacyAnisotropy: (m) => m.anisotropy.isEnabled && m.anisotropy.legacy,
    anisotropyTextureLevel: (m) => m.anisotropy.isEnabled && (m.anisotropy.texture?.level ?? 1) !== 1,
    reflectivityTexture: (m) => m.isMetallicWorkflow() && m.reflectivityTexture && !m.metallicTexture,
    debugMode: (m) => m.debugMode,
    textureRepetitionMode: (m) => m.textureRepetitionMode,
    environmentBRDFTexture: (m) => m.environmentBRDFTexture !== m.getScene().environmentBRDFTexture,
    customShaderNameResolve: (m) => (m as { customShaderNameResolve: unknown }).customShaderNameResolve,
} satisfies Record<string, (material: PBRMaterial) => unknown>;

/**
 * Plugins that are kept, or that have a name above. Temporal antialiasing adds the last, and our materials do its work.
 */
const KNOWN_PLUGINS = [
    "PBRBRDF",
    "PBRClearCoat",
    "PBRAnisotropic",
    "PBRIridescence",
    "Sheen",
    "PBRSubSurface",
    "DetailMap",
    "DecalMap",
    "TAAJitter",
];

/** A name above, or that of a material plugin, or of a property that this package does not know. */
export type PbrFeature = keyof typeof LOST | (string & {});

export interface Losses {
    /** Known to change the picture. */
    readonly certain: PbrFeature[];
    /** What may have come with a later Babylon, and so must not stop a game. */
    readonly possible: PbrFeature[];
}

export function lossesOf(material: PBRMaterial): Losses {
    const plugins = activePluginsOf(material).filter(({ name }) => !KNOWN_PLUGINS.includes(name));
    const pristine = plugins.length ? newMaterialLike(material) : undefined;
    const isOnEveryMaterial = (name: string): boolean => !!pristine?.pluginManager?.getPlugin(name);
    const names = plugins.map(({ name }) => name);
    const holdsPlugin = (property: string): boolean =>
        (plugins as unknown[]).includes(material[property as keyof PBRMaterial]);
    return {
        certain: [
            ...Object.entries(LOST).flatMap(([name, isUsed]) => (isUsed(material) ? name : [])),
            ...names.filter((name) => !isOnEveryMaterial(name)),
        ],
        possible: [
            ...names.filter(isOnEveryMaterial),
            ...unknownProperties(material).filter((property) => !holdsPlugin(property)),
        ],
    };
}

/**
 * The features of a material that `toNodeMaterial` would lose. Of any material but a PBRMaterial it loses all, which
 * goes by the class's name.
 */
export function lostFeatures(material: Material): PbrFeature[] {
    if (material.getClassName() !== "PBRMaterial") return [material.getClassName()];
    const { certain, possible } = lossesOf(material as PBRMaterial);
    return [...certain, ...possible];
}
