import { defineBlock } from "../../graph/define/defineBlock.js";
import { combineNormals, COMBINING, unity } from "./combineMethods.js";

export class UnityBlendBlock extends defineBlock({
    ...COMBINING,
    name: "UnityBlendBlock",
    summary: "Combines two normal maps by Unity's basis method of 2012.",
    maths: (inputs, { normalize }) => combineNormals(unity, inputs, normalize),
}) {}
