import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { HeightBlendMode } from "../blocks/height/blendModes.js";
import { HeightBlendBlock } from "../blocks/height/heightBlendBlock.js";
import { FACTORS, HeightLayerBlock, type LayerInput, type LayerSettings, MapChannel, readsWorldSpace } from "../blocks/height/heightLayerBlock.js";
import { checkSamplerBudget } from "../blocks/height/samplerBudget.js";
import { FLAT_TEXEL } from "../blocks/normals/normalMaps.js";
import { MapContent } from "../blocks/normals/sampleMapBlock.js";
import type { BaseTexture, NodeMaterial, Port, Scene } from "../graph/babylon.js";
import { wire } from "../graph/wiring.js";
import { listOf, type Sockets, type SocketSets } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";
import { createSurfaceMaterial, isUntouched } from "./surfaceMaterial.js";
import { isTexture, portOf, type Source } from "./values.js";

/** All of it is optional. `HeightLayerBlock` says what each port and setting means. */
export interface LayerOptions extends Partial<LayerSettings> {
    albedo?: Source<Color3>;
    tint?: Source<Color3>;
    /** A map, or "flat" to smooth over what lies below. */
    normal?: Source<Color3 | "flat">;
    normalStrength?: Source<number>;
    roughness?: Source<number>;
    roughnessScale?: Source<number>;
    metallic?: Source<number>;
    metallicScale?: Source<number>;
    specular?: Source<number>;
    ambientOcclusion?: Source<number>;
    occlusionStrength?: Source<number>;
    height?: Source<number>;
    sharpness?: Source<number>;
    uv?: Source<never>;
    tiling?: Source<number | Vector2>;
    slice?: Source<number>;
    /** Occlusion, roughness and metallic in red, green and blue, as glTF packs them. */
    orm?: BaseTexture;
    /** Albedo, with the height in alpha. */
    albedoHeight?: BaseTexture;
    /** A normal map, with the roughness in alpha. */
    normalRoughness?: BaseTexture;
}

export interface HeightBlendOptions {
    base?: LayerOptions;
    /** One to four, bottom first. */
    layers: readonly LayerOptions[];
    mode?: HeightBlendMode;
    /** A splat map, or any four components. By default the vertex or instance colours. */
    paint?: Source<never>;
    /** Reads vertex paint as the artist saw it in Blender. */
    srgbPaint?: boolean;
    transition?: Source<number>;
}

const PROPERTIES = ["albedo", "normal", "roughness", "metallic", "specular", "ambientOcclusion"] as const;
const { inputs: LAYER_INPUTS, settings: LAYER_SETTINGS } = HeightLayerBlock.declaration;

/** A layer with its packed maps spelled out as the properties that they hold. */
export function unpacked({ orm, albedoHeight, normalRoughness, ...layer }: LayerOptions): LayerOptions {
    const given = Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined));
    return {
        ...(orm && {
            ambientOcclusion: orm,
            roughness: orm,
            metallic: orm,
            roughnessChannel: layer.roughness ? undefined : MapChannel.Green,
            metallicChannel: layer.metallic ? undefined : MapChannel.Blue,
        }),
        ...(albedoHeight && { albedo: albedoHeight, height: albedoHeight, heightChannel: layer.height ? undefined : MapChannel.Alpha }),
        ...(normalRoughness && { normal: normalRoughness, roughness: normalRoughness, roughnessChannel: layer.roughness ? undefined : MapChannel.Alpha }),
        ...given,
    };
}

function layerBlock(name: string, options: LayerOptions, graph: SurfaceGraph): HeightLayerBlock {
    const block = new HeightLayerBlock(name);
    for (const [key, source] of Object.entries(options) as [LayerInput, unknown][]) {
        const label = `${name} ${key}`;
        if (source === undefined) continue;
        if (Object.hasOwn(LAYER_SETTINGS!, key)) Object.assign(block, { [key]: source });
        else if (!Object.hasOwn(LAYER_INPUTS, key)) throw new TypeError(`${name}: a layer has no option ${JSON.stringify(key)}.`);
        else if (source === null) throw new TypeError(`${label}: the texture is missing (null).`);
        else if (!isTexture(source)) portOf(label, source === "flat" ? Color3.FromArray(FLAT_TEXEL as number[]) : source, graph).connectTo(block[key]);
        else if (LAYER_INPUTS[key].kind === "map") graph.image(label, source).connectTo(block[key]);
        else graph.sample(label, source, key === "tint" ? MapContent.Color : MapContent.Data)[key === "tint" ? "rgb" : "r"].connectTo(block[key]);
    }
    const placed = Object.values(options).find(isTexture);
    if (placed?.coordinatesIndex && !block.uv.isConnected) graph.uvOf(placed).connectTo(block.uv);
    return block;
}

function blendBlock(base: LayerOptions, layers: LayerOptions[], options: HeightBlendOptions, graph: SurfaceGraph): HeightBlendBlock {
    const { mode = HeightBlendMode.Burn, paint, srgbPaint = false, transition } = options;
    const all = [base, ...layers];
    try {
        checkSamplerBudget(new Set([paint, ...all.flatMap((layer) => Object.values(layer) as unknown[])].filter(isTexture)).size, true, graph.scene);
    } catch (cause) {
        throw new RangeError(`The height blend does not fit: ${(cause as Error).message}`, { cause });
    }
    const [baseLayer, layer1, layer2, layer3, layer4] = all.map((layer, i) => layerBlock(i ? `layer${i}` : "base", layer, graph).layer);
    return wire(Object.assign(new HeightBlendBlock("Height blend"), { mode }), {
        ...(all.some(readsWorldSpace) ? graph.frame : { uv: graph.uv }),
        paint: !paint
            ? Object.assign(graph.paint, { srgb: srgbPaint }).paint
            : isTexture(paint)
              ? graph.sample("paint", paint).rgba
              : portOf("paint", paint, graph),
        transition: transition === undefined ? undefined : portOf("transition", transition, graph),
        base: baseLayer,
        layer1,
        layer2,
        layer3,
        layer4,
    });
}

/** Sockets for layers. What the base leaves out comes from the sockets before these. */
export function heightBlend(options: HeightBlendOptions): Sockets {
    const [base, ...layers] = [options.base ?? {}, ...(options.layers ?? [])].map(unpacked);
    if (layers.length < 1 || layers.length > 4) throw new RangeError(`A height blend takes 1 to 4 layers over its base, not ${layers.length}.`);

    const sockets: Sockets = { options: { colorsArePaint: !options.paint } };
    for (const property of PROPERTIES) {
        if (![base, ...layers].some((layer) => [property, FACTORS[property] ?? property].some((key) => layer[key] !== undefined))) continue;
        sockets[property] = (input, graph): Port => {
            const blend = graph.once(sockets, () => blendBlock(base, layers, options, graph));
            if (base[property] === undefined && !isUntouched(input)) input.connectTo((blend.base.sourceBlock as HeightLayerBlock)[property]);
            return blend[property];
        };
    }
    return sockets;
}

/** A PBR material of a base and up to four layers, blended by paint and height. */
export function createHeightBlendMaterial(name: string, scene: Scene, options: HeightBlendOptions, sockets?: SocketSets): NodeMaterial {
    return createSurfaceMaterial(name, scene, [heightBlend(options), ...listOf(sockets)]);
}
