import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3, matrix } from "../../graph/define/ports.js";
import { div, dot, max, mul, normalize, reject } from "../../shader/maths.js";
import { axesOf, transformNormal } from "../../shader/matrix.js";
import { GRADIENT, STRENGTH } from "./gradientPorts.js";
import { LEAST_Z, unpackNormal } from "./normalMaps.js";
import { SURFACE_INPUTS } from "./tangentFrame.js";

export class ObjectNormalGradientBlock extends defineBlock({
    name: "ObjectNormalGradientBlock",
    summary: "The surface gradient of an object-space normal map.",
    inputs: {
        normalMap: color3("The map, packed, in the mesh's local space."),
        strength: STRENGTH,
        worldNormal: SURFACE_INPUTS.worldNormal,
        world: fromMesh("world", matrix("The mesh's matrix.")),
    },
    outputs: GRADIENT,
    maths({ normalMap, strength, worldNormal, world }) {
        const normal = normalize(worldNormal);
        const mapped = normalize(transformNormal(axesOf(world), unpackNormal(normalMap)));
        return { gradient: mul(reject(mapped, normal), div(mul(strength, -1), max(dot(mapped, normal), LEAST_Z))) };
    },
}) {}
