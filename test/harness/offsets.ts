/** Vertex offsets made of stock blocks. Each takes a position port and gives the moved one. */
import { add, block, cos, mul, op, sin, split, sub, vec3 } from "./graphs.js";

export const lifted = (position, height) => add(position, vec3(0, height, 0));

export function ripple(position) {
    const { x, z } = split(position);
    return lifted(position, mul(sin(mul(x, 4)), cos(mul(z, 3)), 0.2));
}

export const rippleNormal = ([x, , z]) => [
    -0.8 * Math.cos(4 * x) * Math.cos(3 * z),
    1,
    0.6 * Math.sin(4 * x) * Math.sin(3 * z),
];

export function twist(position) {
    const { x, y, z } = split(position);
    const angle = mul(y, 1.5);
    const narrowed = mul(x, 0.6);
    return vec3(
        sub(mul(narrowed, cos(angle)), mul(z, sin(angle))),
        y,
        add(mul(narrowed, sin(angle)), mul(z, cos(angle))),
    );
}

export const noise = (position, frequency = 1) => op("SimplexPerlin3D", [mul(position, frequency)]);
export const xyzOf = (port) => block("VectorSplitter", { xyzw: port }).xyzOut;
