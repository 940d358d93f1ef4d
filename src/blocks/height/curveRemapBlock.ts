import { defineBlock } from "../../graph/define/defineBlock.js";
import type { Image } from "../../graph/emit/image.js";
import { image } from "../../graph/define/objectPorts.js";
import { color4, float, optional } from "../../graph/define/ports.js";
import { add, div, type Float, mul, saturate, sub, type Vec } from "../../shader/maths.js";
import { curve, inShader } from "./curveSetting.js";

/** Runs from the first texel's centre to the last one's, so the wrap mode never shows. */
function alongRamp(ramp: Image, x: Float): Vec {
    const [width] = ramp.size;
    return ramp.sharpest([div(add(mul(saturate(x), sub(width, 1)), 0.5), width), 0.5]);
}

export class CurveRemapBlock extends defineBlock({
    name: "CurveRemapBlock",
    summary: "Shapes a value by a curve, or by a ramp image.",
    inputs: {
        input: float("The value to shape."),
        ramp: optional(image("Read from left to right, in place of the curve.")),
    },
    outputs: {
        output: float("The curve's value, or the ramp's red."),
        color: color4("The ramp's texel, or the curve's value as a grey."),
    },
    settings: { curve: curve("The curve.", "linear") },
    maths({ input, ramp }, block, stage) {
        if (ramp) {
            const color = alongRamp(ramp, input);
            return { output: color[0], color };
        }
        const output = inShader(() => block.curve, stage).at(input);
        return { output, color: [output, output, output, 1] };
    },
}) {}
