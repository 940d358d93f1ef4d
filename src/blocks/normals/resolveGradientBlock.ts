import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction } from "../../graph/define/fittingOutput.js";
import { vec3 } from "../../graph/define/ports.js";
import { add, normalize, sub } from "../../shader/maths.js";
import { SURFACE_INPUTS } from "./tangentFrame.js";

const another = vec3("Another gradient, to add.", [0, 0, 0]);

export class ResolveGradientBlock extends defineBlock({
    name: "ResolveGradientBlock",
    summary: "Adds up surface gradients and tilts the surface's normal by them.",
    inputs: {
        gradient: vec3("A surface gradient.", [0, 0, 0]),
        gradient2: another,
        gradient3: another,
        gradient4: another,
        worldNormal: SURFACE_INPUTS.worldNormal,
    },
    outputs: { output: direction("The unit normal, in world space.") },
    maths: ({ gradient, gradient2, gradient3, gradient4, worldNormal }) => ({
        output: normalize(sub(normalize(worldNormal), add(gradient, gradient2, gradient3, gradient4))),
    }),
}) {}
