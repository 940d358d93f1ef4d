import type { Block, BuildState, NodeMaterial, Port } from "../../babylon/types.js";
import { buildInVertexShaderToo, replaceNextCode } from "../../babylon/nodeMaterial.js";
import { DeclaredBlock, printOutputs, reportingFaults } from "../declaredBlock.js";
import { isA, upstream, writersOf } from "../links.js";
import { Stage } from "../stage.js";
import { Lifter } from "./lifter.js";

/**
 * For the coming build, has the costly blocks upstream of a position print from their lifted expressions. Their
 * derivatives then reuse their sines and hashes, where a call to Babylon's noise function would hide them.
 */
export function shareWorkUpstreamOf(position: Port, material: NodeMaterial): void {
    // This walk stays out of loops' bodies, whose values cannot be lifted apart from their loop.
    for (const block of upstream(position.ownerBlock)) {
        if (block.isLoop) for (const writer of writersOf(block)) buildInVertexShaderToo(material, writer);
        const isCostly = isA(block, "SimplexPerlin3DBlock") || (block instanceof DeclaredBlock && !isA(block, "RebuildNormalBlock"));
        if (isCostly) replaceNextCode(block, (state) => printLifted(block, state));
    }
}

function printLifted(block: Block, state: BuildState): void {
    const lifter = Lifter.of(Stage.of(state));
    reportingFaults(block, state, () => printOutputs(block, lifter.printer, (output) => lifter.valueOf(output)));
}
