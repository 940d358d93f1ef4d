import { basisAround, cross, normalizeOr, reject, type Vec, xyz } from "../../shader/maths.js";

/**
 * A right-handed unit frame. Any direction in the surface stands in for a tangent that is missing or along the normal.
 */
export function orthonormal(normal: Vec, tangent: Vec): [tangent: Vec, bitangent: Vec, normal: Vec] {
    const n = normalizeOr(normal, [0, 0, 1]);
    const t = normalizeOr(reject(xyz(tangent), n), basisAround(n)[0], 1e-10);
    return [t, cross(n, t), n];
}
