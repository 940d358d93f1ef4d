import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { point } from "../../graph/define/fittingOutput.js";
import { float, vec3 } from "../../graph/define/ports.js";
import { followVertices } from "../../scene/followVertices.js";
import { add, basisAround, cross, mul, normalizeOr, reject } from "../../shader/maths.js";

export class NeighborPositionsBlock extends defineBlock({
    name: "NeighborPositionsBlock",
    summary: "Two points beside a vertex, to displace with copies of its graph. RebuildNormalBlock needs no copies.",
    inputs: {
        position: fromMesh("position", vec3("The vertex, before it is displaced.")),
        normal: fromMesh("normal", vec3("Its normal.")),
        tangent: fromMesh("tangent", vec3("Its tangent. Any direction in the surface stands in for a missing one.")),
        distance: float("How far to step.", 0.001),
    },
    outputs: {
        alongTangent: point("One step along the tangent.", "position"),
        alongBitangent: point("One step along normal × tangent.", "position"),
    },
    onBuild: followVertices,
    carriesPosition: true,
    maths({ position, normal, tangent, distance }) {
        const n = normalizeOr(normal, [0, 1, 0]);
        const t = normalizeOr(reject(tangent, n), basisAround(n)[0]);
        return {
            alongTangent: add(position, mul(t, distance)),
            alongBitangent: add(position, mul(cross(n, t), distance)),
        };
    },
}) {}
