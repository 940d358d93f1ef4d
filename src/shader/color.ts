import { add, ifLess, max, mul, pow, sub, type Vec } from "./maths.js";

/** The exact curve is that of IEC 61966-2-1. Babylon's usual one is a power of 2.2. */
export function toLinear(color: Vec, isExact: boolean): Vec {
    return isExact
        ? ifLess(0.04045, color, pow(mul(add(color, 0.055), 1 / 1.055), 2.4), mul(color, 1 / 12.92))
        : pow(color, 2.2);
}

/** A power of zero is not defined on every GPU, so it is held just above. */
export function toGamma(color: Vec, isExact: boolean): Vec {
    if (!isExact) return pow(max(color, 1e-12), 1 / 2.2);
    return ifLess(0.0031308, color, sub(mul(pow(max(color, 1e-6), 1 / 2.4), 1.055), 0.055), mul(color, 12.92));
}
