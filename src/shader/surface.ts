import {
    add,
    basisAround,
    cross,
    ddx,
    ddy,
    div,
    dot,
    type Float,
    max,
    mul,
    normalizeOr,
    sub,
    type Vec,
} from "./maths.js";

/**
 * Gradients along a surface, from screen derivatives (Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU",
 * 2010). They lie in the plane of the given normal, not the triangle's, or shading would be faceted.
 */
export function screenGradients(position: Vec, normal: Vec): (value: Float) => Vec {
    const [acrossX, acrossY] = [cross(ddy(position), normal), cross(normal, ddx(position))];
    const perArea = div(1, dot(ddx(position), acrossX));
    return (value) => mul(add(mul(acrossX, ddx(value)), mul(acrossY, ddy(value))), perArea);
}

/**
 * The `basisAround` a unit normal, taken along by the least turn that a morph gives it. It has no jump as the morph
 * goes on.
 */
export function carriedBasis(from: Vec, to: Vec): [s: Vec, t: Vec] {
    const [before] = basisAround(from);
    const s = normalizeOr(
        sub(before, mul(add(from, to), div(dot(before, to), max(add(1, dot(from, to)), 1e-6)))),
        before,
    );
    return [s, cross(to, s)];
}
