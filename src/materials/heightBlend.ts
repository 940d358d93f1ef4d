import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { HeightBlendMode } from "../blocks/height/blendModes.js";
import { HeightBlendBlock } from "../blocks/height/heightBlendBlock.js";
import { FACTORS, HeightLayerBlock, type LayerInput, readsWorldSpace } from "../blocks/height/heightLayerBlock.js";
import { checkSamplerBudget } from "../blocks/height/samplerBudget.js";
import { FLAT_TEXEL } from "../blocks/normals/normalMaps.js";
import { MapContent } from "../blocks/normals/sampleMapBlock.js";
import type { NodeMaterial, Port, Scene } from "../babylon/types.js";
import { wire } from "../graph/wiring.js";
import { checkOptions, refuseIgnored, type Schema } from "../options/checkOptions.js";
import { BOOLEAN, isTexture, LIST, member, OBJECT, required } from "../options/kinds.js";
import { checkLayer, layerName, type LayerOptions, unpacked } from "./layerOptions.js";
import { listOf, type Sockets, type SocketSets } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";
import { isUntouched } from "./surface.js";
import { createSurfaceMaterial } from "./surfaceMaterial.js";
import { COLOR_SOURCE, NUMBER_SOURCE, portOf, scalarOf, type Source } from "./values.js";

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

export const HEIGHT_BLEND: Schema<HeightBlendOptions> = {
    base: OBJECT,
    layers: required(LIST),
    mode: member("HeightBlendMode", HeightBlendMode),
    paint: COLOR_SOURCE,
    srgbPaint: BOOLEAN,
    transition: NUMBER_SOURCE,
};

const PROPERTIES = [
    "albedo",
    "normal",
    "roughness",
    "metallic",
    "specular",
    "ambientOcclusion",
    "emissive",
    "clearCoat",
    "clearCoatRoughness",
] as const;
const { inputs: LAYER_INPUTS, settings: LAYER_SETTINGS } = HeightLayerBlock.declaration;

function layerBlock(name: string, options: LayerOptions, graph: SurfaceGraph): HeightLayerBlock {
    const block = new HeightLayerBlock(name);
    for (const [key, source] of Object.entries(options) as [LayerInput, unknown][]) {
        const label = `${name} ${key}`;
        if (source === undefined) continue;
        if (Object.hasOwn(LAYER_SETTINGS!, key)) Object.assign(block, { [key]: source });
        else if (!isTexture(source))
            portOf(label, source === "flat" ? Color3.FromArray(FLAT_TEXEL as number[]) : source, graph).connectTo(
                block[key],
            );
        else if (LAYER_INPUTS[key].kind === "map") graph.image(label, source).connectTo(block[key]);
        else if (LAYER_INPUTS[key].isColor) graph.sample(label, source, MapContent.Color).rgb.connectTo(block[key]);
        else scalarOf(label, source, graph).connectTo(block[key]);
    }
    const placed = Object.values(options).find(isTexture);
    if (placed?.coordinatesIndex && !block.uv.isConnected) graph.uvOf(placed).connectTo(block.uv);
    return block;
}

function blendBlock(
    base: LayerOptions,
    layers: LayerOptions[],
    options: HeightBlendOptions,
    graph: SurfaceGraph,
): HeightBlendBlock {
    const { mode = HeightBlendMode.Burn, paint, srgbPaint = false, transition } = options;
    const all = [base, ...layers];
    try {
        checkSamplerBudget(
            new Set([paint, ...all.flatMap((layer) => Object.values(layer) as unknown[])].filter(isTexture)).size,
            true,
            graph.scene,
        );
    } catch (cause) {
        throw new RangeError(`The height blend does not fit: ${(cause as Error).message}`, { cause });
    }
    const [baseLayer, layer1, layer2, layer3, layer4] = all.map(
        (layer, i) => layerBlock(layerName(i), layer, graph).layer,
    );
    return wire(Object.assign(new HeightBlendBlock("Height blend"), { mode }), {
        ...(all.some(readsWorldSpace) ? graph.frame : { uv: graph.uv }),
        paint: !paint
            ? Object.assign(graph.paint, { srgb: srgbPaint }).paint
            : isTexture(paint)
              ? graph.sample("paint", paint).rgba
              : portOf("paint", paint, graph),
        transition: transition === undefined ? undefined : scalarOf("transition", transition, graph),
        base: baseLayer,
        layer1,
        layer2,
        layer3,
        layer4,
    });
}

function blendSockets(caller: string, given: HeightBlendOptions): Sockets {
    const options = checkOptions(caller, given, HEIGHT_BLEND);
    const [base, ...layers] = [options.base ?? {}, ...options.layers].map((layer, i) =>
        unpacked(checkLayer(caller, layerName(i), layer)),
    );
    if (layers.length < 1 || layers.length > 4)
        throw new RangeError(`${caller}: a height blend takes 1 to 4 layers over its base, not ${layers.length}.`);
    if (options.paint && options.srgbPaint)
        refuseIgnored(caller, "srgbPaint", 'it is for vertex colours, and "paint" takes their place');

    const sockets: Sockets = { options: { colorsArePaint: !options.paint } };
    for (const property of PROPERTIES) {
        if (
            ![base, ...layers].some((layer) =>
                [property, FACTORS[property] ?? property].some((key) => layer[key] !== undefined),
            )
        )
            continue;
        sockets[property] = (input, graph): Port => {
            const blend = graph.once(sockets, () => blendBlock(base, layers, options, graph));
            if (base[property] === undefined && !isUntouched(input))
                input.connectTo((blend.base.sourceBlock as HeightLayerBlock)[property]);
            return blend[property];
        };
    }
    return sockets;
}

/** Sockets for layers. What the base leaves out comes from the sockets before these. */
export function heightBlend(options: HeightBlendOptions): Sockets {
    return blendSockets("heightBlend", options);
}

/** A PBR material of a base and up to four layers, blended by paint and height. */
export function createHeightBlendMaterial(
    name: string,
    scene: Scene,
    options: HeightBlendOptions,
    sockets?: SocketSets,
): NodeMaterial {
    const caller = "createHeightBlendMaterial";
    return createSurfaceMaterial(name, scene, [blendSockets(caller, options), ...listOf(sockets, caller)]);
}
