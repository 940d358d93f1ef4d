/** Maps laid on a surface by its position, with no uvs. */
import type { Image } from "../../graph/emit/image.js";
import type { Origin } from "../../graph/emit/worldOrigin.js";
import {
    abs,
    add,
    clamp,
    combine,
    div,
    dot,
    type Float,
    floor,
    fract,
    max,
    mul,
    pow,
    reject,
    sub,
    sum,
    TINY,
    type Value,
    type Vec,
} from "../../shader/maths.js";
import { slopeOf } from "./normalMaps.js";

export interface Plane {
    /** The world directions of an image's right and top. */
    readonly axes: readonly [right: Vec, up: Vec];
    readonly weight: Float;
}

const [X, Y, Z] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
];

/** Any sharper, and all three weights would underflow. */
const SHARPEST = 64;

export const FROM_ABOVE: readonly Plane[] = [{ axes: [X, Z], weight: 1 }];

/** Images stand upright on all the walls. */
export function triplanar(normal: Vec, sharpness: Float): Plane[] {
    const facing = pow(max(abs(normal), 1e-6), clamp(sharpness, 0, SHARPEST));
    const [x, y, z] = div(facing, max(sum(facing), TINY));
    return [
        { axes: [Z, Y], weight: x },
        { axes: [X, Z], weight: y },
        { axes: [X, Y], weight: z },
    ];
}

/** Leaves few enough digits that a product with an origin's round part is exact in float32. */
const FEW_DIGITS = 4096;

/**
 * `scale` times a place far from the origin. Of a repeating image it drops whole pairs of repeats, which mirroring
 * allows too.
 */
function scaledFarOut(scale: Float, round: Float, rest: Float, repeats: boolean): Float {
    const coarse = mul(floor(mul(scale, FEW_DIGITS)), 1 / FEW_DIGITS);
    const whole = mul(coarse, round);
    return add(repeats ? mul(fract(mul(whole, 0.5)), 2) : whole, add(mul(sub(scale, coarse), round), mul(scale, rest)));
}

/** Where a position falls in an image. `origin` is where a floating origin measures that position from. */
export function coordinatesOn({ axes }: Plane, position: Vec, tiling: Value, image: Image, origin?: Origin): Vec {
    const scales = mul([1, image.upAlongV], tiling);
    const onPlane = (point: Vec): Vec => axes.map((axis) => dot(point, axis));
    const placed = image.place(mul(onPlane(position), scales));
    if (!origin) return placed;
    const [round, rest] = [onPlane(origin.round), onPlane(origin.rest)];
    const shifts = image
        .placement()
        .map((row, i) =>
            sum(scales.map((scale, k) => scaledFarOut(mul(scale, row[k]), round[k], rest[k], image.repeatsAlong(i)))),
        );
    return add(placed, shifts);
}

/**
 * The surface gradient of one normal from each plane: each gives a slope in space, and their sum is laid on the
 * surface.
 */
export function projectedGradient(planes: readonly Plane[], normals: readonly Vec[], surfaceNormal: Vec): Vec {
    const inSpace = planes.map(({ axes, weight }, i) => combine(axes, mul(slopeOf(normals[i]), weight)));
    return reject(
        inSpace.reduce((a, b) => add(a, b)),
        surfaceNormal,
    );
}
