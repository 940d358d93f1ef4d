/**
 * The noise that Babylon's SimplexPerlin3DBlock draws: Brian Sharpe's simplex Perlin noise with his FAST32 hash.
 * The constants are his; with them the pattern is the same.
 */
import {
    add,
    div,
    dot,
    type Float,
    floor,
    fract,
    ifLess,
    inverseSqrt,
    max,
    min,
    mul,
    square,
    sub,
    sum,
    type Vec,
} from "./maths.js";
import { annotated } from "./node.js";

const CELL_SIZE = Math.SQRT1_2;
const HASH_PERIOD = 69;
const HASH_OFFSET = [50, 161];
const HASH_DIVISORS = [635.298681, 682.357502, 668.926525];
const HASH_DIVISOR_STEPS = [48.500388, 65.294118, 63.934599];
/** Brings the sum of the four kernels to ±1. */
const AMPLITUDE = 37.8372272416;

/** The steps from a cell's first corner to the four corners of the tetrahedron that holds the point. */
function cornerSteps([x, y, z]: Vec): Vec[] {
    const leads = ifLess([x, y, z], [y, z, x], 0, 1);
    const trails = sub(1, [leads[2], leads[0], leads[1]]);
    return [[0, 0, 0], min(leads, trails), max(leads, trails), [1, 1, 1]];
}

/** A direction, of any length, for each corner of a cell. */
function cornerHash(cell: Vec): (step: Vec) => Vec {
    const near = sub(cell, mul(floor(mul(cell, 1 / HASH_PERIOD)), HASH_PERIOD));
    const far = ifLess(HASH_PERIOD - 1.5, near, 0, add(near, 1));
    const [nearTerms, farTerms] = [near, far].map(([x, y, z]) => ({
        squares: square(add([x, y], HASH_OFFSET)),
        scales: div(1, add(HASH_DIVISORS, mul(z, HASH_DIVISOR_STEPS))),
    }));
    return ([x, y, z]) => {
        const squares = ifLess([x, y], 0.5, nearTerms.squares, farTerms.squares);
        return sub(fract(mul(mul(squares[0], squares[1]), ifLess(z, 0.5, nearTerms.scales, farTerms.scales))), 0.49999);
    };
}

export function simplexNoise(seed: Vec): Float {
    const point = mul(seed, CELL_SIZE);
    const cell = floor(add(point, dot(point, [1 / 3, 1 / 3, 1 / 3])));
    const fromCell = add(sub(point, cell), dot(cell, [1 / 6, 1 / 6, 1 / 6]));
    const hash = cornerHash(cell);

    const corners = cornerSteps(fromCell).map((step, i) => {
        const offset = i === 3 ? sub(fromCell, 0.5) : add(sub(fromCell, step), i / 6);
        const direction = hash(step);
        const toUnit = inverseSqrt(dot(direction, direction));
        const falloff = max(sub(0.5, dot(offset, offset)), 0);
        const ramp = mul(toUnit, dot(direction, offset));
        return {
            offset,
            direction,
            toUnit,
            ramp,
            falloffSquared: square(falloff),
            kernel: mul(square(falloff), falloff),
        };
    });
    const value = mul(sum(corners.map(({ kernel, ramp }) => mul(kernel, ramp))), AMPLITUDE);

    // Written out, the gradient needs no tests for the kernel's edge, where it is zero anyway.
    const partials = (): Vec => {
        const terms = corners.map((c) =>
            sub(mul(c.direction, mul(c.kernel, c.toUnit)), mul(c.offset, mul(c.falloffSquared, c.ramp, 6))),
        );
        return mul(add(terms[0], terms[1], terms[2], terms[3]), AMPLITUDE * CELL_SIZE);
    };
    return annotated(value, { derivatives: { inputs: seed, partials }, range: () => [-1, 1] });
}
