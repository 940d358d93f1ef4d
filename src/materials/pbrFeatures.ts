import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";

const [PREMULTIPLIED, PREMULTIPLIED_PORTER_DUFF] = [7, 8];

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
    premultipliedAlpha: (m) => m.alphaMode === PREMULTIPLIED || m.alphaMode === PREMULTIPLIED_PORTER_DUFF,
    disableLighting: (m) => m.disableLighting,
    clearCoatTint: (m) => m.clearCoat.isEnabled && m.clearCoat.isTintEnabled,
    clearCoatIndexOfRefraction: (m) => m.clearCoat.isEnabled && m.clearCoat.indexOfRefraction !== 1.5,
    legacyAnisotropy: (m) => m.anisotropy.isEnabled && m.anisotropy.legacy,
    clipPlanes: (m) => m.clipPlane ?? m.clipPlane2 ?? m.clipPlane3 ?? m.clipPlane4 ?? m.clipPlane5 ?? m.clipPlane6,
} satisfies Record<string, (material: PBRMaterial) => unknown>;

export type PbrFeature = keyof typeof LOST;

/** The features of a material that `toNodeMaterial` would lose. */
export function lostFeatures(material: PBRMaterial): PbrFeature[] {
    return (Object.keys(LOST) as PbrFeature[]).filter((feature) => LOST[feature](material));
}
