import { defineBlock } from "../../graph/define/defineBlock.js";
import { combineNormals, COMBINING, whiteout } from "./combineMethods.js";

export class WhiteoutBlendBlock extends defineBlock({
    ...COMBINING,
    name: "WhiteoutBlendBlock",
    summary: "Combines two normal maps as Substance Designer's whiteout does.",
    maths: (inputs, { normalize }) => combineNormals(whiteout, inputs, normalize),
}) {}
