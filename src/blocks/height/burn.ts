import { div, type Float, max, min, mul, sub, TINY } from "../../shader/maths.js";

/**
 * Between fully painted vertices, perspective leaves the paint a few roundings short of 1, and the highest points would
 * show through.
 */
const ROUNDING = 1 + 2 ** -20;

const burnAway = (gap: Float, blend: Float): Float => max(sub(1, mul(gap, div(1, max(blend, TINY)))), 0);

/** Colour burn, with the edge cases of the W3C's compositing specification. */
export const burn = (base: Float, blend: Float): Float => burnAway(max(sub(1, base), 0), blend);

/** How far short of full a paint is. */
export const gapOf = (paint: Float): Float => max(sub(1, mul(paint, ROUNDING)), 0);

/** How much of a layer shows, from its paint and the height under it, each already through its curve. */
export function burnMask(paint: Float, height: Float, sharpness: Float): Float {
    const burnt = burnAway(gapOf(paint), height);
    return sharpness === 1 ? burnt : min(1, mul(sharpness, burnt));
}
