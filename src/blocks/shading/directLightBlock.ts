import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3, orFloat, vec3 } from "../../graph/define/ports.js";
import { toGamma } from "../../shader/color.js";
import { add, dot, max, mul, normalize } from "../../shader/maths.js";

export class DirectLightBlock extends defineBlock({
    name: "DirectLightBlock",
    summary: "Finishes a highlight such as AnisotropicGGXBlock's: adds a diffuse term, and applies the light and N·L.",
    inputs: {
        normal: fromMesh("worldNormal", vec3("The normal.")),
        lightDirection: vec3("From the surface to the light."),
        lightColor: orFloat(color3("Linear.", [1])),
        specular: orFloat(color3("The highlight, without N·L.", [0])),
        albedo: color3("The diffuse colour, linear.", [0, 0, 0]),
        ambient: color3("Added everywhere, linear.", [0, 0, 0]),
    },
    outputs: { output: color3("The colour, in gamma space.") },
    maths({ normal, lightDirection, lightColor, specular, albedo, ambient }) {
        const arriving = mul(lightColor, max(dot(normalize(normal), normalize(lightDirection)), 0));
        return { output: toGamma(add(mul(add(specular, mul(albedo, 1 / Math.PI)), arriving), ambient), false) };
    },
}) {}
