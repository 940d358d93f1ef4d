import type { Block, BuildState, NodeMaterial, Port } from "../../babylon/types.js";
import { buildInVertexShaderToo, replaceNextCode } from "../../babylon/nodeMaterial.js";
import { DeclaredBlock, printOutputs, reportingFaults } from "../define/declaredBlock.js";
import { isA, upstream, writersOf } from "../query/links.js";
import { Stage } from "../emit/stage.js";
import { GraphToExpression } from "./graphToExpression.js";

/**
 * For the coming build, has the costly blocks upstream of a position print from their expressions. Their
 * derivatives then reuse their sines and hashes, where a call to Babylon's noise function would hide them.
 */
export function shareWorkUpstreamOf(position: Port, material: NodeMaterial): void {
    // This walk stays out of loops' bodies, whose values have no expression apart from their loop.
    for (const block of upstream(position.ownerBlock)) {
        if (block.isLoop) for (const writer of writersOf(block)) buildInVertexShaderToo(material, writer);
        const isCostly =
            isA(block, "SimplexPerlin3DBlock") || (block instanceof DeclaredBlock && !isA(block, "RebuildNormalBlock"));
        if (isCostly) replaceNextCode(block, (state) => printFromExpression(block, state));
    }
}

function printFromExpression(block: Block, state: BuildState): void {
    const stage = Stage.of(state);
    const expressions = GraphToExpression.of(stage);
    stage.build.printing = block.name;
    reportingFaults(block, state, () =>
        printOutputs(block, expressions.printer, (output) => expressions.valueOf(output)),
    );
}
