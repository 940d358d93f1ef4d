import { ColorSplitterBlock } from "@babylonjs/core/Materials/Node/Blocks/colorSplitterBlock.pure.js";
import { LerpBlock } from "@babylonjs/core/Materials/Node/Blocks/lerpBlock.pure.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { NormalMapAdjustBlock } from "../blocks/normals/normalMapAdjustBlock.js";
import { MapContent, type SampleMapBlock } from "../blocks/normals/sampleMapBlock.js";
import type { BaseTexture, NodeMaterial, Port } from "../graph/babylon.js";
import { buildNow } from "../graph/build.js";
import { uniform, wire } from "../graph/wiring.js";
import { anisotropy } from "./brushedMetal.js";
import { lostFeatures, type PbrFeature } from "./pbrFeatures.js";
import { listOf, PBR_SETTINGS, type Socket, type Sockets, type SocketSets, type SurfaceOptions } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";
import { createSurfaceMaterial } from "./surfaceMaterial.js";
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
] as const;

const pick = <T, K extends keyof T>(source: T, keys: readonly K[]): Pick<T, K> => Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<T, K>;

/** One read for each texture, however many properties it packs. */
function read(name: string, texture: BaseTexture, graph: SurfaceGraph, content: MapContent = MapContent.Data): SampleMapBlock {
    return graph.once(`${content} of ${texture.uniqueId}`, () => graph.sample(`${name} map`, texture, content));
}

/** A factor that stays editable, times whichever of the others there are. */
function scaled(name: string, factor: unknown, ...others: (Port | false | null | undefined)[]): Port {
    return others.reduce<Port>((total, other) => (other ? product(`${name} product`, total, other) : total), uniform(name, factor));
}

function vertexTint(graph: SurfaceGraph): ColorSplitterBlock | undefined {
    return graph.options.colorsArePaint ? undefined : graph.once("tint", () => wire(new ColorSplitterBlock("Vertex tint"), { rgba: graph.paint.tint }));
}

function normalMap(name: string, texture: BaseTexture | null): Socket | undefined {
    if (!texture) return undefined;
    return (_input, graph) => {
        const input = read(name, texture, graph).rgb;
        return texture.level === 1
            ? input
            : wire(new NormalMapAdjustBlock(`${name} strength`), { input, strength: uniform(`${name} level`, texture.level) }).output;
    };
}

function optionsOf(source: PBRMaterial): SurfaceOptions {
    // With no map, PBRMaterial's frame ignores the flags.
    const hasMap = !!(source.bumpTexture ?? source.clearCoat.bumpTexture);
    const unmapped = source.anisotropy.isEnabled ? false : null;
    const [invertX, invertY] = hasMap ? [source.invertNormalMapX, source.invertNormalMapY] : [unmapped, unmapped];
    const mode = source.transparencyMode;
    return {
        convertedFrom: source,
        twoSided: source.twoSidedLighting && !source.backFaceCulling,
        alphaBlend: mode === null ? source.needAlphaBlending() : mode >= 2,
        alphaCutoff: (mode === null ? source.needAlphaTesting() : mode % 2) ? source.alphaCutOff : undefined,
        invertX,
        invertY,
        environment: source.reflectionTexture,
        indexOfRefraction: source.indexOfRefraction,
        remapClearCoatF0: source.clearCoat.remapF0OnInterfaceChange,
        mixRadianceWithIrradiance: source.brdf.mixIblRadianceWithIrradiance,
        frameTextures: { normal: source.bumpTexture, clearCoatNormal: source.clearCoat.bumpTexture },
        pbr: {
            ...pick(source, PBR_SETTINGS),
            useEnergyConservation: source.brdf.useEnergyConservation,
            baseDiffuseModel: source.brdf.baseDiffuseModel,
            lightFalloff: source.usePhysicalLightFalloff ? 0 : source.useGLTFLightFalloff ? 1 : 2,
        },
    };
}

