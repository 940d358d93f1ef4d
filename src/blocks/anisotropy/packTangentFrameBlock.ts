import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { color4, vec3, vec4 } from "../../graph/define/ports.js";
import { div } from "../../shader/maths.js";
import { ENCODING, ENCODINGS, TEXEL_MAXIMA } from "./frameEncodings.js";
import { orthonormal } from "./orthonormal.js";

export class PackTangentFrameBlock extends defineBlock({
    name: "PackTangentFrameBlock",
    summary: "Packs a normal and a tangent into 32 bits, for a deferred pass.",
    inputs: {
        normal: fromMesh("worldNormal", vec3("The normal.")),
        tangent: fromMesh("worldTangent", vec4("The tangent, with its handedness in w.")),
    },
    outputs: {
        output: color4("Four values in 0..1 for a 10:10:10:2 target, never all zero. Write them with no blending."),
    },
    settings: ENCODING,
    maths: ({ normal, tangent }, { encoding }) => ({
        output: div(ENCODINGS[encoding].pack(orthonormal(normal, tangent), tangent[3]), TEXEL_MAXIMA),
    }),
}) {}
