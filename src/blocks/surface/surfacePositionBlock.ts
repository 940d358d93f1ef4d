import type { BuildState } from "../../babylon/types.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { vec3, vec4 } from "../../graph/define/ports.js";
import { relaysOf, withPrefix } from "./pixelSockets.js";
import { completeSoon, connectVertices, lacksVertexPlumbing } from "./plumbing.js";

const inputs = {
    position: vec3("Where the vertex is, in the mesh's local space.", [0, 0, 0]),
    worldPosition: vec4("Where it is in world space. Wired, it takes the place of `position`.", [0, 0, 0, 1]),
};

export class SurfacePositionBlock extends defineBlock({
    name: "SurfacePositionBlock",
    summary:
        "Where a surface graph ends for each vertex. Wire a moved position in, and the normal, the shadows and the bounds follow.",
    inputs,
    outputs: relaysOf(inputs),
    carriesPosition: true,
    maths: (values) => withPrefix("out", values),
}) {
    override initialize(state: BuildState): void {
        super.initialize(state);
        const { nodeMaterial: material } = state.sharedData;
        if (lacksVertexPlumbing(this, material)) completeSoon(material, () => connectVertices(this, material));
    }
}
