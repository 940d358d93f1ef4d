import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { vec2 } from "../../graph/define/ports.js";
import { add, mul } from "../../shader/maths.js";
import { packingInShader } from "./packingInShader.js";
import { uvPackingOf } from "./uvPacking.js";

export class ModelUVBlock extends defineBlock({
    name: "ModelUVBlock",
    summary:
        "A mesh's uvs as they were modelled, where gltfpack has shrunk them. On any other mesh it changes nothing.",
    inputs: { uv: fromMesh("uv", vec2("Any of the mesh's uv sets, as it is stored.")) },
    outputs: { output: vec2("The uvs as they were modelled.") },
    maths({ uv }, _block, stage) {
        const { scale, offset } = packingInShader(stage, "UV", 2, uvPackingOf);
        return { output: add(mul(uv, scale), offset) };
    },
}) {}
