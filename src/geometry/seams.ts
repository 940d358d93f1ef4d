import type { Surface } from "./slopes.js";
import { weld } from "./weld.js";
import { inSlices, type Work } from "./work.js";

/** Where the results go: `offset` floats into each run of `stride`. */
interface Destination {
    readonly data: Float32Array;
    readonly stride: number;
    readonly offset: number;
}

/** Normals that cancel belong to the two sides of a sheet, which should each keep their own. */
const LEAST_MEAN_SQUARED = 1e-3;
/** A full mitre would draw a sharp tip out into a spike. */
const LONGEST_MITRE = Math.sqrt(10);

/**
 * What to add to each vertex's normal (3) and uv (2) so that all the copies of a vertex move together. The shared
 * normal is mitred: it is long enough to keep the faces on either side of an edge flat. Unless the shader
 * `seesNormals`, it adds the whole of the shared one.
 */
export function* closeSeams(
    { count, positions, normals }: Surface,
    uvs: ArrayLike<number> | undefined,
    { data, stride, offset }: Destination,
    seesNormals: boolean,
): Work {
    const place = { values: positions, width: 3 };
    const [first, firstAlike] = [
        yield* weld(count, [place]),
        yield* weld(count, [place, { values: normals, width: 3 }]),
    ];
    const sums = new Float32Array(4 * count);
    yield* inSlices(count, (from, end) => {
        for (let vertex = from; vertex < end; vertex++) {
            if (firstAlike[vertex] !== vertex) continue;
            for (let i = 0; i < 3; i++) sums[4 * first[vertex] + i] += normals[3 * vertex + i];
            sums[4 * first[vertex] + 3]++;
        }
    });
    yield* inSlices(count, (from, end) => {
        for (let vertex = from; vertex < end; vertex++) {
            const at = 4 * first[vertex];
            const to = vertex * stride + offset;
            const copies = sums[at + 3];
            const meanSquared = (sums[at] ** 2 + sums[at + 1] ** 2 + sums[at + 2] ** 2) / copies ** 2;
            for (let i = 0; !seesNormals && i < 3; i++) data[to + i] = normals[3 * vertex + i];
            if (meanSquared < LEAST_MEAN_SQUARED) continue;
            const mitre = Math.min(1 / meanSquared, LONGEST_MITRE / Math.sqrt(meanSquared));
            for (let i = 0; copies > 1 && i < 3; i++)
                data[to + i] += (sums[at + i] / copies) * mitre - normals[3 * vertex + i];
            for (let i = 0; uvs && i < 2; i++) data[to + 3 + i] = uvs[2 * first[vertex] + i] - uvs[2 * vertex + i];
        }
    });
}
