import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3, float } from "../../graph/define/ports.js";
import { mix, neg, normalize } from "../../shader/maths.js";
import { FLAT_TEXEL, packNormal, slopeOf, unpackNormal } from "./normalMaps.js";

export class NormalCrossFadeBlock extends defineBlock({
    name: "NormalCrossFadeBlock",
    summary: "Fades from one normal map to another by mixing their slopes, as mixing their heights would.",
    inputs: {
        from: color3("The map at mask 0, packed.", FLAT_TEXEL),
        to: color3("The map at mask 1, packed.", FLAT_TEXEL),
        mask: float("How far to fade.", 0.5),
    },
    outputs: { output: color3("The faded map, packed.") },
    maths: ({ from, to, mask }) => ({
        output: packNormal(normalize([...neg(mix(slopeOf(unpackNormal(from)), slopeOf(unpackNormal(to)), mask)), 1])),
    }),
}) {}
