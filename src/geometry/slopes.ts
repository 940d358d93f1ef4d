/**
 * How vertex attributes change along a surface. A vertex shader sees no neighbours, so this is fitted beforehand.
 * Slopes are measured along s and t, the `basisAround` each vertex's normal, which the shader works out again.
 */
import { compile } from "../shader/cpu.js";
import { basisAround, normalize } from "../shader/maths.js";
import { carriedBasis } from "../shader/surface.js";
import { split, type VertexArray, weld } from "./weld.js";
import { inSlices, type Work } from "./work.js";

export interface Surface {
    readonly count: number;
    readonly positions: ArrayLike<number>;
    readonly normals: ArrayLike<number>;
    /** Where the others are morphed. */
    readonly restNormals?: ArrayLike<number>;
    /** Three to a triangle. */
    readonly indices: ArrayLike<number>;
}

/** An attribute, and where in each run its slopes go: every component's along s, then every one's along t. */
export interface Wanted extends VertexArray {
    readonly offset: number;
}

/** Makes the fit of a vertex whose neighbours lie on one line flat across that line, instead of singular. */
const RIDGE = 1e-6;
/** An edge this much shorter than the rest of its triangle is a collapsed one, as at a pole. */
const COLLAPSED_SQUARED = 1e-11;

/**
 * Least squares over each vertex's edges, for all attributes in one pass. The sums are kept where the results will go,
 * to spare memory.
 */
export class SlopeFitter {
    private readonly bases: Float32Array;
    /** Copies of a vertex share their neighbours, unless a hard edge parts them. */
    private alike: Uint32Array = new Uint32Array();
    /** For each vertex: ss, st and tt summed over its edges, each weighted by its inverse squared length. */
    private readonly moments: Float64Array;

    constructor(
        private readonly surface: Surface,
        private readonly data: Float32Array,
        private readonly stride: number,
    ) {
        this.bases = new Float32Array(6 * surface.count);
        this.moments = new Float64Array(3 * surface.count);
    }

    /**
     * At `spacing`, unless it is negative, it also writes the mean of ss, st and tt over each vertex's edges: how far
     * its neighbours lie.
     */
    *fit(attributes: readonly Wanted[], spacing: number = -1): Work {
        const { count, positions, normals, indices } = this.surface;
        yield* this.findBases();
        this.alike = yield* weld(
            count,
            [positions, normals].map((values) => ({ values, width: 3 })),
        );
        yield* inSlices(indices.length - (indices.length % 3), (from, to) =>
            this.sumEdges(attributes, spacing, from, to),
        );
        for (const attribute of attributes) yield* this.solve(attribute);
        if (spacing >= 0) yield* this.average(spacing);
    }

    private findBases(): Work {
        const { bases } = this;
        const { count, normals, restNormals } = this.surface;
        const { inputs, outputs, run } = compile(6, (both) => {
            const [normal, rest] = [both.slice(0, 3), both.slice(3)].map((one) => normalize(one));
            return (restNormals ? carriedBasis(rest, normal) : basisAround(normal)).flat();
        });
        return inSlices(count, (from, to) => {
            for (let vertex = from; vertex < to; vertex++) {
                for (let i = 0; i < 3; i++) inputs[i] = normals[3 * vertex + i];
                for (let i = 0; restNormals && i < 3; i++) inputs[3 + i] = restNormals[3 * vertex + i];
                run();
                for (let i = 0; i < 6; i++) bases[6 * vertex + i] = outputs[i];
            }
        });
    }

    private *solve(attribute: Wanted): Work {
        const { data } = this;
        const { width, offset } = attribute;
        // A seam in the attribute parts copies too.
        yield* this.forEachVertex(yield* split(this.alike, attribute), offset, 2 * width, (to, sums, cos, sin) => {
            const ridge = RIDGE * (sums[0] + sums[2]);
            const ss = sums[0] + ridge;
            const st = sums[1];
            const tt = sums[2] + ridge;
            const scale = ridge ? 1 / (ss * tt - st * st) : 0;
            for (let i = 0; i < width; i++) {
                const alongS = (tt * sums[3 + i] - st * sums[3 + width + i]) * scale || 0;
                const alongT = (ss * sums[3 + width + i] - st * sums[3 + i]) * scale || 0;
                data[to + i] = cos * alongS + sin * alongT;
                data[to + width + i] = cos * alongT - sin * alongS;
            }
        });
    }

    private average(offset: number): Work {
        const { data } = this;
        return this.forEachVertex(this.alike, offset, 4, (to, sums, cos, sin) => {
            const share = 1 / (sums[6] || 1);
            const ss = sums[3] * share;
            const st = sums[4] * share;
            const tt = sums[5] * share;
            data[to] = cos * cos * ss + 2 * cos * sin * st + sin * sin * tt;
            data[to + 1] = cos * sin * (tt - ss) + (cos * cos - sin * sin) * st;
            data[to + 2] = sin * sin * ss - 2 * cos * sin * st + cos * cos * tt;
        });
    }

