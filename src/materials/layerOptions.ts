/** What one layer of a height blend can be given. */
import type { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import {
    HeightLayerBlock,
    LayerProjection,
    type LayerSettings,
    MapChannel,
    PaintChannel,
} from "../blocks/height/heightLayerBlock.js";
import { RemapCurve } from "../blocks/height/remapCurve.js";
import type { BaseTexture } from "../babylon/types.js";
import { checkOptions, refuseIgnored, type Schema } from "../options/checkOptions.js";
import { COLOR, either, kind, member, oneOf, TEXTURE, VECTOR2 } from "../options/kinds.js";
import {
    COLOR_SOURCE,
    FROM_GRAPH,
    NORMAL_MAP_FORMAT,
    NUMBER_SOURCE,
    type Source,
    sourceOf,
    TILING_SOURCE,
} from "./values.js";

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
    specularScale?: Source<number>;
    emissive?: Source<Color3>;
    emissiveTint?: Source<Color3>;
    clearCoat?: Source<number>;
    clearCoatScale?: Source<number>;
    clearCoatRoughness?: Source<number>;
    clearCoatRoughnessScale?: Source<number>;
    /** Occlusion, roughness and metallic in red, green and blue, as glTF packs them. */
    orm?: BaseTexture;
    /** Albedo, with the height in alpha. */
    albedoHeight?: BaseTexture;
    /** A normal map, with the roughness in alpha. */
    normalRoughness?: BaseTexture;
}

const MAP_CHANNEL = member("MapChannel", MapChannel);
const CURVE = kind("a RemapCurve or a list of points", (value) => value instanceof RemapCurve || Array.isArray(value));

export const LAYER: Schema<LayerOptions> = {
    albedo: COLOR_SOURCE,
    tint: COLOR_SOURCE,
    normal: sourceOf(COLOR, oneOf("flat")),
    normalStrength: NUMBER_SOURCE,
    roughness: NUMBER_SOURCE,
    roughnessScale: NUMBER_SOURCE,
    metallic: NUMBER_SOURCE,
    metallicScale: NUMBER_SOURCE,
    specular: NUMBER_SOURCE,
    specularScale: NUMBER_SOURCE,
    ambientOcclusion: NUMBER_SOURCE,
    occlusionStrength: NUMBER_SOURCE,
    height: NUMBER_SOURCE,
    sharpness: NUMBER_SOURCE,
    emissive: COLOR_SOURCE,
    emissiveTint: COLOR_SOURCE,
    clearCoat: NUMBER_SOURCE,
    clearCoatScale: NUMBER_SOURCE,
    clearCoatRoughness: NUMBER_SOURCE,
    clearCoatRoughnessScale: NUMBER_SOURCE,
    slice: NUMBER_SOURCE,
    uv: either(VECTOR2, ...FROM_GRAPH),
    tiling: TILING_SOURCE,
    orm: TEXTURE,
    albedoHeight: TEXTURE,
    normalRoughness: TEXTURE,
    channel: member("PaintChannel", PaintChannel),
    projection: member("LayerProjection", LayerProjection),
    roughnessChannel: MAP_CHANNEL,
    metallicChannel: MAP_CHANNEL,
    specularChannel: MAP_CHANNEL,
    ambientOcclusionChannel: MAP_CHANNEL,
    heightChannel: MAP_CHANNEL,
    clearCoatChannel: MAP_CHANNEL,
    clearCoatRoughnessChannel: MAP_CHANNEL,
    paintCurve: CURVE,
    heightCurve: CURVE,
    ...NORMAL_MAP_FORMAT,
};

/** "base", then "layer1" and up: in errors, and in the names of blocks. */
export const layerName = (index: number): string => (index ? `layer${index}` : "base");

export function checkLayer(caller: string, name: string, options: LayerOptions): LayerOptions {
    const layer = checkOptions(caller, options, LAYER, { path: name, owner: "a layer" });
    const { uv, projection = LayerProjection.UV } = layer;
    if (uv && projection !== LayerProjection.UV)
        refuseIgnored(`${caller}: ${name}`, "uv", `the projection is ${LayerProjection[projection]}`);
    // The block checks a list of points as it takes it.
    for (const key of ["paintCurve", "heightCurve"] as const)
        if (Array.isArray(layer[key])) Object.assign(new HeightLayerBlock(name), { [key]: layer[key] });
    return layer;
}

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
        ...(albedoHeight && {
            albedo: albedoHeight,
            height: albedoHeight,
            heightChannel: layer.height ? undefined : MapChannel.Alpha,
        }),
        ...(normalRoughness && {
            normal: normalRoughness,
            roughness: normalRoughness,
            roughnessChannel: layer.roughness ? undefined : MapChannel.Alpha,
        }),
        ...given,
    };
}
