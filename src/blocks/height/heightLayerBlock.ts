import { defineBlock } from "../../graph/define/defineBlock.js";
import { map, handedOver } from "../../graph/define/objectPorts.js";
import { color3, float, optional, orFloat, type ValuesOf, vec2 } from "../../graph/define/ports.js";
import { choice, type SettingValues } from "../../graph/define/settings.js";
import { formatSettings } from "../normals/normalMaps.js";
import { MASK_CURVES } from "./heightBurnMaskBlock.js";

export enum PaintChannel {
    /** Red for the first layer, then green, blue and inverse alpha. */
    Automatic,
    Red,
    Green,
    Blue,
    /** 1 - alpha, because untouched alpha is 1. */
    InverseAlpha,
    Alpha,
    /** 0 on level ground and 1 on a wall, evenly by angle. */
    Slope,
}

export enum MapChannel {
    Red,
    Green,
    Blue,
    Alpha,
}

export enum LayerProjection {
    UV,
    FromAbove,
    Triplanar,
}

const INPUTS = {
    albedo: map(color3("A texture in its own colour space, or a linear colour.")),
    tint: optional(color3("Multiplies the albedo: the layer's own, or else what lies below. Linear.")),
    normal: map(color3("A normal map, packed.")),
    normalStrength: float("Scales the normal's slope.", 1),
    roughness: map(float("0 to 1.")),
    roughnessScale: float("Multiplies the roughness, as the tint does the albedo.", 1),
    metallic: map(float("0 to 1.")),
    metallicScale: float("Multiplies metallic in the same way.", 1),
    specular: map(float("How much a non-metal reflects, as glTF's specular factor: 1 is the usual amount.")),
    ambientOcclusion: map(float("1 in the open.")),
    height: map(float("0 in the cracks, 1 on top.")),
    sharpness: float("Multiplies the mask in burn mode.", 4),
    uv: optional(vec2("In place of the blend's own uvs. A projected layer has no use for them.")),
    tiling: orFloat(vec2("Repeats in each unit of uv, or of world space when projected.", [1])),
    slice: float("Which image of the texture arrays.", 0),
    occlusionStrength: float("How much of the occlusion is used.", 1),
    specularScale: float("Multiplies specular, as the tint does the albedo.", 1),
    emissive: map(color3("Light given off: a texture in its own colour space, or a linear colour.")),
    emissiveTint: optional(color3("Multiplies the emission in the same way. It may exceed 1.")),
    clearCoat: map(float("How much clear coat there is, 0 to 1.")),
    clearCoatScale: float("Multiplies the clear coat in the same way.", 1),
    clearCoatRoughness: map(float("0 to 1.")),
    clearCoatRoughnessScale: float("Multiplies the clear coat's roughness in the same way.", 1),
};

const channelOf = (property: string): ReturnType<typeof choice<typeof MapChannel>> =>
    choice(`Where a texture holds ${property}.`, "MapChannel", MapChannel, MapChannel.Red);

const NORMAL_FORMAT = formatSettings();

const SETTINGS = {
    channel: choice("Which paint puts the layer down.", "PaintChannel", PaintChannel, PaintChannel.Automatic),
    projection: choice("How textures are laid on.", "LayerProjection", LayerProjection, LayerProjection.UV),
    flipGreen: NORMAL_FORMAT.flipGreen,
    roughnessChannel: channelOf("roughness"),
    metallicChannel: channelOf("metallic"),
    specularChannel: channelOf("specular"),
    ambientOcclusionChannel: channelOf("occlusion"),
    heightChannel: channelOf("height"),
    ...MASK_CURVES,
    deriveZ: NORMAL_FORMAT.deriveZ,
    clearCoatChannel: channelOf("the clear coat"),
    clearCoatRoughnessChannel: channelOf("the clear coat's roughness"),
};

export type LayerSettings = SettingValues<typeof SETTINGS>;
export type LayerInput = keyof typeof INPUTS;

/** The input that multiplies each of these properties. */
export const FACTORS: Partial<Record<string, Extract<LayerInput, "tint" | `${string}Tint` | `${string}Scale`>>> = {
    albedo: "tint",
    roughness: "roughnessScale",
    metallic: "metallicScale",
    specular: "specularScale",
    emissive: "emissiveTint",
    clearCoat: "clearCoatScale",
    clearCoatRoughness: "clearCoatRoughnessScale",
};

/** A layer as the blend receives it: nothing is sampled yet. */
export type Layer = ValuesOf<typeof INPUTS> & { readonly settings: LayerSettings };

/** Whether a layer's textures or its paint follow the world, and not the uvs alone. */
export function readsWorldSpace({ projection = LayerProjection.UV, channel }: Partial<LayerSettings>): boolean {
    return projection !== LayerProjection.UV || channel === PaintChannel.Slope;
}

export class HeightLayerBlock extends defineBlock({
    name: "HeightLayerBlock",
    summary:
        "One layer of a HeightBlendBlock. Wire textures as ImageSourceBlocks, so that hidden layers are never sampled.",
    inputs: INPUTS,
    outputs: { layer: handedOver<Layer>("HeightLayerBlock", "For a HeightBlendBlock.") },
    settings: SETTINGS,
    runs: "fragment",
    maths: (inputs, settings) => ({ layer: { ...inputs, settings } }),
}) {}
