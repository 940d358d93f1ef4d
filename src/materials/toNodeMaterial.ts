import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ColorSplitterBlock } from "@babylonjs/core/Materials/Node/Blocks/colorSplitterBlock.pure.js";
import { LerpBlock } from "@babylonjs/core/Materials/Node/Blocks/lerpBlock.pure.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { buildNow } from "../babylon/nodeMaterial.js";
import { type BaseTexture, CLIP_PLANES, type NodeMaterial, type Port } from "../babylon/types.js";
import { NormalMapAdjustBlock } from "../blocks/normals/normalMapAdjustBlock.js";
import { MapContent, type SampleMapBlock } from "../blocks/normals/sampleMapBlock.js";
import { uniform, wire } from "../graph/wiring.js";
import { checkOptions, describeValue } from "../options/checkOptions.js";
import { either, kind, listWith, TEXT } from "../options/kinds.js";
import { anisotropy } from "./brushedMetal.js";
import { bumpOf, frameOptionsOf } from "./pbrFrame.js";
import { lossesOf, type PbrFeature } from "./pbrFeatures.js";
import { listOf, PBR_SETTINGS, type Socket, type Sockets, type SocketSets, type SurfaceOptions } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";
import { Surface } from "./surface.js";
import { lit } from "./surfaceMaterial.js";
import { product } from "./values.js";

const COPIED = [
    "backFaceCulling",
    "cullBackFaces",
    "sideOrientation",
    "alphaMode",
    "zOffset",
    "zOffsetUnits",
    "fillMode",
    "fogEnabled",
    "maxSimultaneousLights",
    "needDepthPrePass",
    "disableDepthWrite",
    "forceDepthWrite",
    "depthFunction",
    "separateCullingPass",
    "disableColorWrite",
    "useLogarithmicDepth",
    "imageProcessingConfiguration",
    "metadata",
    "pointSize",
    "isVertexOutputInvariant",
    ...CLIP_PLANES,
    // A glow layer looks for these on any material.
    "emissiveColor",
    "emissiveTexture",
    "emissiveIntensity",
] as const;

const pick = <T, K extends keyof T>(source: T, keys: readonly K[]): Pick<T, K> =>
    Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<T, K>;

/** One read for each texture, however many properties it packs. */
function read(
    name: string,
    texture: BaseTexture,
    graph: SurfaceGraph,
    content: MapContent = MapContent.Data,
): SampleMapBlock {
    return graph.once(`${content} of ${texture.uniqueId}`, () => graph.sample(`${name} map`, texture, content));
}

/** A factor that stays editable, times whichever of the others there are. */
function scaled(name: string, factor: unknown, ...others: (Port | false | null | undefined)[]): Port {
    return others.reduce<Port>(
        (total, other) => (other ? product(`${name} product`, total, other) : total),
        uniform(name, factor),
    );
}

const leveled = (name: string, { level }: BaseTexture, value: Port): Port =>
    level === 1 ? value : scaled(`${name} level`, level, value);

function vertexTint(graph: SurfaceGraph): ColorSplitterBlock | undefined {
    return graph.options.colorsArePaint
        ? undefined
        : graph.once("tint", () => wire(new ColorSplitterBlock("Vertex tint"), { rgba: graph.paint.tint }));
}

function normalMap(name: string, texture: BaseTexture | null): Socket | undefined {
    if (!texture) return undefined;
    return (_input, graph) => {
        const input = read(name, texture, graph).rgb;
        return texture.level === 1
            ? input
            : wire(new NormalMapAdjustBlock(`${name} strength`), {
                  input,
                  strength: uniform(`${name} level`, texture.level),
              }).output;
    };
}

function transparencyOf(source: PBRMaterial): Pick<SurfaceOptions, "alphaBlend" | "alphaCutoff"> {
    const alphaBlend = source.needAlphaBlending();
    // Left to choose, PBRMaterial does not test what it blends.
    const isTested = source.needAlphaTesting() && !(alphaBlend && source.transparencyMode === null);
    return { alphaBlend, alphaCutoff: isTested ? source.alphaCutOff : undefined };
}

