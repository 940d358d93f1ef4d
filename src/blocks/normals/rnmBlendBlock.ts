import { defineBlock } from "../../graph/define/defineBlock.js";
import { combineNormals, COMBINING, reoriented } from "./combineMethods.js";

export class RNMBlendBlock extends defineBlock({
    ...COMBINING,
    name: "RNMBlendBlock",
    summary: "Turns a detail normal map to follow a base normal map: reoriented normal mapping.",
    maths: (inputs, { normalize }) => combineNormals(reoriented, inputs, normalize),
}) {}
