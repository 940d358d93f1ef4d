import { type Float, isNode, type NodeTraits, type Range, shared, type Vec } from "./node.js";
import type { Language } from "./printer.js";

/** Everything that the layer knows about one scalar operation. */
export interface Primitive {
    readonly name: string;
    readonly evaluate: (a: number, b: number, c: number, d: number) => number;
    /** Shader text, where it is not `name(arguments)` in both languages. */
    readonly text?: (args: string[], language: Language) => string;
    /**
     * The derivative by each argument. They stay finite wherever the result is. Omitted where the result is stepped.
     */
    readonly partials?: (result: Float, ...args: Float[]) => Vec;
    /** Bounds on the result, where its extremes are not at the arguments' extremes. */
    readonly range?: (...args: Range[]) => Range | undefined;
    /** Cheap enough to print again instead of keeping in a variable. */
    readonly cheap?: boolean;
    /** What all its nodes share. */
    traits?: NodeTraits;
}

/** Keeps a division or a root finite, and its square stays within float32. */
export const TINY = 1e-18;
export const ANY: Range = [-Infinity, Infinity];

function apply(primitive: Primitive, ...args: Float[]): Float {
    return args.some(isNode)
        ? shared((primitive.traits ??= { primitive }), args)
        : primitive.evaluate(...(args as [number, number, number, number]));
}

const holdsZero = ([low, high]: Range): boolean => low <= 0 && high >= 0;

/** The primitives whose results are looked into again, to fold them or to take them apart. */
export const PRIMITIVES: Record<"add" | "sub" | "mul" | "neg" | "ifLess", Primitive> = {
    add: {
        name: "add",
        cheap: true,
        evaluate: (a, b) => a + b,
        text: ([a, b]) => `(${a} + ${b})`,
        partials: () => [1, 1],
    },
    sub: {
        name: "sub",
        cheap: true,
        evaluate: (a, b) => a - b,
        text: ([a, b]) => `(${a} - ${b})`,
        partials: () => [1, -1],
    },
    mul: {
        name: "mul",
        cheap: true,
        evaluate: (a, b) => a * b,
        text: ([a, b]) => `(${a} * ${b})`,
        partials: (_, a, b) => [b, a],
    },
    neg: { name: "neg", cheap: true, evaluate: (a) => -a, text: ([a]) => `(-${a})`, partials: () => [-1] },
    ifLess: {
        name: "ifLess",
        evaluate: (a, b, yes, no) => (a < b ? yes : no),
        text: ([a, b, yes, no], language) =>
            language === "wgsl" ? `select(${no}, ${yes}, (${a} < ${b}))` : `(${a} < ${b} ? ${yes} : ${no})`,
        partials: (_, a, b) => [0, 0, ifLess(a, b, 1, 0), ifLess(a, b, 0, 1)],
        range: (_a, _b, yes, no) => [Math.min(yes[0], no[0]), Math.max(yes[1], no[1])],
    },
};

/** The arguments of a value, if it is the result of that primitive. */
export function argsOf(value: Float, primitive: Primitive): Vec | undefined {
    return isNode(value) && value.traits.primitive === primitive ? value.args : undefined;
}

/** Constants first, then older nodes, so that a + b and b + a are one node. */
const isOutOfOrder = (a: Float, b: Float): boolean => isNode(a) && (!isNode(b) || b.id < a.id);

export function add(a: Float, b: Float): Float {
    if (isOutOfOrder(a, b)) return add(b, a);
    return a === 0 ? b : apply(PRIMITIVES.add, a, b);
}

export function sub(a: Float, b: Float): Float {
    if (a === b) return 0;
    if (b === 0) return a;
    return a === 0 ? neg(b) : apply(PRIMITIVES.sub, a, b);
}

export function mul(a: Float, b: Float): Float {
    if (isOutOfOrder(a, b)) return mul(b, a);
    if (a === 0) return 0;
    if (a === 1) return b;
    if (a === -1) return neg(b);
    const factors = argsOf(b, PRIMITIVES.mul);
    if (factors && !isNode(a) && !isNode(factors[0])) return mul(a * factors[0], factors[1]);
    return apply(PRIMITIVES.mul, a, b);
}

export function div(a: Float, b: Float): Float {
    return a === 0 || b === 1 ? a : quotient(a, b);
}

