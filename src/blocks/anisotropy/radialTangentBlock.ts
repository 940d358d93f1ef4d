import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { matrix, vec3 } from "../../graph/define/ports.js";
import { flag } from "../../graph/define/settings.js";
import { combine, cross, normalize, normalizeOr, sub, xyz } from "../../shader/maths.js";
import { axesOf, transform } from "../../shader/matrix.js";
import { FRAME_INPUTS, FRAME_SETTINGS, intoFrame, tangentFrame } from "../normals/tangentFrame.js";
import { orthonormal } from "./orthonormal.js";
import { TANGENT_OUTPUTS } from "./tangentPorts.js";

export class RadialTangentBlock extends defineBlock({
    name: "RadialTangentBlock",
    summary: "Tangents that run in circles about an axis, as on spun metal. It needs no uvs.",
    inputs: {
        axis: vec3("The axis, in the mesh's local space.", [0, 1, 0]),
        center: vec3("A point on the axis, in the mesh's local space.", [0, 0, 0]),
        world: fromMesh("world", matrix("The mesh's matrix.")),
        ...FRAME_INPUTS,
    },
    outputs: TANGENT_OUTPUTS,
    settings: {
        across: flag("Runs across the circles instead. A surface is roughest across its grooves."),
        ...FRAME_SETTINGS,
    },
    runs: "fragment",
    maths(inputs, block, stage) {
        const frame = tangentFrame(inputs, block, stage);
        const fromCenter = sub(inputs.worldPosition, xyz(transform(inputs.world, [...inputs.center, 1])));
        const [around, across] = orthonormal(
            frame[2],
            normalize(cross(combine(axesOf(inputs.world), inputs.axis), fromCenter)),
        );
        const tangent = block.across ? across : around;
        const unitFrame = [normalize(frame[0]), normalize(frame[1]), frame[2]] as const;
        return { tangent: [...tangent, 1], direction: normalizeOr(intoFrame(unitFrame, tangent).slice(0, 2), [1, 0]) };
    },
}) {}
