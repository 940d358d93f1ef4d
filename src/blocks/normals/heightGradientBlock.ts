import { defineBlock } from "../../graph/define/defineBlock.js";
import { float } from "../../graph/define/ports.js";
import { dot, ifLess, mul, normalize } from "../../shader/maths.js";
import { screenGradients } from "../../shader/surface.js";
import { GRADIENT } from "./gradientPorts.js";
import { SURFACE_INPUTS } from "./tangentFrame.js";

export class HeightGradientBlock extends defineBlock({
    name: "HeightGradientBlock",
    summary: "The surface gradient of any height: a bump map that needs no uvs or tangents.",
    inputs: {
        height: float("The height."),
        scale: float("World units for each unit of height.", 1),
        ...SURFACE_INPUTS,
    },
    outputs: GRADIENT,
    runs: "fragment",
    maths({ height, scale, worldPosition, worldNormal }) {
        const gradient = mul(screenGradients(worldPosition, normalize(worldNormal))(height), scale);
        // A surface seen edge-on has no area on the screen to divide by.
        return { gradient: ifLess(dot(gradient, gradient), 1e30, gradient, 0) };
    },
}) {}
