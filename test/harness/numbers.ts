/** Float64 vector maths for expected values. None of it comes from the package. */
import { expect } from "chai";

export const plus = (a, b) => a.map((x, i) => x + b[i]);
export const minus = (a, b) => a.map((x, i) => x - b[i]);
export const times = (a, s) => a.map((x) => x * s);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const norm = (a) => Math.hypot(a[0], a[1], a[2]);
export const unit = (a) => times(a.slice(0, 3), 1 / norm(a));
export const pack = (n) => n.map((x) => Math.fround((x + 1) / 2));
export const unpack = (c) => c.slice(0, 3).map((x) => 2 * x - 1);
export const clamp01 = (x) => Math.min(1, Math.max(0, x));
export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** A vector with no length is as wrong as can be. */
export const degrees = (a, b) =>
    norm(a) && norm(b) ? (Math.atan2(norm(cross(a, b)), dot(a, b)) * 180) / Math.PI : 180;

export function percentile(values, share) {
    expect(values.length && values.every(Number.isFinite), "there is nothing finite to measure").to.equal(true);
    return Float64Array.from(values).sort()[Math.ceil(share * values.length) - 1];
}

export const worst = (values) => percentile(values, 1);

export function expectClose(actual, expected, tolerance, message = "") {
    expected.forEach((wanted, i) =>
        expect(actual[i], `${message} component ${i} of ${actual}`).to.be.closeTo(wanted, tolerance),
    );
}

export function seeded(seed) {
    let state = seed * 2654435761 + 1;
    const random = (low = 0, high = 1) => {
        state = Math.imul(state ^ (state >>> 15), 2246822519) + 374761393;
        state = Math.imul(state ^ (state >>> 13), 3266489917) + 668265263;
        return Math.fround(low + ((high - low) * ((state ^ (state >>> 16)) >>> 0)) / 2 ** 32);
    };
    /** A unit vector, within an angle of +z. */
    random.direction = (maxDegrees = 180) => {
        const [z, turn] = [random(Math.cos((maxDegrees * Math.PI) / 180), 1), random(0, 2 * Math.PI)];
        return [Math.sqrt(1 - z * z) * Math.cos(turn), Math.sqrt(1 - z * z) * Math.sin(turn), z].map(Math.fround);
    };
    random.pick = (options) => options[Math.min(options.length - 1, Math.floor(random(0, options.length)))];
    return random;
}
