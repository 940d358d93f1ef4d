import { defineBlock } from "../../graph/define/defineBlock.js";
import { float } from "../../graph/define/ports.js";
import { max, mix, sqrt, square } from "../../shader/maths.js";

export class AnisotropicRoughnessBlock extends defineBlock({
    name: "AnisotropicRoughnessBlock",
    summary: "Two roughnesses from a roughness and a strength, as glTF's KHR_materials_anisotropy has them.",
    inputs: {
        roughness: float("The material's roughness."),
        strength: float("0 for none, 1 for fully rough along the tangent.", 0),
    },
    outputs: { roughnessX: float("Along the tangent."), roughnessY: float("Across it.") },
    maths: ({ roughness, strength }) => ({
        roughnessX: sqrt(max(mix(square(roughness), 1, square(strength)), 0)),
        roughnessY: roughness,
    }),
}) {}
