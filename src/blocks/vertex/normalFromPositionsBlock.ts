import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction, tangent } from "../../graph/define/fittingOutput.js";
import { vec3 } from "../../graph/define/ports.js";
import { followVertices } from "../../scene/followVertices.js";
import { cross, normalize, normalizeOr, sub } from "../../shader/maths.js";

export class NormalFromPositionsBlock extends defineBlock({
    name: "NormalFromPositionsBlock",
    summary: "The normal of the triangle that a displaced vertex makes with its two displaced neighbours.",
    inputs: {
        position: vec3("The displaced vertex."),
        alongTangent: vec3("Its neighbour along the tangent, displaced in the same way."),
        alongBitangent: vec3("Its neighbour along the bitangent, displaced in the same way."),
    },
    outputs: {
        normal: direction("The unit normal, or +y if the points make no triangle.", "position"),
        tangent: tangent("The unit tangent, with w = 1."),
    },
    onBuild: followVertices,
    maths({ position, alongTangent, alongBitangent }) {
        const t = normalizeOr(sub(alongTangent, position), [1, 0, 0], 1e-30);
        return {
            normal: normalizeOr(cross(t, normalize(sub(alongBitangent, position))), [0, 1, 0]),
            tangent: [...t, 1],
        };
    },
}) {}
