import { fromMesh } from "../../graph/define/autoConnect.js";
import { widthOf } from "../../babylon/types.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { fitting } from "../../graph/define/fittingOutput.js";
import { color3, float, orFloat, vec3 } from "../../graph/define/ports.js";
import {
    add,
    div,
    dot,
    type Float,
    ifLess,
    length,
    max,
    mix,
    mul,
    normalize,
    saturate,
    square,
    sub,
    type Vec,
} from "../../shader/maths.js";
import { orthonormal } from "./orthonormal.js";

/** At roughness 0 the lobe would be infinitely high. */
const LEAST_ALPHA = 1e-4;

/** Burley, "Physically-Based Shading at Disney" (2012), appendix B. `h` is in the tangent frame. */
function distributionOf(h: Vec, alphas: Vec): Float {
    const stretched = div(h, [...alphas, 1]);
    return ifLess(0, h[2], div(1, mul(Math.PI, alphas[0], alphas[1], square(dot(stretched, stretched)))), 0);
}

/** Heitz's height-correlated masking and shadowing (2014), over 4 N·L N·V. */
function visibilityOf(l: Vec, v: Vec, alphas: Vec): Float {
    const term = (from: Vec, other: Vec): Float =>
        mul(max(other[2], 0), length([...mul(from.slice(0, 2), alphas), max(from[2], 0)]));
    return div(0.5, max(add(term(v, l), term(l, v)), 1e-9));
}

function schlick(f0: Vec, cosine: Float): Vec {
    const grazing = saturate(sub(1, cosine));
    return mix(f0, 1, mul(square(square(grazing)), grazing));
}

export class AnisotropicGGXBlock extends defineBlock({
    name: "AnisotropicGGXBlock",
    summary: "The highlight of one light on a surface that is rougher one way than the other.",
    inputs: {
        normal: fromMesh("worldNormal", vec3("The normal.")),
        tangent: fromMesh("worldTangent", vec3("The direction of roughnessX.")),
        lightDirection: vec3("From the surface to the light."),
        viewDirection: fromMesh("viewDirection", vec3("From the surface to the camera.")),
        roughnessX: float("Along the tangent."),
        roughnessY: float("Along the bitangent."),
        f0: orFloat(color3("Reflectance head-on: a number, or a colour for a metal.", [0.04])),
    },
    outputs: {
        distribution: float("D."),
        visibility: float("V."),
        specular: fitting({ ...vec3("D·V·F, without N·L: a number or a colour, as f0 is."), width: 1 }, 1, "f0"),
    },
    maths({ normal, tangent, lightDirection, viewDirection, roughnessX, roughnessY, f0 }, block) {
        if (block.specular.hasEndpoints && widthOf(block.specular.type) === 1 && f0[0] !== f0[1]) {
            throw new Error('"f0" is a colour, but "specular" was wired as a number. Wire "specular" again.');
        }
        const frame = orthonormal(normal, tangent);
        const [l, v] = [lightDirection, viewDirection].map((direction) =>
            frame.map((axis) => dot(axis, normalize(direction))),
        );
        const h = normalize(add(l, v));
        const alphas = max(square([roughnessX, roughnessY]), LEAST_ALPHA);
        const [distribution, visibility] = [distributionOf(h, alphas), visibilityOf(l, v, alphas)];
        return { distribution, visibility, specular: mul(schlick(f0, dot(v, h)), mul(distribution, visibility)) };
    },
}) {}
