/** Which blocks of a surface graph are plumbing, for the editor to fold away. */
import type { Block } from "../babylon/types.js";
import { dependencies, isA } from "../graph/query/links.js";

export interface Plumbing {
    readonly name: string;
    readonly comments: string;
    readonly blocks: ReadonlySet<Block>;
}

/** What comes before the user's blocks and what comes after them. A graph with no end of ours has neither. */
export function plumbingOf(blocks: readonly Block[]): [before: Plumbing, after: Plumbing] | undefined {
    const ends = blocks.filter((block) => isA(block, "SurfaceOutputBlock", "SurfacePositionBlock"));
    const outputs = blocks.filter((block) => block.isFinalMerger);
    if (!ends.length) return undefined;
    const before = dependencies(
        ...blocks.filter((block) => isA(block, "MorphTargetsBlock", "InstancesBlock", "BonesBlock")),
    );
    const upstream = dependencies(...ends);
    const after = [...dependencies(...outputs)].filter((block) => !upstream.has(block) && !before.has(block));
    return [
        { name: "Mesh", comments: "Morphs, instances and bones.", blocks: before },
        { name: "Lighting", comments: "Plumbing, which connects itself.", blocks: new Set(after) },
    ];
}
