/** Tangent-space normals as textures hold them. */
import { flag } from "../../graph/define/settings.js";
import { add, div, dot, type Float, inverseSqrt, max, mul, sqrt, sub, TINY, type Vec } from "../../shader/maths.js";

export const FLAT_TEXEL: Vec = [0.5, 0.5, 1];

export const unpackNormal = (texel: Vec): Vec => sub(mul(texel.slice(0, 3), 2), 1);
export const packNormal = (normal: Vec): Vec => add(mul(normal, 0.5), 0.5);

/** How a map differs from a green-up one with three channels. */
export interface NormalMapFormat {
    /** For a green-down (DirectX) map. */
    flipGreen?: boolean;
    /** For a two-channel map: works blue out from red and green. */
    deriveZ?: boolean;
}

export const formatSettings = (): Record<keyof NormalMapFormat, ReturnType<typeof flag>> => ({
    flipGreen: flag("For a green-down (DirectX) normal map."),
    deriveZ: flag("For a two-channel normal map: works blue out from red and green."),
});

/** An xy that is too long for a unit vector is shortened. */
function withDerivedZ(xy: Vec): Vec {
    return [...mul(xy, inverseSqrt(max(dot(xy, xy), 1))), sqrt(max(sub(1, dot(xy, xy)), 0))];
}

/** The green-up normal that a texel holds, times `length`. At 0.5 it costs least. */
export function decodeNormal(texel: Vec, { flipGreen, deriveZ }: NormalMapFormat, length: number = 1): Vec {
    const flip = [1, flipGreen ? -1 : 1, 1];
    if (deriveZ) return mul(withDerivedZ(unpackNormal(texel).slice(0, 2)), mul(flip, length));
    return mul(sub(mul(texel.slice(0, 3), 2 * length), length), flip);
}

/** Scales the slope as glTF does, and keeps the length, so that a strength of 1 changes nothing. */
export function withStrength(normal: Vec, strength: Float): Vec {
    if (strength === 1) return normal;
    const scaled = mul(normal, [strength, strength, 1]);
    return mul(scaled, mul(sqrt(dot(normal, normal)), inverseSqrt(max(dot(scaled, scaled), TINY))));
}

/** Steeper than this, 89.5°, a normal is held there, so that a slope stays finite. */
export const LEAST_Z = 0.0078125; // 1 / 128

/** How fast the height rises along x and y. */
export function slopeOf([x, y, z]: Vec): Vec {
    return mul([x, y], div(-1, max(z, LEAST_Z)));
}
