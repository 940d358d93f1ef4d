import { VectorSplitterBlock } from "@babylonjs/core/Materials/Node/Blocks/vectorSplitterBlock.pure.js";
import { RebuildNormalBlock } from "./rebuildNormalBlock.js";
import { WorldFrameBlock } from "./worldFrameBlock.js";
import { type NodeMaterial, type Port, SystemValue, widthOf } from "../../babylon/types.js";
import { refusal } from "../../graph/derive/coverage.js";
import type { FittingOutput } from "../../graph/define/fittingOutput.js";
import { blocksOf, dependencies, describe, isA, rewire } from "../../graph/query/links.js";
import { shadingReaders } from "../../graph/query/rebuildReaders.js";
import {
    attributesBehind,
    finalPosition,
    isWorldMatrix,
    matrixOf,
    poseBlock,
    transformsTo,
} from "../../graph/query/space.js";
import { systemValue, wire } from "../../graph/wiring.js";

/** Gives an input the output at the width that it has been reading. */
function rewireAtSameWidth(input: Port, output: Port): void {
    (output as FittingOutput).width = 4;
    const isWide = widthOf(input.connectedPoint!.type) === 4;
    rewire(input, isWide ? output : wire(new VectorSplitterBlock(`Rebuilt ${output.name}`), { xyzw: output }).xyzOut);
}

/** Has all that shades read a rebuilt normal, unless it does already. `subject` begins any error. */
export function insertRebuilder(material: NodeMaterial, subject: string): RebuildNormalBlock {
    const position = finalPosition(material);
    if (!position)
        throw new Error(
            `${subject}: no position reaches its vertex output through a TransformBlock with the camera's matrix.`,
        );
    const blocks = blocksOf(material);
    const offset = dependencies(position.ownerBlock);
    const existing = blocks.find((block) => isA(block, "RebuildNormalBlock") && !offset.has(block));
    if (existing) return existing as RebuildNormalBlock;

    const refused = [...offset].find((block) => refusal(block) && attributesBehind(block.outputs[0]).length);
    if (refused) throw new Error(`${subject}: cannot take a slope through ${describe(refused)}: ${refusal(refused)}.`);

    const rebuilder = wire(new RebuildNormalBlock("Rebuild normal"), { position });
    const worldMatrix = transformsTo(position).map(matrixOf).find(isWorldMatrix);
    const otherSpace = Object.assign(
        new WorldFrameBlock(worldMatrix ? "Rebuilt, in local space" : "Rebuilt, in world space"),
        { inverse: !!worldMatrix },
    );
    const [normals, tangents] = ["normal", "tangent"].map((attribute) => shadingReaders(attribute, blocks, offset));
    const needsOtherSpace = ({ isInWorldSpace }: { isInWorldSpace: boolean }): boolean =>
        isInWorldSpace !== !!worldMatrix;

    for (const reader of normals)
        rewireAtSameWidth(reader.input, needsOtherSpace(reader) ? otherSpace.outNormal : rebuilder.normal);
    for (const reader of tangents)
        rewireAtSameWidth(reader.input, needsOtherSpace(reader) ? otherSpace.outTangent : rebuilder.tangent);
    if ([...normals, ...tangents].some(needsOtherSpace)) {
        const world = worldMatrix ?? poseBlock(blocks)?.outputs[0] ?? systemValue(SystemValue.World);
        wire(otherSpace, {
            normal: rebuilder.normal,
            tangent: tangents.some(needsOtherSpace) ? rebuilder.tangent : undefined,
            world,
        });
    }
    // With no reader it is still built, so that shadows and bounds follow.
    if (!normals.length && !tangents.length) material.addOutputNode(rebuilder);
    return rebuilder;
}
