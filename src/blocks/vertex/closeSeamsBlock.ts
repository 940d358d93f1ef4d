import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction } from "../../graph/define/fittingOutput.js";
import { fromVertex } from "../../graph/emit/meshValues.js";
import { vec2, vec3 } from "../../graph/define/ports.js";
import { fittedSlopes } from "../../scene/fittedSlopes.js";
import { SEAMS } from "../../scene/slopeTexture.js";
import { add } from "../../shader/maths.js";

export class CloseSeamsBlock extends defineBlock({
    name: "CloseSeamsBlock",
    summary:
        "A normal and uvs that all the copies of a vertex agree on. Displace with them, and hard edges and uv seams stay closed.",
    inputs: {
        normal: fromMesh("normal", vec3("The mesh's normal.")),
        uv: fromMesh("uv", vec2("The mesh's first uvs.")),
    },
    outputs: {
        sharedNormal: direction("The direction to displace in. It is longer than 1 on a hard edge."),
        sharedUV: vec2("Where to read the height."),
    },
    runs: "vertex",
    maths({ normal, uv }, _block, stage) {
        const corrections = fromVertex(stage, fittedSlopes(stage.vertex)(SEAMS, 5));
        return { sharedNormal: add(normal, corrections.slice(0, 3)), sharedUV: add(uv, corrections.slice(3)) };
    },
}) {}