function colorSockets(source: PBRMaterial): Sockets {
    const { albedoTexture, opacityTexture, emissiveTexture, emissiveColor } = source;
    const albedo = (graph: SurfaceGraph): SampleMapBlock | null => albedoTexture && read("albedo", albedoTexture, graph, MapContent.Color);
    const usesAlbedoAlpha = albedoTexture?.hasAlpha && (source.useAlphaFromAlbedoTexture || source.needAlphaTesting());
    const emits = !emissiveColor.equalsFloats(0, 0, 0);
    return {
        albedo: (_input, graph) => scaled("albedo", source.albedoColor.scale(albedoTexture?.level ?? 1), albedo(graph)?.rgb, vertexTint(graph)?.rgbOut),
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
    const packed = (graph: SurfaceGraph): SampleMapBlock | null => metallicTexture && read("metallic", metallicTexture, graph);
    const roughnessChannel = source.useRoughnessFromMetallicTextureAlpha ? "a" : source.useRoughnessFromMetallicTextureGreen && "g";
    const occlusion = source.useAmbientOcclusionFromMetallicTextureRed && metallicTexture ? metallicTexture : ambientTexture;
    return {
        metallic: (_input, graph) => scaled("metallic", source.metallic ?? 1, packed(graph)?.[source.useMetallnessFromMetallicTextureBlue ? "b" : "r"]),
        roughness: (_input, graph) => scaled("roughness", source.roughness ?? 1, roughnessChannel && packed(graph)?.[roughnessChannel]),
        ...(occlusion && {
            ambientOcclusion: (open, graph) =>
                wire(new LerpBlock("Occlusion"), {
                    left: open,
                    right: read("occlusion", occlusion, graph).r,
                    gradient: uniform("occlusion strength", source.ambientTextureStrength),
                }).output,
        }),
    };
}

function clearCoatSockets({ clearCoat }: PBRMaterial): Sockets {
    if (!clearCoat.isEnabled) return {};
    const { texture, bumpTexture } = clearCoat;
    const roughnessTexture = clearCoat.useRoughnessFromMainTexture ? texture : clearCoat.textureRoughness;
    return {
        clearCoat: (_input, graph) => scaled("clearCoat", clearCoat.intensity, texture && read("clear coat", texture, graph).r),
        clearCoatRoughness: (_input, graph) =>
            scaled("clearCoatRoughness", clearCoat.roughness, roughnessTexture && read("clear coat roughness", roughnessTexture, graph).g),
        clearCoatNormal: normalMap("clear coat normal", bumpTexture),
    };
}

/**
 * Rebuilds a PBRMaterial on the common graph, sharing its textures, with any sockets on top. It throws, naming them,
 * if the material has features that would be lost, unless `drop` lists them or is true.
 */
export function toNodeMaterial(source: PBRMaterial, sockets?: SocketSets, { drop = [] }: { drop?: readonly PbrFeature[] | true } = {}): NodeMaterial {
    const subject = `toNodeMaterial(${JSON.stringify(source?.name)})`;
    if (source?.getClassName() !== "PBRMaterial") throw new TypeError(`${subject}: expected a PBRMaterial, not ${source?.getClassName() ?? String(source)}.`);
    const lost = drop === true ? [] : lostFeatures(source).filter((feature) => !drop.includes(feature));
    if (lost.length) throw new Error(`${subject} would lose: ${lost.join(", ")}. To go on without, pass { drop: ${JSON.stringify(lost)} }.`);

    const grain = source.anisotropy;
    const own = {
        ...colorSockets(source),
        ...reflectanceSockets(source),
        ...clearCoatSockets(source),
        normal: normalMap("normal", source.bumpTexture),
        options: optionsOf(source),
    };
    const added = listOf(sockets, subject);
    if (!added.some(({ normal, worldNormal }) => normal ?? worldNormal))
        own.options.irradiancePerPixel = source.forceIrradianceInFragment || source.twoSidedLighting;
    const blendsByVertex = source.transparencyMode === null && source.getBindedMeshes().some((mesh) => mesh.hasVertexAlpha);
    if (blendsByVertex && !added.some(({ options }) => options?.colorsArePaint)) own.options.alphaBlend = true;
    const brushed = grain.isEnabled ? [anisotropy({ strength: grain.intensity, angle: grain.angle, directionMap: grain.texture ?? undefined })] : [];

    const material = Object.assign(createSurfaceMaterial(source.name, source.getScene(), [own, ...brushed, ...added]), pick(source, COPIED));
    if (added.some(({ options }) => options?.twoSided)) material.backFaceCulling = false;
    // A glow layer looks for these on any material, but draws a displaced mesh with no texture.
    const isMoved = added.some(({ position, worldPosition }) => position ?? worldPosition);
    if (!isMoved || !source.emissiveTexture) Object.assign(material, pick(source, ["emissiveColor", "emissiveTexture", "emissiveIntensity"]));
    if (source.useLogarithmicDepth) buildNow(material);
    return material;
}