export function neg(a: Float): Float {
    return argsOf(a, PRIMITIVES.neg)?.[0] ?? apply(PRIMITIVES.neg, a);
}

/** `a < b ? yes : no`. A NaN on either side gives `no`. */
export function ifLess(a: Float, b: Float, yes: Float, no: Float): Float {
    if (!isNode(a) && !isNode(b)) return a < b ? yes : no;
    return yes === no ? yes : apply(PRIMITIVES.ifLess, a, b, yes, no);
}

type Operation = (...args: Float[]) => Float;

/* @__NO_SIDE_EFFECTS__ */
function operation(
    name: string,
    evaluate: Primitive["evaluate"],
    rules: Omit<Primitive, "name" | "evaluate"> = {},
): Operation {
    const primitive = { name, evaluate, ...rules };
    return (...args) => apply(primitive, ...args);
}

/* @__NO_SIDE_EFFECTS__ */
const spelled =
    (glsl: string, wgsl: string): Primitive["text"] =>
    (args, language) =>
        `${language === "wgsl" ? wgsl : glsl}(${args.join(", ")})`;

const quotient: Operation = operation("div", (a, b) => a / b, {
    text: ([a, b]) => `(${a} / ${b})`,
    partials: (y, _, b) => [div(1, b), neg(mul(y, div(1, b)))],
    range: (_, b) => (holdsZero(b) ? ANY : undefined),
});

const power: Operation = operation("pow", (a, b) => a ** b, {
    partials: (y, a, b) => [mul(b, pow(max(a, TINY), sub(b, 1))), mul(y, log(max(a, TINY)))],
});

export function pow(a: Float, b: Float): Float {
    if (b === 1) return a;
    return b === 2 ? mul(a, a) : power(a, b);
}

export const min: Operation = operation("min", (a, b) => Math.min(a, b), {
    partials: (_, a, b) => [ifLess(b, a, 0, 1), ifLess(b, a, 1, 0)],
});
export const max: Operation = operation("max", (a, b) => Math.max(a, b), {
    partials: (_, a, b) => [ifLess(a, b, 0, 1), ifLess(a, b, 1, 0)],
});
export const abs: Operation = operation("abs", Math.abs, {
    partials: (_, a) => [sign(a)],
    range: (a) => (holdsZero(a) ? [0, Math.max(-a[0], a[1])] : undefined),
});
export const sign: Operation = operation("sign", Math.sign);
export const floor: Operation = operation("floor", Math.floor);
export const fract: Operation = operation("fract", (a) => a - Math.floor(a), {
    partials: () => [1],
    range: () => [0, 1],
});
export const sin: Operation = operation("sin", Math.sin, { partials: (_, a) => [cos(a)], range: () => [-1, 1] });
export const cos: Operation = operation("cos", Math.cos, { partials: (_, a) => [neg(sin(a))], range: () => [-1, 1] });
export const exp: Operation = operation("exp", Math.exp, { partials: (y) => [y] });
export const log: Operation = operation("log", Math.log, { partials: (_, a) => [div(1, a)] });
export const sqrt: Operation = operation("sqrt", Math.sqrt, {
    partials: (y) => [div(0.5, max(y, 1e-9))],
    range: ([low, high]) => [Math.sqrt(Math.max(low, 0)), Math.sqrt(high)],
});
export const inverseSqrt: Operation = operation("inverseSqrt", (a) => 1 / Math.sqrt(a), {
    text: spelled("inversesqrt", "inverseSqrt"),
    partials: (y) => [mul(mul(-0.5, y), mul(y, y))],
});
export const asin: Operation = operation("asin", Math.asin, {
    partials: (_, a) => [inverseSqrt(max(sub(1, mul(a, a)), TINY))],
    range: () => [-Math.PI / 2, Math.PI / 2],
});
export const atan2: Operation = operation("atan2", Math.atan2, {
    text: spelled("atan", "atan2"),
    partials: (_, y, x) => [x, neg(y)].map((top) => div(top, max(add(mul(x, x), mul(y, y)), TINY))),
    range: () => [-Math.PI, Math.PI],
});
export const ddx: Operation = operation("ddx", () => 0, { text: spelled("dFdx", "dpdx"), range: () => ANY });
export const ddy: Operation = operation("ddy", () => 0, { text: spelled("dFdy", "dpdy"), range: () => ANY });
