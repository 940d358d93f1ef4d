import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { float, vec3 } from "../../graph/define/ports.js";
import { add, div, mul, sub } from "../../shader/maths.js";
import { packingInShader } from "./packingInShader.js";
import { positionPackingOf } from "./positionPacking.js";

export class ModelPositionBlock extends defineBlock({
    name: "ModelPositionBlock",
    summary:
        "Converts between a mesh's stored positions and the units that it was modelled in, where gltfpack has made them integers.",
    inputs: { position: fromMesh("position", vec3("A point in the mesh's local space.")) },
    outputs: {
        modelled: vec3("Where that stored point was modelled."),
        stored: vec3("The reverse: where that modelled point is stored."),
        unit: float("How many stored units make one modelled unit. Multiply an offset by it."),
    },
    maths({ position }, _block, stage) {
        const { scale, offset } = packingInShader(stage, "POSITION", 3, positionPackingOf);
        const unit = div(1, scale[0]);
        return { modelled: add(mul(position, scale[0]), offset), stored: mul(sub(position, offset), unit), unit };
    },
}) {}