function optionsOf(source: PBRMaterial): SurfaceOptions {
    const { brdf } = source;
    return {
        ...frameOptionsOf(source),
        ...transparencyOf(source),
        environment: source.reflectionTexture,
        indexOfRefraction: source.indexOfRefraction,
        remapClearCoatF0: source.clearCoat.remapF0OnInterfaceChange,
        mixRadianceWithIrradiance: brdf.mixIblRadianceWithIrradiance,
        sphericalHarmonics: brdf.useSphericalHarmonics,
        match: {
            heightCorrelatedVisibility: brdf.useSmithVisibilityHeightCorrelated,
            legacyEnergyConservation: brdf.useLegacySpecularEnergyConservation,
            openPbrDielectrics: brdf.dielectricSpecularModel === Constants.MATERIAL_DIELECTRIC_SPECULAR_MODEL_OPENPBR,
            openPbrConductors: brdf.conductorSpecularModel === Constants.MATERIAL_CONDUCTOR_SPECULAR_MODEL_OPENPBR,
            // A PBRMaterial that is told to be opaque stays so.
            fades: source.transparencyMode === null,
        },
        pbr: {
            ...pick(source, PBR_SETTINGS),
            useEnergyConservation: brdf.useEnergyConservation && brdf.useSmithVisibilityHeightCorrelated,
            baseDiffuseModel: brdf.baseDiffuseModel,
            lightFalloff: source.usePhysicalLightFalloff ? 0 : source.useGLTFLightFalloff ? 1 : 2,
        },
    };
}

function colorSockets(source: PBRMaterial): Sockets {
    const { albedoTexture, opacityTexture, emissiveTexture, emissiveColor } = source;
    const albedo = (graph: SurfaceGraph): SampleMapBlock | null =>
        albedoTexture && read("albedo", albedoTexture, graph, MapContent.Color);
    const usesAlbedoAlpha =
        albedoTexture?.hasAlpha &&
        (source.useAlphaFromAlbedoTexture || transparencyOf(source).alphaCutoff !== undefined);
    const emits = !emissiveColor.equalsFloats(0, 0, 0);
    return {
        albedo: (_input, graph) =>
            scaled(
                "albedo",
                source.albedoColor.scale(albedoTexture?.level ?? 1),
                albedo(graph)?.rgb,
                vertexTint(graph)?.rgbOut,
            ),
        alpha: (_input, graph) =>
            scaled(
                "alpha",
                source.alpha * (opacityTexture?.level ?? 1),
                usesAlbedoAlpha && albedo(graph)?.a,
                opacityTexture && read("opacity", opacityTexture, graph).a,
                vertexTint(graph)?.a,
            ),
        ...(emits && {
            emissive: (_input, graph) =>
                scaled(
                    "emissive",
                    emissiveColor.scale(source.emissiveIntensity * (emissiveTexture?.level ?? 1)),
                    emissiveTexture && read("emissive", emissiveTexture, graph, MapContent.Color).rgb,
                ),
        }),
    };
}

function reflectanceSockets(source: PBRMaterial): Sockets {
    const { metallicTexture, ambientTexture } = source;
    const packed = (graph: SurfaceGraph): SampleMapBlock | null =>
        metallicTexture && read("metallic", metallicTexture, graph);
    const roughnessChannel = source.useRoughnessFromMetallicTextureAlpha
        ? "a"
        : source.useRoughnessFromMetallicTextureGreen && "g";
    const occlusion =
        source.useAmbientOcclusionFromMetallicTextureRed && metallicTexture ? metallicTexture : ambientTexture;
    return {
        metallic: (_input, graph) =>
            scaled(
                "metallic",
                source.metallic ?? 1,
                packed(graph)?.[source.useMetallnessFromMetallicTextureBlue ? "b" : "r"],
            ),
        roughness: (_input, graph) =>
            scaled("roughness", source.roughness ?? 1, roughnessChannel && packed(graph)?.[roughnessChannel]),
        ...(occlusion && {
            ambientOcclusion: (open, graph) =>
                wire(new LerpBlock("Occlusion"), {
                    left: open,
                    right: leveled("occlusion", occlusion, read("occlusion", occlusion, graph).r),
                    gradient: uniform("occlusion strength", source.ambientTextureStrength),
                }).output,
        }),
    };
}

