import { defineBlock } from "../../graph/define/defineBlock.js";
import { float } from "../../graph/define/ports.js";
import { burnMask } from "./burn.js";
import { curve, inShader } from "./curveSetting.js";

export const MASK_CURVES = {
    paintCurve: curve("Shapes the paint.", "linear"),
    heightCurve: curve("Shapes the height. Inverted, as it starts, paint fills cracks first.", "inverted"),
};

export class HeightBurnMaskBlock extends defineBlock({
    name: "HeightBurnMaskBlock",
    summary: "Turns paint and a height into a mask that fills the cracks first.",
    inputs: {
        paint: float("How much is painted, 0 to 1."),
        height: float("The height of what is painted over, 0 to 1."),
        sharpness: float("Multiplies the mask. At 4, half paint fills deep cracks completely.", 1),
    },
    outputs: { mask: float("0 for the base, 1 for the layer.") },
    settings: MASK_CURVES,
    maths: ({ paint, height, sharpness }, block, stage) => ({
        mask: burnMask(
            inShader(() => block.paintCurve, stage).at(paint),
            inShader(() => block.heightCurve, stage).at(height),
            sharpness,
        ),
    }),
}) {}
