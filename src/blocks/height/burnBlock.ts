import { defineBlock } from "../../graph/define/defineBlock.js";
import { float } from "../../graph/define/ports.js";
import { burn } from "./burn.js";

export class BurnBlock extends defineBlock({
    name: "BurnBlock",
    summary: "Colour burn: 1 - (1 - base) / blend, clamped to 0..1.",
    inputs: {
        base: float("What is darkened. At 1 the result is 1."),
        blend: float("What darkens it. At 1 the base is unchanged."),
    },
    outputs: { output: float("The burnt value.") },
    maths: ({ base, blend }) => ({ output: burn(base, blend) }),
}) {}