function clearCoatSockets(source: PBRMaterial): Sockets {
    const { clearCoat } = source;
    if (!clearCoat.isEnabled) return {};
    const { texture } = clearCoat;
    const roughnessTexture = clearCoat.useRoughnessFromMainTexture ? texture : clearCoat.textureRoughness;
    return {
        clearCoat: (_input, graph) =>
            scaled(
                "clearCoat",
                clearCoat.intensity * (texture?.level ?? 1),
                texture && read("clear coat", texture, graph).r,
            ),
        clearCoatRoughness: (_input, graph) =>
            scaled(
                "clearCoatRoughness",
                clearCoat.roughness * (roughnessTexture?.level ?? 1),
                roughnessTexture && read("clear coat roughness", roughnessTexture, graph).g,
            ),
        clearCoatNormal: normalMap("clear coat normal", bumpOf(source, clearCoat)),
    };
}

export interface ConversionOptions {
    /** Features to go on without, or true for all. */
    drop?: readonly PbrFeature[] | true;
}

const CONVERSION_OPTIONS = {
    drop: either(
        listWith(TEXT),
        kind("true", (value) => value === true),
    ),
};

function reportLosses(subject: string, source: PBRMaterial, drop: readonly PbrFeature[]): void {
    const losses = lossesOf(source);
    const [certain, possible] = [losses.certain, losses.possible].map((features) =>
        features.filter((feature) => !drop.includes(feature)),
    );
    if (certain.length)
        throw new Error(
            `${subject} would lose: ${certain.join(", ")}. To go on without, pass { drop: ${JSON.stringify(certain)} }.`,
        );
    if (possible.length)
        Logger.Warn(
            `${subject} does not know, and leaves out: ${possible.join(", ")}. To silence this, pass { drop: ${JSON.stringify(possible)} }.`,
        );
}

/**
 * Rebuilds a PBRMaterial on the common graph, sharing its textures, with any sockets on top. It throws, naming them,
 * if the material has features that would be lost, unless `drop` lists them or is true.
 */
export function toNodeMaterial(
    source: PBRMaterial,
    sockets?: SocketSets,
    options: ConversionOptions = {},
): NodeMaterial {
    const subject = `toNodeMaterial(${JSON.stringify(source?.name)})`;
    if (source?.getClassName?.() !== "PBRMaterial")
        throw new TypeError(
            `${subject}: expected a PBRMaterial, not ${source?.getClassName?.() ?? describeValue(source)}.`,
        );
    const { drop = [] } = checkOptions(subject, options, CONVERSION_OPTIONS);
    if (drop !== true) reportLosses(subject, source, drop);

    const grain = source.anisotropy;
    const own = {
        ...colorSockets(source),
        ...reflectanceSockets(source),
        ...clearCoatSockets(source),
        normal: normalMap("normal", bumpOf(source, source)),
        options: optionsOf(source),
    };
    const added = listOf(sockets, subject);
    if (!added.some(({ normal, worldNormal, options }) => normal ?? worldNormal ?? options?.stage))
        own.options.irradiancePerPixel = source.forceIrradianceInFragment || source.twoSidedLighting;
    const brushed = grain.isEnabled
        ? [anisotropy({ strength: grain.intensity, angle: grain.angle, directionMap: grain.texture ?? undefined })]
        : [];

    const surface = new Surface(source.getScene(), added, { sockets: [own, ...brushed] });
    const material = Object.assign(surface.finish(source.name, lit(surface)), pick(source, COPIED));
    if (added.some(({ options }) => options?.twoSided)) material.backFaceCulling = false;
    // With no mode, Babylon chooses for each mesh, and blends one whose colours have alpha. Paint is no such alpha.
    const isModeForced = added.some(
        ({ options }) =>
            options?.colorsArePaint || options?.alphaBlend !== undefined || options?.alphaCutoff !== undefined,
    );
    if (source.transparencyMode === null && !isModeForced) material.transparencyMode = null;
    source.stencil.copyTo(material.stencil);
    if (source.useLogarithmicDepth) buildNow(material);
    return material;
}
