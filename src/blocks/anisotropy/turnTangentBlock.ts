import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3, float } from "../../graph/define/ports.js";
import { combine, normalize, normalizeOr, rotate, signOf } from "../../shader/maths.js";
import { volume } from "../../shader/matrix.js";
import { unpackNormal } from "../normals/normalMaps.js";
import { FRAME_INPUTS, FRAME_SETTINGS, tangentFrame } from "../normals/tangentFrame.js";
import { TANGENT_OUTPUTS } from "./tangentPorts.js";

export class TurnTangentBlock extends defineBlock({
    name: "TurnTangentBlock",
    summary: "Turns the mesh's tangent by an angle, by a glTF anisotropy texture, or by both.",
    inputs: {
        angle: float("From the tangent towards the bitangent, in radians.", 0),
        directionMap: color3("A direction packed in red and green, and a strength in blue.", [1, 0.5, 1]),
        ...FRAME_INPUTS,
    },
    outputs: { ...TANGENT_OUTPUTS, strength: float("The map's strength.") },
    settings: FRAME_SETTINGS,
    runs: "fragment",
    maths(inputs, block, stage) {
        const frame = tangentFrame(inputs, block, stage);
        const direction = rotate(normalizeOr(unpackNormal(inputs.directionMap).slice(0, 2), [1, 0]), inputs.angle);
        const tangent = normalize(combine(frame.slice(0, 2).map(normalize), direction));
        return { tangent: [...tangent, signOf(volume(frame))], direction, strength: inputs.directionMap[2] };
    },
}) {}
