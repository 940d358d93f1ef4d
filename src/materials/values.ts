import { MultiplyBlock } from "@babylonjs/core/Materials/Node/Blocks/multiplyBlock.pure.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { NormalMapAdjustBlock } from "../blocks/normals/normalMapAdjustBlock.js";
import type { NormalMapFormat } from "../blocks/normals/normalMaps.js";
import { MapContent } from "../blocks/normals/sampleMapBlock.js";
import type { BaseTexture, Port } from "../babylon/types.js";
import { labelOf } from "../graph/define/defineBlock.js";
import { uniform, wire } from "../graph/wiring.js";
import { checkOptions, checkValue, type Kind, type Schema } from "../options/checkOptions.js";
import { BOOLEAN, COLOR, either, isPort, isTexture, kind, NUMBER, PORT, TEXTURE, VECTOR2 } from "../options/kinds.js";
import { type Sockets, SURFACE_OPTIONS, type SurfaceOptions } from "./sockets.js";
import type { SurfaceGraph } from "./surfaceGraph.js";

/** A texture, a fixed value, or something from the graph. */
export type Source<Value> = BaseTexture | Value | Port | ((graph: SurfaceGraph) => Port);

export const FROM_GRAPH = [PORT, kind("a function of the graph", (value) => typeof value === "function")];
export const sourceOf = (...values: Kind[]): Kind => either(TEXTURE, ...values, ...FROM_GRAPH);
export const NUMBER_SOURCE = sourceOf(NUMBER);
export const COLOR_SOURCE = sourceOf(COLOR);
export const TILING_SOURCE = sourceOf(NUMBER, VECTOR2);
export const NORMAL_MAP_FORMAT: Schema<NormalMapFormat> = { flipGreen: BOOLEAN, deriveZ: BOOLEAN };

/** A port for anything but a texture. A fixed value becomes an input block of that name. */
export function portOf(name: string, source: unknown, graph: SurfaceGraph): Port {
    if (typeof source === "function")
        return checkValue(name, "what its function returns", (source as (graph: SurfaceGraph) => Port)(graph), PORT);
    return isPort(source) ? source : uniform(name, source);
}

/** One number: a texture's red. */
export function scalarOf(name: string, source: Source<number>, graph: SurfaceGraph, uv?: Port): Port {
    return isTexture(source) ? graph.sample(name, source, MapContent.Data, uv).r : portOf(name, source, graph);
}

export function product(name: string, left: Port, right: Port): Port {
    return wire(new MultiplyBlock(name), { left, right }).output;
}

/** The uvs times a tiling, if there is one. Its input block is named "<name> tiling". */
export function tiled(name: string, uv: Port, tiling: Source<number | Vector2> | undefined, graph: SurfaceGraph): Port {
    return tiling === undefined
        ? uv
        : product(`${labelOf(name)} uv`, uv, scalarOf(`${name} tiling`, tiling as Source<number>, graph));
}

/** A normal map, green-up and with three channels. */
export function normalMapOf(
    name: string,
    source: Source<never>,
    { flipGreen = false, deriveZ = false }: NormalMapFormat,
    graph: SurfaceGraph,
    uv?: Port,
): Port {
    // A texture's green is flipped as it is read, before the map is turned to follow its texture's rotation.
    if (isTexture(source))
        return Object.assign(graph.sample(name, source, MapContent.Normal, uv), { flipGreen, deriveZ }).rgb;
    const input = portOf(name, source, graph);
    return flipGreen || deriveZ
        ? wire(Object.assign(new NormalMapAdjustBlock(`${name} format`), { flipGreen, deriveZ }), { input }).output
        : input;
}

export interface SurfaceMaps extends SurfaceOptions, NormalMapFormat {
    /** A colour is linear, as PBRMaterial's albedoColor is. */
    albedo?: Source<Color3>;
    /** Green-up, unless `flipGreen` says otherwise. */
    normal?: Source<never>;
    roughness?: Source<number>;
    metallic?: Source<number>;
    ambientOcclusion?: Source<number>;
    emissive?: Source<Color3>;
    /** A texture's alpha channel. */
    alpha?: Source<number>;
}

export const SURFACE_MAPS: Schema<SurfaceMaps> = {
    albedo: COLOR_SOURCE,
    normal: COLOR_SOURCE,
    roughness: NUMBER_SOURCE,
    metallic: NUMBER_SOURCE,
    ambientOcclusion: NUMBER_SOURCE,
    emissive: COLOR_SOURCE,
    alpha: NUMBER_SOURCE,
    ...NORMAL_MAP_FORMAT,
    ...SURFACE_OPTIONS,
};

/** Plain maps and values, and the graph's options. Textures of one number are read from red. */
export function surfaceMaps(maps: SurfaceMaps): Sockets {
    const { albedo, normal, emissive, alpha, roughness, metallic, ambientOcclusion, flipGreen, deriveZ, ...options } =
        checkOptions("surfaceMaps", maps, SURFACE_MAPS);
    const sockets: Sockets = { options };
    for (const [name, source] of [
        ["albedo", albedo],
        ["emissive", emissive],
    ] as const) {
        if (source !== undefined)
            sockets[name] = (_input, graph) =>
                isTexture(source) ? graph.sample(name, source, MapContent.Color).rgb : portOf(name, source, graph);
    }
    // With no map of its own, the format describes the one from the sockets before.
    if (normal || flipGreen || deriveZ)
        sockets.normal = (input, graph) => normalMapOf("normal", normal ?? input, { flipGreen, deriveZ }, graph);
    for (const [name, source] of [
        ["roughness", roughness],
        ["metallic", metallic],
        ["ambientOcclusion", ambientOcclusion],
    ] as const) {
        if (source !== undefined) sockets[name] = (_input, graph) => scalarOf(name, source, graph);
    }
    if (alpha !== undefined)
        sockets.alpha = (_input, graph) =>
            isTexture(alpha) ? graph.sample("alpha", alpha).a : portOf("alpha", alpha, graph);
    return sockets;
}
