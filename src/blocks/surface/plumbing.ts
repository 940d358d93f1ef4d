/**
 * What lies between the ends of a surface graph and Babylon's outputs. It has only the blocks that the wired sockets
 * need.
 */
import { ImageProcessingBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/imageProcessingBlock.pure.js";
import { AnisotropyBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/anisotropyBlock.pure.js";
import { ClearCoatBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/clearCoatBlock.pure.js";
import type { PBRMetallicRoughnessBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.pure.js";
import { buildNow } from "../../babylon/nodeMaterial.js";
import type { Block, NodeMaterial, Port } from "../../babylon/types.js";
import { blocksOf, dependencies, feedOf, isA, origin, rewire } from "../../graph/query/links.js";
import { finalPosition, isInWorldSpace, isWorldMatrix, matrixOf, restAttributeOf } from "../../graph/query/space.js";
import { wire } from "../../graph/wiring.js";
import { ApplyNormalMapBlock } from "../normals/applyNormalMapBlock.js";
import { LightingSumBlock } from "../shading/lightingSumBlock.js";
import { insertRebuilder } from "../vertex/insertRebuilder.js";
import type { SurfaceOutputBlock } from "./surfaceOutputBlock.js";
import type { SurfacePositionBlock } from "./surfacePositionBlock.js";

/** How a ready-made graph wants its plumbing. Without it, new blocks connect themselves to the mesh. */
export interface LightingChoices {
    /** The world normal of a map, or of the bare surface. */
    applied(name: string, normalMap?: Port, of?: "clearCoatNormal"): Port;
    /** Whether the PBR block needs a normal of ours, mapped or not. */
    readonly needsNormal?: boolean;
    readonly remapClearCoatF0?: boolean;
    /** Given, Babylon's own clear coat reads its map, at these uvs. */
    readonly clearCoatUV?: Port;
}

const SELF_CONNECTING: LightingChoices = {
    applied: (name, normalMap) => wire(new ApplyNormalMapBlock(name), { normalMap }).output,
};

const pbrBlockOf = (material: NodeMaterial): PBRMetallicRoughnessBlock | undefined =>
    blocksOf(material).find((block) => isA(block, "PBRMetallicRoughnessBlock")) as
        PBRMetallicRoughnessBlock | undefined;

/** The outputs whose inputs are wired, and that nothing reads yet. */
function unread(end: SurfaceOutputBlock): Port[] {
    const isSuperseded = (output: Port): boolean => output === end.outNormal && end.worldNormal.isConnected;
    return end.outputs.filter((output) => origin(output) !== output && !output.hasEndpoints && !isSuperseded(output));
}

/** Whether an artist has wired or unwired a socket since the plumbing was laid. */
export function lacksLighting(end: SurfaceOutputBlock, material: NodeMaterial): boolean {
    const pbr = pbrBlockOf(material);
    const isStranded = pbr?.perturbedNormal.connectedPoint === end.outWorldNormal && !end.worldNormal.isConnected;
    return pbr?.baseColor.connectedPoint === end.outAlbedo && (isStranded || unread(end).length > 0);
}

function connectNormal(end: SurfaceOutputBlock, pbr: PBRMetallicRoughnessBlock, choices: LightingChoices): void {
    const feed = pbr.perturbedNormal.connectedPoint;
    const isMapUnread = end.normal.isConnected && !end.outNormal.hasEndpoints;
    const needsNormal = choices.needsNormal || pbr.anisotropy.isConnected || pbr.clearcoat.isConnected;
    if (end.worldNormal.isConnected) rewire(pbr.perturbedNormal, end.outWorldNormal);
    else if (isMapUnread || feed === end.outWorldNormal || (needsNormal && !feed)) {
        const map = end.normal.isConnected ? end.outNormal : undefined;
        const applier =
            feed?.ownerBlock instanceof ApplyNormalMapBlock ? wire(feed.ownerBlock, { normalMap: map }) : undefined;
        if (!applier) choices.applied("Apply normal map", map).connectTo(disconnected(pbr.perturbedNormal));
    }
}

function disconnected(input: Port): Port {
    input.connectedPoint?.disconnectFrom(input);
    return input;
}

function connectAnisotropy(end: SurfaceOutputBlock, pbr: PBRMetallicRoughnessBlock): void {
    if (!end.anisotropy.isConnected && !end.anisotropyDirection.isConnected) return;
    const block = (pbr.anisotropy.sourceBlock as AnisotropyBlock | null) ?? new AnisotropyBlock("Anisotropy");
    // With roughness wired, Babylon follows glTF's mapping.
    if (!pbr.anisotropy.isConnected)
        wire(block, { intensity: end.outAnisotropy, roughness: end.outRoughness }).anisotropy.connectTo(pbr.anisotropy);
    if (end.anisotropyDirection.isConnected) rewire(block.direction, end.outAnisotropyDirection);
}

function connectClearCoat(
    end: SurfaceOutputBlock,
    pbr: PBRMetallicRoughnessBlock,
    { applied, clearCoatUV, remapClearCoatF0 = true }: LightingChoices,
): void {
    if (![end.clearCoat, end.clearCoatRoughness, end.clearCoatNormal].some((input) => input.isConnected)) return;
    const map = end.clearCoatNormal.isConnected ? end.outClearCoatNormal : undefined;
    if (pbr.clearcoat.isConnected && (!map || map.hasEndpoints)) return;
    // Babylon's own bump matches PBRMaterial to the last term, but knows nothing of automatic invert flags.
    const bump = clearCoatUV
        ? {
              worldNormal: applied("Clear coat normal", undefined, "clearCoatNormal"),
              normalMapColor: map,
              uv: clearCoatUV,
          }
        : { worldNormal: applied("Clear coat normal", map, "clearCoatNormal") };
    const block = Object.assign(new ClearCoatBlock("Clear coat"), { remapF0OnInterfaceChange: remapClearCoatF0 });
    wire(block, { intensity: end.outClearCoat, roughness: end.outClearCoatRoughness, ...bump }).clearcoat.connectTo(
        disconnected(pbr.clearcoat),
    );
}

/** The PBR block has no port for emission or a specular factor, so its terms are added up outside it. */
function connectSum(end: SurfaceOutputBlock, pbr: PBRMetallicRoughnessBlock): void {
    let sum = pbr.diffuseDir.connectedBlocks.find(
        (block): block is LightingSumBlock => block instanceof LightingSumBlock,
    );
    if (!sum && !end.emissive.isConnected && !end.specular.isConnected) return;
    if (!sum) {
        const { diffuseDir, diffuseInd, specularDir, specularInd } = pbr;
        sum = wire(new LightingSumBlock("Lighting"), {
            diffuseDir,
            diffuseInd,
            specularDir,
            specularInd,
            metallic: end.outMetallic,
        });
        const shown = wire(new ImageProcessingBlock("Image processing"), { color: sum.output }).rgb;
        for (const reader of [...pbr.lighting.endpoints]) rewire(reader, shown);
    }
    if (end.emissive.isConnected) rewire(sum.emissive, end.outEmissive);
    if (end.specular.isConnected) rewire(sum.specular, end.outSpecular);
    for (const term of pbr.clearcoat.isConnected ? (["clearcoatDir", "clearcoatInd"] as const) : [])
        rewire(sum[term], pbr[term]);
}

/** Lays whatever the wired sockets still lack on their way to the PBR block. */
export function layLighting(end: SurfaceOutputBlock, pbr: PBRMetallicRoughnessBlock, choices: LightingChoices): void {
    rewire(pbr.baseColor, end.outAlbedo);
    rewire(pbr.metallic, end.outMetallic);
    rewire(pbr.roughness, end.outRoughness);
    if (end.ambientOcclusion.isConnected) rewire(pbr.ambientOcc, end.outAmbientOcclusion);
    if (end.alpha.isConnected) rewire(pbr.opacity, end.outAlpha);
    connectAnisotropy(end, pbr);
    connectClearCoat(end, pbr, choices);
    connectNormal(end, pbr, choices);
    connectSum(end, pbr);
}

export const connectLighting = (end: SurfaceOutputBlock, material: NodeMaterial): void =>
    layLighting(end, pbrBlockOf(material)!, SELF_CONNECTING);

const usedOutputOf = (end: SurfacePositionBlock): Port =>
    end.worldPosition.isConnected ? end.outWorldPosition : end.outPosition;

/** Whether a position is the mesh's own, in local space or taken straight to world space. */
function isAtRest(position: Port): boolean {
    const { ownerBlock: block } = origin(position);
    return (
        !!restAttributeOf(origin(position)) ||
        (isA(block, "TransformBlock") && isWorldMatrix(matrixOf(block)) && isAtRest(feedOf(block, "vector")!))
    );
}

const worldTransformOf = (end: SurfacePositionBlock): Block | undefined =>
    end.outPosition.connectedBlocks.find((block) => isA(block, "TransformBlock"));

export function lacksVertexPlumbing(end: SurfacePositionBlock, material: NodeMaterial): boolean {
    const used = usedOutputOf(end);
    if (origin(used) === used) return false;
    if (!used.hasEndpoints) return used === end.outWorldPosition && !!worldTransformOf(end);
    const drawn = finalPosition(material);
    return (
        !!drawn &&
        isInWorldSpace(drawn) &&
        !isAtRest(used) &&
        !blocksOf(material).some((block) => isA(block, "RebuildNormalBlock"))
    );
}

export function connectVertices(end: SurfacePositionBlock, material: NodeMaterial): void {
    if (!usedOutputOf(end).hasEndpoints) {
        const offset = dependencies(end);
        for (const reader of [...worldTransformOf(end)!.outputs[0].endpoints])
            if (!offset.has(reader.ownerBlock)) rewire(reader, end.outWorldPosition);
    }
    if (!isAtRest(usedOutputOf(end))) insertRebuilder(material, `Material ${JSON.stringify(material.name)}`);
}

const pending = new WeakMap<NodeMaterial, (() => void)[]>();

/**
 * A build has passed the plumbing by the time that it reaches an end, so the rest is laid after it, for another build.
 */
export function completeSoon(material: NodeMaterial, complete: () => void): void {
    if (pending.has(material)) return void pending.get(material)!.push(complete);
    const steps = [complete];
    pending.set(material, steps);
    queueMicrotask(() => {
        pending.delete(material);
        for (const step of steps) step();
        buildNow(material);
    });
}
