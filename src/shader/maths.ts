/** The vocabulary that blocks are written in: the primitives over scalars and vectors alike, and what is made of them. */
import { annotated, type Float, isNode, type Vec } from "./node.js";
import * as scalar from "./primitives.js";

export type { Float, Vec };
export { TINY } from "./primitives.js";
export type Value = Float | Vec;

/** A vector if any argument is one. */
type Widest<T extends Value[]> = [Extract<T[number], Vec>] extends [never] ? Float : Vec;
type PerComponent = <T extends Value[]>(...args: T) => Widest<T>;

export const isVec = (value: Value): value is Vec => Array.isArray(value);

/** Applies a scalar formula to each component; a scalar, or a vector of one, goes with every component. */
/* @__NO_SIDE_EFFECTS__ */
export function perComponent(formula: (...args: Float[]) => Float): PerComponent {
    return ((...args: Value[]): Value => {
        let width = -1;
        for (const arg of args) if (isVec(arg)) width = Math.max(width, arg.length);
        if (width < 0) return formula(...(args as Float[]));
        const results: Float[] = [];
        for (let i = 0; i < width; i++) results.push(formula(...args.map((arg) => (isVec(arg) ? (arg[i] ?? arg[0]) : arg))));
        return results;
    }) as PerComponent;
}

export const add = perComponent((...terms) => terms.reduce((a, b) => scalar.add(a, b)));
export const mul = perComponent((...factors) => factors.reduce((a, b) => scalar.mul(a, b)));
export const min = perComponent((...values) => values.reduce((a, b) => scalar.min(a, b)));
export const max = perComponent((...values) => values.reduce((a, b) => scalar.max(a, b)));
export const sub = perComponent(scalar.sub);
export const div = perComponent(scalar.div);
export const neg = perComponent(scalar.neg);
export const abs = perComponent(scalar.abs);
export const sign = perComponent(scalar.sign);
export const floor = perComponent(scalar.floor);
export const fract = perComponent(scalar.fract);
export const sqrt = perComponent(scalar.sqrt);
export const inverseSqrt = perComponent(scalar.inverseSqrt);
export const sin = perComponent(scalar.sin);
export const cos = perComponent(scalar.cos);
export const asin = perComponent(scalar.asin);
export const atan2 = perComponent(scalar.atan2);
export const exp = perComponent(scalar.exp);
export const log = perComponent(scalar.log);
export const pow = perComponent(scalar.pow);
export const ddx = perComponent(scalar.ddx);
export const ddy = perComponent(scalar.ddy);
/** `ifLess(a, b, yes, no)`: a < b ? yes : no. */
export const ifLess = perComponent(scalar.ifLess);
/** `select(flag, yes, no)`, for a flag that is 0 or 1. */
export const select = perComponent((flag, yes, no) => ifLess(0.5, flag, yes, no));
export const square = perComponent((x) => mul(x, x));
export const round = perComponent((x) => floor(add(x, 0.5)));
export const mod = perComponent((x, y) => sub(x, mul(y, floor(div(x, y)))));
export const clamp = perComponent((x, low, high) => min(max(x, low), high));
export const saturate = perComponent((x) => clamp(x, 0, 1));
export const mix = perComponent((a, b, t) => (t === 1 ? b : add(a, mul(sub(b, a), t))));
/** 1 or -1, never 0. */
export const signOf = perComponent((x) => ifLess(x, 0, -1, 1));

export const sum = (terms: Vec): Float => add(0, ...terms);
export const dot = (a: Vec, b: Vec): Float => sum(mul(a, b));
export const length = (v: Vec): Float => sqrt(dot(v, v));
export const xyz = (v: Vec): Vec => v.slice(0, 3);

export function cross([ax, ay, az]: Vec, [bx, by, bz]: Vec): Vec {
    return sub(mul([ay, az, ax], [bz, bx, by]), mul([az, ax, ay], [by, bz, bx]));
}

/** States bounds that interval arithmetic would not find. */
export function within(value: Float, low: number, high: number): Float {
    if (!isNode(value)) return value;
    return annotated(value, { range: () => [low, high], slopes: { inputs: [value], partials: () => [1] } });
}

/** A vector with no length stays zero. */
export function normalize(v: Vec): Vec {
    return mul(v, inverseSqrt(max(dot(v, v), scalar.TINY)));
}

/** The fallback also replaces NaN, which fails the comparison. */
export function normalizeOr(v: Vec, fallback: Vec, leastSquaredLength: Float = 1e-12): Vec {
    return ifLess(leastSquaredLength, dot(v, v), mul(v, inverseSqrt(dot(v, v))), fallback);
}

/** The part of `v` that is perpendicular to a unit vector. */
export function reject(v: Vec, unit: Vec): Vec {
    return sub(v, mul(unit, dot(v, unit)));
}

/** Turns counter-clockwise, by an angle in radians. */
export function rotate([x, y]: Vec, angle: Float): Vec {
    return add(mul([x, y], cos(angle)), mul([neg(y), x], sin(angle)));
}

/** The sum of the axes, each times its coordinate: a matrix, by columns, times a vector. */
export function combine(axes: readonly Vec[], coordinates: Vec): Vec {
    return axes.map((axis, i) => mul(axis, coordinates[i])).reduce((a, b) => add(a, b));
}

/** Unit vectors s and t with s × t = n (Duff et al., "Building an Orthonormal Basis, Revisited", 2017). */
export function basisAround([x, y, z]: Vec): [s: Vec, t: Vec] {
    const side = signOf(z);
    const a = div(-1, add(side, z));
    const b = mul(x, y, a);
    return [
        [add(1, mul(side, x, x, a)), mul(side, b), neg(mul(side, x))],
        [b, add(side, mul(y, y, a)), neg(y)],
    ];
}
