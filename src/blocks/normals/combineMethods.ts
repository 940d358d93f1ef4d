/** The methods are surveyed in Barré-Brisebois and Hill, "Blending in Detail" (2012). */
import { color3, float } from "../../graph/define/ports.js";
import { flag } from "../../graph/define/settings.js";
import {
    add,
    combine,
    div,
    dot,
    type Float,
    inverseSqrt,
    max,
    mul,
    neg,
    sub,
    TINY,
    type Vec,
} from "../../shader/maths.js";
import { FLAT_TEXEL, packNormal, unpackNormal, withStrength } from "./normalMaps.js";

/** Takes two unpacked normals. With `anyLength` the result will be normalised. */
export type CombineMethod = (base: Vec, detail: Vec, anyLength: boolean) => Vec;

/** A base that points straight down has no least rotation from straight up. */
const LEAST_RNM_DIVISOR = 1e-6;

/** Turns the detail by the rotation that takes flat to the base. A result that will be normalised needs no division. */
export function reoriented(base: Vec, detail: Vec, anyLength: boolean): Vec {
    const t = add(base, [0, 0, 1]);
    const u = mul(detail, [-1, -1, 1]);
    return anyLength
        ? sub(mul(t, dot(t, u)), mul(u, t[2]))
        : sub(mul(t, div(dot(t, u), max(t[2], LEAST_RNM_DIVISOR))), u);
}

export const udn: CombineMethod = ([ax, ay, az], [bx, by]) => [add(ax, bx), add(ay, by), az];

/** Multiplies the z of the two maps as they are packed. */
export const whiteout: CombineMethod = ([ax, ay, az], [bx, by, bz]) => [
    add(ax, bx),
    add(ay, by),
    sub(mul(add(az, 1), add(bz, 1), 0.5), 1),
];

export const whiteoutUnpacked: CombineMethod = ([ax, ay, az], [bx, by, bz]) => [add(ax, bx), add(ay, by), mul(az, bz)];

// prettier-ignore
export const unity: CombineMethod = ([x, y, z], detail) => combine([[z, y, neg(x)], [x, z, neg(y)], [x, y, z]], detail);

export const partialDerivative: CombineMethod = ([ax, ay, az], [bx, by, bz]) => [
    ...add(mul([ax, ay], bz), mul([bx, by], az)),
    mul(az, bz),
];

export const linear: CombineMethod = (base, detail) => add(base, detail);

/** The ports and the setting that all the combining blocks have. */
export const COMBINING = {
    inputs: {
        base: color3("The base normal map, packed.", FLAT_TEXEL),
        detail: color3("The detail normal map, packed.", FLAT_TEXEL),
        strength: float("Scales the detail's slope.", 1),
    },
    outputs: { output: color3("The combined normal map, packed.") },
    settings: { normalize: flag("Gives the result unit length.", true) },
};

export function combineNormals(
    method: CombineMethod,
    inputs: { base: Vec; detail: Vec; strength: Float },
    normalize: boolean,
): { output: Vec } {
    const combined = method(
        unpackNormal(inputs.base),
        withStrength(unpackNormal(inputs.detail), inputs.strength),
        normalize,
    );
    if (!normalize) return { output: packNormal(combined) };
    // Adding TINY keeps a result with no length finite, and is lost in rounding for any other.
    return { output: add(mul(combined, mul(inverseSqrt(add(dot(combined, combined), TINY)), 0.5)), 0.5) };
}
