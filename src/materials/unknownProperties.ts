/** Notices what a PBRMaterial holds that this package has never heard of, such as a property of a later Babylon. */
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import type { Scene } from "../babylon/types.js";

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Each is kept by `toNodeMaterial`, or is part of a feature that it refuses, or changes no picture. */
const KNOWN_OF_MATERIAL = words(`
    id uniqueId name metadata reservedDataStore state inspectableCustomProperties doNotSerialize animations meshMap pluginManager
    onCompiled onError onDispose onBind onDisposeObservable getRenderTargetTextures customShaderNameResolve shadowDepthWrapper
    allowShaderHotSwapping checkReadyOnEveryCall checkReadyOnlyOnce blockDirtyMechanism useVertexPulling isVertexOutputInvariant
    prePassConfiguration sideOrientation backFaceCulling cullBackFaces disableDepthWrite disableColorWrite forceDepthWrite depthFunction
    separateCullingPass needDepthPrePass pointSize zOffset zOffsetUnits stencil fogEnabled wireframe pointsCloud fillMode useLogarithmicDepth
    clipPlane clipPlane2 clipPlane3 clipPlane4 clipPlane5 clipPlane6 debugMode debugLimit debugFactor
    brdf clearCoat iridescence anisotropy sheen subSurface detailMap decalMap applyDecalMapAfterDetailMap
    alpha alphaMode transparencyMode alphaCutOff forceAlphaTest opacityTexture useAlphaFromAlbedoTexture useAlphaFresnel useLinearAlphaFresnel
    useSpecularOverAlpha useRadianceOverAlpha directIntensity emissiveIntensity environmentIntensity specularIntensity
    albedoColor albedoTexture baseWeight baseWeightTexture baseDiffuseRoughness baseDiffuseRoughnessTexture emissiveColor emissiveTexture
    ambientColor ambientTexture ambientTextureStrength ambientTextureImpactOnAnalyticalLights useAmbientInGrayScale
    metallic roughness metallicTexture metallicF0Factor metallicReflectanceColor metallicReflectanceTexture reflectanceTexture
    useOnlyMetallicFromMetallicReflectanceTexture useRoughnessFromMetallicTextureAlpha useRoughnessFromMetallicTextureGreen
    useMetallnessFromMetallicTextureBlue useAmbientOcclusionFromMetallicTextureRed reflectivityColor reflectivityTexture
    microSurface microSurfaceTexture useMicroSurfaceFromReflectivityMapAlpha useAutoMicroSurfaceFromReflectivityMap
    reflectionColor reflectionTexture environmentBRDFTexture realTimeFiltering realTimeFilteringQuality forceIrradianceInFragment
    refractionTexture indexOfRefraction invertRefractionY linkRefractionWithTransparency lightmapTexture useLightmapAsShadowmap
    bumpTexture disableBumpMap invertNormalMapX invertNormalMapY useObjectSpaceNormalMap useParallax useParallaxOcclusion parallaxScaleBias
    textureRepetitionMode textureRepetitionHexTilingParams usePhysicalLightFalloff useGLTFLightFalloff disableLighting maxSimultaneousLights
    twoSidedLighting forceNormalForward enableSpecularAntiAliasing useHorizonOcclusion useRadianceOcclusion unlit
    imageProcessingConfiguration cameraColorCurvesEnabled cameraColorGradingEnabled cameraToneMappingEnabled cameraExposure cameraContrast
    cameraColorGradingTexture cameraColorCurves
`);

const OF_ANY_PLUGIN =
    "name priority resolveIncludes registerForExtraEvents doNotSerialize markAllDefinesAsDirty isEnabled";

/** The plugins that are kept. The others are refused whole. */
const KNOWN_OF_PLUGIN = {
    brdf: words(`${OF_ANY_PLUGIN} useEnergyConservation useSmithVisibilityHeightCorrelated useSphericalHarmonics mixIblRadianceWithIrradiance
        useSpecularGlossinessInputEnergyConservation useLegacySpecularEnergyConservation baseDiffuseModel dielectricSpecularModel conductorSpecularModel`),
    clearCoat:
        words(`${OF_ANY_PLUGIN} intensity roughness indexOfRefraction texture useRoughnessFromMainTexture textureRoughness
        remapF0OnInterfaceChange bumpTexture isTintEnabled tintColor tintColorAtDistance tintThickness tintTexture`),
    anisotropy: words(`${OF_ANY_PLUGIN} intensity direction angle texture legacy`),
};

type Properties = Record<string, unknown>;

const pristines = new WeakMap<Scene, PBRMaterial>();

/**
 * A new material of Babylon's own class, which says what each default is. It is disposed of, so the scene does not hold
 * it.
 */
export function newMaterialLike(material: PBRMaterial): PBRMaterial {
    let prototype = Object.getPrototypeOf(material) as PBRMaterial;
    while ((Object.getPrototypeOf(prototype) as PBRMaterial).getClassName() === "PBRMaterial")
        prototype = Object.getPrototypeOf(prototype) as PBRMaterial;
    const pristine = new (prototype.constructor as typeof PBRMaterial)("defaults", material.getScene());
    const { pluginManager } = pristine;
    pristine.dispose();
    return Object.assign(pristine, { pluginManager });
}

/** Public fields, and accessors that can be set. */
function settableNames(object: object): string[] {
    const names = new Set(Object.keys(object));
    for (let owner: object | null = object; owner; owner = Object.getPrototypeOf(owner) as object | null) {
        for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
            if ("set" in descriptor && descriptor.set) names.add(name);
    }
    return [...names].filter((name) => !name.startsWith("_"));
}

const isObject = (value: unknown): value is Properties => typeof value === "object" && value !== null;

/** Colours, lists and groups of settings are compared by what they hold, to a depth that cannot reach the scene. */
function differs(value: unknown, usual: unknown, depth: number = 2): boolean {
    if (typeof value === "function" || Object.is(value ?? null, usual ?? null)) return false;
    if (!isObject(value) || !isObject(usual)) return true;
    return (
        depth > 0 &&
        !("notifyObservers" in value) &&
        settableNames(value).some((name) => differs(value[name], usual[name], depth - 1))
    );
}

function unknownIn(object: object, usual: object, known: Set<string>): string[] {
    return settableNames(object).filter(
        (name) => !known.has(name) && differs((object as Properties)[name], (usual as Properties)[name]),
    );
}

/** Those that are not at their defaults, such as "bentNormalTexture" or "clearCoat.darkening". */
export function unknownProperties(material: PBRMaterial): string[] {
    const pristine = pristines.get(material.getScene()) ?? newMaterialLike(material);
    pristines.set(material.getScene(), pristine);
    const inUse = (["brdf", "clearCoat", "anisotropy"] as const).filter(
        (plugin) => plugin === "brdf" || material[plugin].isEnabled,
    );
    return [
        ...unknownIn(material, pristine, KNOWN_OF_MATERIAL),
        ...inUse.flatMap((plugin) =>
            unknownIn(material[plugin], pristine[plugin], KNOWN_OF_PLUGIN[plugin]).map((name) => `${plugin}.${name}`),
        ),
    ];
}
