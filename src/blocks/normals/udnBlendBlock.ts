import { defineBlock } from "../../graph/define/defineBlock.js";
import { combineNormals, COMBINING, udn } from "./combineMethods.js";

export class UDNBlendBlock extends defineBlock({
    ...COMBINING,
    name: "UDNBlendBlock",
    summary: "Adds a detail normal map's slope to a base's. The cheapest method, and the flattest.",
    maths: (inputs, { normalize }) => combineNormals(udn, inputs, normalize),
}) {}
