import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3, float } from "../../graph/define/ports.js";
import { neg, rotate } from "../../shader/maths.js";
import { decodeNormal, FLAT_TEXEL, formatSettings, packNormal, withStrength } from "./normalMaps.js";

export class NormalMapAdjustBlock extends defineBlock({
    name: "NormalMapAdjustBlock",
    summary: "Changes a normal map's strength, flips its green, derives its blue, or turns it to follow turned uvs.",
    inputs: {
        input: color3("The normal map, packed.", FLAT_TEXEL),
        strength: float("Scales the slope.", 1),
        rotation: float("The angle that a Rotate2dBlock has turned the map's uvs by, in radians.", 0),
    },
    outputs: { output: color3("The adjusted map, packed.") },
    settings: formatSettings(),
    maths({ input, strength, rotation }, format) {
        const [x, y, z] = withStrength(decodeNormal(input, format), strength);
        // Turning the uvs one way turns the picture the other.
        return { output: packNormal([...rotate([x, y], neg(rotation)), z]) };
    },
}) {}
