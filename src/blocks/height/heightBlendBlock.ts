import { fromMesh } from "../../graph/define/autoConnect.js";
import type { Block } from "../../babylon/types.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { blocksOf, isA } from "../../graph/query/links.js";
import { handedOver } from "../../graph/define/objectPorts.js";
import { color3, color4, float, onlyIf, optional, vec4 } from "../../graph/define/ports.js";
import { choice } from "../../graph/define/settings.js";
import { originOf } from "../../graph/emit/worldOrigin.js";
import { Programs } from "../../scene/programs.js";
import { add, asin, clamp, dot, type Float, inverseSqrt, mul, sub, type Vec } from "../../shader/maths.js";
import { FRAME_INPUTS, tangentFrame } from "../normals/tangentFrame.js";
import { blendLayers, sharesOf } from "./blendLayers.js";
import { HeightBlendMode, masking } from "./blendModes.js";
import { HeightLayerBlock, type Layer, PaintChannel, readsWorldSpace } from "./heightLayerBlock.js";
import { BARE, LayerReader, type Property } from "./layerReader.js";
import { checkSamplerBudget } from "./samplerBudget.js";
import { VertexPaintBlock } from "./vertexPaintBlock.js";

const layer = (doc: string): ReturnType<typeof handedOver<Layer>> => handedOver<Layer>("HeightLayerBlock", doc);

function needsWorldSpace({ inputs }: Block): boolean {
    return inputs.some(({ sourceBlock: source }) => source instanceof HeightLayerBlock && readsWorldSpace(source));
}

function paintOf(channel: PaintChannel, slot: number, [red, green, blue, alpha]: Vec, normal?: Vec): Float {
    if (channel === PaintChannel.Slope) return sub(1, mul(asin(clamp(normal![1], 0, 1)), 2 / Math.PI));
    return [red, green, blue, sub(1, alpha), alpha][
        channel === PaintChannel.Automatic ? slot : channel - PaintChannel.Red
    ];
}

export class HeightBlendBlock extends defineBlock({
    name: "HeightBlendBlock",
    summary: "Blends a base and up to four PBR layers by paint and height, sampling only the layers that show.",
    inputs: {
        paint: fromMesh(() => new VertexPaintBlock().paint, color4("Vertex colour, instance colour or a splat map.")),
        base: layer("What shows where nothing is painted."),
        layer1: optional(layer("Painted in red.")),
        layer2: optional(layer("Painted in green.")),
        layer3: optional(layer("Painted in blue.")),
        layer4: optional(layer("Painted in 1 - alpha.")),
        transition: float("With a height per layer: how far below the highest layer another still shows.", 0.2),
        uv: FRAME_INPUTS.uv,
        worldPosition: onlyIf(needsWorldSpace, FRAME_INPUTS.worldPosition),
        worldNormal: onlyIf(needsWorldSpace, FRAME_INPUTS.worldNormal),
        worldTangent: onlyIf(needsWorldSpace, FRAME_INPUTS.worldTangent),
    },
    outputs: {
        albedo: color3("Linear."),
        normal: color3("A tangent-space normal map, packed."),
        roughness: float("The blended roughness."),
        metallic: float("The blended metallic."),
        specular: float("The blended specular factor."),
        ambientOcclusion: float("The blended occlusion."),
        height: float("The blended height."),
        weights: vec4("How much of layers 1 to 4 shows. The base is the rest."),
        emissive: color3("The blended emission, linear."),
        clearCoat: float("The blended clear coat."),
        clearCoatRoughness: float("The clear coat's blended roughness."),
    },
    settings: {
        mode: choice("How heights shape the paint.", "HeightBlendMode", HeightBlendMode, HeightBlendMode.Burn),
    },
    runs: "fragment",
    onBuild(build) {
        const { material, scene } = build;
        // It counts the samplers of each mesh's lights too.
        Programs.of(build);
        const blocks = blocksOf(material);
        const samplers = blocks.filter(
            (block) => isA(block, "ImageSourceBlock") || (isA(block, "TextureBlock") && !block.inputs[1].isConnected),
        );
        checkSamplerBudget(
            samplers.length,
            blocks.some((block) => isA(block, "PBRMetallicRoughnessBlock")),
            scene,
        );
    },
    maths(
        { paint, base, layer1, layer2, layer3, layer4, transition, uv, worldPosition, worldNormal, worldTangent },
        block,
        stage,
    ) {
        const frame =
            worldPosition &&
            worldNormal &&
            worldTangent &&
            tangentFrame({ worldPosition, worldNormal, worldTangent, uv }, block, stage);
        const slots = [layer1, layer2, layer3, layer4];
        const layers = slots.filter((slot) => slot !== undefined);
        const paints = slots.flatMap((wired, slot) =>
            wired ? [paintOf(wired.settings.channel, slot, paint, frame?.[2])] : [],
        );
        const place = { uv, worldPosition, origin: originOf(block.worldPosition, stage), frame };
        const readers = [base, ...layers].map((one) => new LayerReader(one, place, stage));
        const wanted = (Object.keys(BARE) as Property[]).filter((property) => block[property].hasEndpoints);

        const { totals, masks } = blendLayers(
            readers,
            masking(block.mode, base, layers, paints, transition, stage),
            wanted,
        );
        const shares = sharesOf(masks, masks).slice(1);
        // Normals that cancel come out flat.
        const normal = add(totals.normal, [0, 0, 2 ** -26]);
        return {
            albedo: totals.albedo,
            normal: add(mul(normal, mul(0.5, inverseSqrt(dot(normal, normal)))), 0.5),
            roughness: totals.roughness[0],
            metallic: totals.metallic[0],
            specular: totals.specular[0],
            ambientOcclusion: totals.ambientOcclusion[0],
            height: totals.height[0],
            weights: slots.map((wired) => (wired ? shares.shift()! : 0)),
            emissive: totals.emissive,
            clearCoat: totals.clearCoat[0],
            clearCoatRoughness: totals.clearCoatRoughness[0],
        };
    },
}) {}
