import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3 } from "../../graph/define/ports.js";
import { combine, mul, reject } from "../../shader/maths.js";
import { GRADIENT, STRENGTH } from "./gradientPorts.js";
import { FLAT_TEXEL, slopeOf, unpackNormal } from "./normalMaps.js";
import { FRAME_INPUTS, FRAME_SETTINGS, tangentFrame } from "./tangentFrame.js";

export class NormalMapGradientBlock extends defineBlock({
    name: "NormalMapGradientBlock",
    summary: "The surface gradient of a tangent-space normal map, on any uv set.",
    inputs: {
        normalMap: color3("The normal map, packed and green-up.", FLAT_TEXEL),
        strength: STRENGTH,
        ...FRAME_INPUTS,
    },
    outputs: GRADIENT,
    settings: FRAME_SETTINGS,
    runs: "fragment",
    maths(inputs, block, stage) {
        const [tangent, bitangent, normal] = tangentFrame(inputs, block, stage);
        return {
            gradient: reject(
                combine([tangent, bitangent], mul(slopeOf(unpackNormal(inputs.normalMap)), inputs.strength)),
                normal,
            ),
        };
    },
}) {}
