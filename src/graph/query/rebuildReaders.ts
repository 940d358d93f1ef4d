/** Finds what shades with a mesh's normal or tangent, in a graph that someone else has made. */
import type { Block, Port } from "../../babylon/types.js";
import { feedOf, isA, origin } from "./links.js";
import { isWorldMatrix, restAttributeOf } from "./space.js";

export interface Reader {
    readonly input: Port;
    readonly isInWorldSpace: boolean;
}

/** The outputs by which a block hands a direction on, unchanged but for its length, width or space. */
function relayedBy(input: Port): Port[] {
    const block = input.ownerBlock;
    if (isA(block, "ElbowBlock", "NormalizeBlock", "MeshAttributeExistsBlock", "NodeMaterialTeleportInBlock"))
        return block.outputs;
    return isA(block, "VectorSplitterBlock") ? [block.outputs[0]] : [];
}

const turnsToWorld = (block: Block): boolean =>
    isA(block, "TransformBlock") && isWorldMatrix(origin(feedOf(block, "transform") ?? block.outputs[0]));

/** The inputs that read an attribute and play no part in the offset. `offset` holds the blocks that do. */
export function shadingReaders(attribute: string, blocks: readonly Block[], offset: ReadonlySet<Block>): Reader[] {
    const readers: Reader[] = [];
    const sources = blocks.flatMap((block) => block.outputs).filter((output) => restAttributeOf(output) === attribute);
    const pending = sources.map((output) => ({ output, isInWorldSpace: false }));
    for (const { output, isInWorldSpace } of pending) {
        for (const input of output.endpoints) {
            const block = input.ownerBlock;
            const feedsOffset = offset.has(block);
            if (isA(block, "MorphTargetsBlock")) continue;
            if (!isInWorldSpace && turnsToWorld(block))
                pending.push(...block.outputs.map((next) => ({ output: next, isInWorldSpace: true })));
            else if (feedsOffset || block.isTeleportIn || isA(block, "ElbowBlock"))
                pending.push(...relayedBy(input).map((next) => ({ output: next, isInWorldSpace })));
            else readers.push({ input, isInWorldSpace });
        }
    }
    return readers;
}
