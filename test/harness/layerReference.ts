/** Height blending as the manual states it, in float64, with nothing skipped. */
import { clamp01, plus, times, unit } from "./numbers.js";

export const burn = (a, b) => (a >= 1 ? 1 : b <= 0 ? 0 : clamp01(1 - (1 - a) / b));

export function hermite(points, x) {
    const next = points.findIndex((point) => point.x > x);
    if (next <= 0) return points.at(next).y;
    const [p, q] = [points[next - 1], points[next]];
    const [width, t] = [q.x - p.x, (x - p.x) / (q.x - p.x)];
    const [m0, m1] = [p.rightSlope, q.leftSlope].map((slope) => (slope === undefined ? q.y - p.y : slope * width));
    return (
        (2 * t ** 3 - 3 * t ** 2 + 1) * p.y +
        (t ** 3 - 2 * t ** 2 + t) * m0 +
        (3 * t ** 2 - 2 * t ** 3) * q.y +
        (t ** 3 - t ** 2) * m1
    );
}

/** The weights of the base and each layer. A layer is { height, sharpness, paintCurve, heightCurve }. */
export function weightsOf(mode, layers, [r, g, b, a]) {
    const paints = [r, g, b, 1 - a]
        .slice(0, layers.length - 1)
        .map((paint, i) => (layers[i + 1].paintCurve ? hermite(layers[i + 1].paintCurve, paint) : paint));
    if (mode === "Burn") {
        return paints.reduce(
            (below, paint, i) => {
                const { sharpness, heightCurve } = layers[i + 1];
                const mask = Math.min(
                    1,
                    sharpness *
                        burn(paint, heightCurve ? hermite(heightCurve, layers[0].height) : 1 - layers[0].height),
                );
                return [...times(below, 1 - mask), mask];
            },
            [1],
        );
    }
    const w = [Math.max(0, 1 - paints.reduce((x, y) => x + y)), ...paints];
    const s = w.map((weight, i) => weight * layers[i].height);
    const shares = w.map((weight, i) => (Math.max(s[i] - Math.max(...s) + 0.2, 0) + 0.0001) * weight);
    return times(shares, 1 / shares.reduce((x, y) => x + y));
}

export const weighted = (weights, values) => values.map((value, i) => times(value, weights[i])).reduce(plus);
export const strengthened = ([x, y, z], strength) => times(unit([x * strength, y * strength, z]), Math.hypot(x, y, z));