    /**
     * Hands over each vertex's moments and then its sums at an offset, added up over the copies that have its `first`.
     * With them goes the turn from their basis to its own, as those differ where the normal's z changes sign.
     */
    private forEachVertex(
        first: Uint32Array,
        offset: number,
        count: number,
        use: (to: number, sums: Float64Array, cos: number, sin: number) => void,
    ): Work {
        const { alike, data, stride, moments } = this;
        const nextCopy = new Uint32Array(first.length);
        for (let vertex = 0; vertex < first.length; vertex++) {
            if (first[vertex] === vertex) continue;
            nextCopy[vertex] = nextCopy[first[vertex]];
            nextCopy[first[vertex]] = vertex;
        }
        const sums = new Float64Array(3 + count);
        return inSlices(first.length, (from, to) => {
            for (let vertex = from; vertex < to; vertex++) {
                if (first[vertex] !== vertex) continue;
                for (let i = 0; i < sums.length; i++) sums[i] = 0;
                let copy = vertex;
                do {
                    for (let i = 0; i < 3; i++) sums[i] += moments[3 * copy + i];
                    for (let i = 0; i < count; i++) sums[3 + i] += data[copy * stride + offset + i];
                } while ((copy = nextCopy[copy]));
                copy = vertex;
                do {
                    if (alike[copy] === copy) use(copy * stride + offset, sums, 1, 0);
                    else
                        use(
                            copy * stride + offset,
                            sums,
                            this.alongS(6 * alike[copy], copy),
                            this.alongS(6 * alike[copy] + 3, copy),
                        );
                } while ((copy = nextCopy[copy]));
            }
        });
    }

    /** One axis among the bases, dotted with a vertex's s. */
    private alongS(axis: number, vertex: number): number {
        const { bases } = this;
        return (
            bases[axis] * bases[6 * vertex] +
            bases[axis + 1] * bases[6 * vertex + 1] +
            bases[axis + 2] * bases[6 * vertex + 2]
        );
    }

    private sumEdges(attributes: readonly Wanted[], spacing: number, firstCorner: number, end: number): void {
        const { alike, bases, data, stride, moments } = this;
        const { positions, indices } = this.surface;
        // Both edges of a triangle's corner at once, which halves the reads of its basis and the writes to its sums.
        for (let corner = firstCorner; corner < end; corner++) {
            const place = corner % 3;
            const from = indices[corner];
            const p = indices[place === 2 ? corner - 2 : corner + 1];
            const q = indices[place === 0 ? corner + 2 : corner - 1];
            const px = positions[3 * p] - positions[3 * from];
            const py = positions[3 * p + 1] - positions[3 * from + 1];
            const pz = positions[3 * p + 2] - positions[3 * from + 2];
            const qx = positions[3 * q] - positions[3 * from];
            const qy = positions[3 * q + 1] - positions[3 * from + 1];
            const qz = positions[3 * q + 2] - positions[3 * from + 2];
            const pSquared = px * px + py * py + pz * pz;
            const qSquared = qx * qx + qy * qy + qz * qz;
            const shortest = COLLAPSED_SQUARED * 2 * (pSquared + qSquared - (px * qx + py * qy + pz * qz));
            if (!(shortest < Infinity)) continue;
            const pWeight = pSquared > shortest ? 1 / pSquared : 0;
            const qWeight = qSquared > shortest ? 1 / qSquared : 0;

            const basis = 6 * alike[from];
            const ps = px * bases[basis] + py * bases[basis + 1] + pz * bases[basis + 2];
            const qs = qx * bases[basis] + qy * bases[basis + 1] + qz * bases[basis + 2];
            const pt = px * bases[basis + 3] + py * bases[basis + 4] + pz * bases[basis + 5];
            const qt = qx * bases[basis + 3] + qy * bases[basis + 4] + qz * bases[basis + 5];
            moments[3 * from] += pWeight * ps * ps + qWeight * qs * qs;
            moments[3 * from + 1] += pWeight * ps * pt + qWeight * qs * qt;
            moments[3 * from + 2] += pWeight * pt * pt + qWeight * qt * qt;
            const at = from * stride;
            if (spacing >= 0) {
                data[at + spacing] += ps * ps + qs * qs;
                data[at + spacing + 1] += ps * pt + qs * qt;
                data[at + spacing + 2] += pt * pt + qt * qt;
                data[at + spacing + 3] += (pWeight ? 1 : 0) + (qWeight ? 1 : 0);
            }
            for (let a = 0; a < attributes.length; a++) {
                const { values, width, offset } = attributes[a];
                for (let i = 0; i < width; i++) {
                    const own = values[from * width + i];
                    const pChange = pWeight * (values[p * width + i] - own);
                    const qChange = qWeight * (values[q * width + i] - own);
                    data[at + offset + i] += pChange * ps + qChange * qs;
                    data[at + offset + width + i] += pChange * pt + qChange * qt;
                }
            }
        }
    }
}
