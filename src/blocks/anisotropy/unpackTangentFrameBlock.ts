import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction, tangent } from "../../graph/define/fittingOutput.js";
import { color4, float } from "../../graph/define/ports.js";
import { cross, min, mul, round, saturate, sum } from "../../shader/maths.js";
import { ENCODING, ENCODINGS, TEXEL_MAXIMA } from "./frameEncodings.js";

export class UnpackTangentFrameBlock extends defineBlock({
    name: "UnpackTangentFrameBlock",
    summary: "Reads back a frame that PackTangentFrameBlock wrote.",
    inputs: { input: color4("The texel, read with no filtering.") },
    outputs: {
        normal: direction("The unit normal."),
        tangent: tangent("The unit tangent, with its handedness in w. Quaternion always gives 1."),
        bitangent: direction("w · normal × tangent."),
        coverage: float("0 where the target still holds its clear colour of zero, and else 1."),
    },
    settings: ENCODING,
    maths({ input }, { encoding }) {
        const texel = round(mul(saturate(input), TEXEL_MAXIMA));
        const { normal, tangent, handedness } = ENCODINGS[encoding].unpack(texel);
        return {
            normal,
            tangent: [...tangent, handedness],
            bitangent: mul(cross(normal, tangent), handedness),
            coverage: min(sum(texel), 1),
        };
    },
}) {}
