import { defineBlock } from "../../graph/define/defineBlock.js";
import { choice } from "../../graph/define/settings.js";
import {
    combineNormals,
    COMBINING,
    linear,
    partialDerivative,
    reoriented,
    udn,
    unity,
    whiteout,
    whiteoutUnpacked,
} from "./combineMethods.js";

export enum NormalCombineMethod {
    UDN,
    Whiteout,
    RNM,
    Unity,
    WhiteoutUnpacked,
    PartialDerivative,
    Linear,
}

/** In the order of `NormalCombineMethod`. */
const METHODS = [udn, whiteout, reoriented, unity, whiteoutUnpacked, partialDerivative, linear];

export class NormalCombineBlock extends defineBlock({
    ...COMBINING,
    name: "NormalCombineBlock",
    summary: "Lays a detail normal map over a base normal map, by any of seven methods.",
    settings: {
        method: choice(
            "How the two are combined. RNM keeps both true.",
            "NormalCombineMethod",
            NormalCombineMethod,
            NormalCombineMethod.RNM,
        ),
        ...COMBINING.settings,
    },
    maths: (inputs, { method, normalize }) => combineNormals(METHODS[method], inputs, normalize),
}) {}
