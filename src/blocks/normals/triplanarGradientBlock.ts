import { defineBlock } from "../../graph/define/defineBlock.js";
import { image } from "../../graph/define/objectPorts.js";
import { float } from "../../graph/define/ports.js";
import { originOf } from "../../graph/emit/worldOrigin.js";
import { mul, normalize } from "../../shader/maths.js";
import { GRADIENT, STRENGTH } from "./gradientPorts.js";
import { decodeNormal, formatSettings } from "./normalMaps.js";
import { coordinatesOn, projectedGradient, triplanar } from "./projection.js";
import { SURFACE_INPUTS } from "./tangentFrame.js";

export class TriplanarGradientBlock extends defineBlock({
    name: "TriplanarGradientBlock",
    summary: "The surface gradient of a normal map projected along the three world axes.",
    inputs: {
        source: image("The normal map."),
        tiling: float("Repeats in each world unit.", 1),
        strength: STRENGTH,
        sharpness: float("Higher values narrow the band where two projections mix.", 4),
        ...SURFACE_INPUTS,
    },
    outputs: GRADIENT,
    settings: formatSettings(),
    runs: "fragment",
    maths({ source, tiling, strength, sharpness, worldPosition, worldNormal }, block, stage) {
        const normal = normalize(worldNormal);
        const planes = triplanar(normal, sharpness);
        const origin = originOf(block.worldPosition, stage);
        const texels = planes.map((plane) =>
            source.sample(coordinatesOn(plane, worldPosition, tiling, source, origin)),
        );
        const normals = texels.map((texel) => decodeNormal(texel, block));
        return { gradient: mul(projectedGradient(planes, normals, normal), strength) };
    },
}) {}
