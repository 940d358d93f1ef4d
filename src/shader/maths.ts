/**
 * The vocabulary that blocks are written in: the primitives over scalars and vectors alike, and what is made of them.
 */
import { annotated, type Float, isNode, type Vec, type Vec2, type Vec3, type Vec4 } from "./node.js";
import * as scalar from "./primitives.js";

export type { Float, Vec, Vec2, Vec3, Vec4 };
export { TINY } from "./primitives.js";
export type Value = Float | Vec;

/** The widths that the types of some arguments state. A scalar, or a vector of one, goes with any. */
type Widths<T extends readonly Value[]> = {
    [K in keyof T]: T[K] extends Vec ? (number extends T[K]["length"] ? never : Exclude<T[K]["length"], 1>) : never;
}[number];
type IsSeveral<Width, All = Width> = Width extends unknown ? ([All] extends [Width] ? never : true) : never;
/** No arguments fit this if they state different widths. */
type OfOneWidth<T extends readonly Value[]> = T &
    ([IsSeveral<Widths<T>>] extends [never] ? unknown : { error: "These vectors differ in width." });
type OfWidth<Width> = [Width] extends [never]
    ? Vec
    : Width extends 2
      ? Vec2
      : Width extends 3
        ? Vec3
        : Width extends 4
          ? Vec4
          : Vec;
/** A vector if any argument is one. */
type Widest<T extends readonly Value[]> = [Extract<T[number], Vec>] extends [never]
    ? [T[number]] extends [number]
        ? number
        : Float
    : OfWidth<Widths<T>>;
type PerComponent = <const T extends readonly Value[]>(...args: OfOneWidth<T>) => Widest<T>;

export const isVec = (value: Value): value is Vec => Array.isArray(value);

/** Applies a scalar formula to each component; a scalar, or a vector of one, goes with every component. */
/* @__NO_SIDE_EFFECTS__ */
export function perComponent(formula: (...args: Float[]) => Float): PerComponent {
    return ((...args: Value[]): Value => {
        let width = -1;
        for (const arg of args) if (isVec(arg)) width = Math.max(width, arg.length);
        if (width < 0) return formula(...(args as Float[]));
        for (const arg of args)
            if (isVec(arg) && arg.length !== width && arg.length !== 1)
                throw new TypeError(`vectors of ${arg.length} and ${width} do not mix.`);
        const results: Float[] = [];
        for (let i = 0; i < width; i++)
            results.push(formula(...args.map((arg) => (isVec(arg) ? (arg[i] ?? arg[0]) : arg))));
        return results;
    }) as unknown as PerComponent;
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
/** 0 below the edge, and else 1. */
export const step = perComponent((edge, x) => ifLess(x, edge, 0, 1));
/** Rises from 0 at `low` to 1 at `high`, level at both ends. */
export const smoothstep = perComponent((low, high, x) => {
    const t = saturate(div(sub(x, low), sub(high, low)));
    return mul(t, t, sub(3, mul(2, t)));
});
/** 1 or -1, never 0. */
export const signOf = perComponent((x) => ifLess(x, 0, -1, 1));

export const sum = (terms: Vec): Float => add(0, ...terms);
export const dot = <const T extends readonly [Vec, Vec]>(...vectors: OfOneWidth<T>): Float =>
    sum(mul(vectors[0] as Vec, vectors[1] as Vec));
export const length = (v: Vec): Float => sqrt(dot(v, v));
export const xyz = (v: Vec): Vec3 => v.slice(0, 3) as Vec as Vec3;

export function cross([ax, ay, az]: Vec, [bx, by, bz]: Vec): Vec3 {
    return sub(mul([ay, az, ax], [bz, bx, by]), mul([az, ax, ay], [by, bz, bx]));
}

/** States bounds that interval arithmetic would not find. */
export function within(value: Float, low: number, high: number): Float {
    if (!isNode(value)) return value;
    return annotated(value, { range: () => [low, high], derivatives: { inputs: [value], partials: () => [1] } });
}

/** A vector with no length stays zero. */
export function normalize<const V extends Vec>(vector: V): OfWidth<Widths<[V]>> {
    const v: Vec = vector;
    return mul(v, inverseSqrt(max(dot(v, v), scalar.TINY))) as OfWidth<Widths<[V]>>;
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
export function rotate([x, y]: Vec, angle: Float): Vec2 {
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
