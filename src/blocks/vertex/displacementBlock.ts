import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { point } from "../../graph/define/fittingOutput.js";
import { float, vec3 } from "../../graph/define/ports.js";
import { followVertices } from "../../scene/followVertices.js";
import { add, mul, sub } from "../../shader/maths.js";

export class DisplacementBlock extends defineBlock({
    name: "DisplacementBlock",
    summary: "Moves a vertex along its normal by a height.",
    inputs: {
        position: fromMesh("position", vec3("The vertex.")),
        normal: fromMesh("normal", vec3("The direction to move in, in the same space.")),
        height: float("The height, usually 0 to 1."),
        scale: float("How far a height of 1 lies from a height of 0.", 1),
        midLevel: float("The height that stays where it is.", 0.5),
        weight: float("Fades the displacement, by paint or by a silhouette factor.", 1),
    },
    outputs: { output: point("The moved vertex.", "position") },
    onBuild: followVertices,
    carriesPosition: true,
    maths: ({ position, normal, height, scale, midLevel, weight }) => ({
        output: add(position, mul(normal, mul(sub(height, midLevel), scale, weight))),
    }),
}) {}
