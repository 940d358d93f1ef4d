import { inSlices, type Work } from "./work.js";

export interface VertexArray {
    readonly values: ArrayLike<number>;
    readonly width: number;
}

/** Copies of a vertex on a seam differ by rounding, such as sin 2π for 0. */
const TOLERANCE = 2 ** -20;

/** How many steps of the tolerance make one unit of an array. */
function stepsPerUnit(values: ArrayLike<number>): number {
    let largest = 0;
    for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > largest) largest = Math.abs(values[i]);
    return largest ? 1 / (largest * TOLERANCE) : 0;
}

/** For each vertex, the first one that has the same values in every array. */
export function* weld(count: number, arrays: readonly VertexArray[]): Work<Uint32Array> {
    const stride = arrays.reduce((total, { width }) => total + width, 0);
    const keys = new Int32Array(count * stride);
    let column = 0;
    for (const { values, width } of arrays) {
        const [perUnit, start] = [stepsPerUnit(values), column];
        yield* inSlices(count, (from, to) => {
            for (let vertex = from; vertex < to; vertex++) {
                for (let i = 0; i < width; i++)
                    keys[vertex * stride + start + i] = Math.floor(values[vertex * width + i] * perUnit + 0.5);
            }
        });
        column += width;
    }
    return yield* firstWithKey(count, keys, stride);
}

/** Parts the copies in a weld that differ in one more array. Vertices that have no copy cost next to nothing. */
export function* split(first: Uint32Array, { values, width }: VertexArray): Work<Uint32Array> {
    const copies = verticesWithCopies(first);
    const [perUnit, stride] = [stepsPerUnit(values), width + 1];
    const keys = new Int32Array(copies.length * stride);
    yield* inSlices(copies.length, (from, to) => {
        for (let at = from; at < to; at++) {
            keys[at * stride + width] = first[copies[at]];
            for (let i = 0; i < width; i++)
                keys[at * stride + i] = Math.floor(values[copies[at] * width + i] * perUnit + 0.5);
        }
    });
    const parted = first.slice();
    (yield* firstWithKey(copies.length, keys, stride)).forEach(
        (earliest, at) => (parted[copies[at]] = copies[earliest]),
    );
    return parted;
}

function verticesWithCopies(first: Uint32Array): number[] {
    const hasCopy = new Uint8Array(first.length);
    for (let vertex = 0; vertex < first.length; vertex++)
        if (first[vertex] !== vertex) hasCopy[vertex] = hasCopy[first[vertex]] = 1;
    const copies: number[] = [];
    for (let vertex = 0; vertex < first.length; vertex++) if (hasCopy[vertex]) copies.push(vertex);
    return copies;
}

function* firstWithKey(count: number, keys: Int32Array, stride: number): Work<Uint32Array> {
    const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
    const table = new Int32Array(mask + 1).fill(-1);
    const first = new Uint32Array(count);
    yield* inSlices(count, (from, to) => {
        // Hashed in a pass of their own, so that the table's cache misses follow each other closely enough to overlap.
        for (let vertex = from; vertex < to; vertex++) first[vertex] = hash(keys, vertex * stride, stride) & mask;
        for (let vertex = from; vertex < to; vertex++) {
            let slot = first[vertex];
            while (table[slot] >= 0 && !equal(keys, table[slot] * stride, vertex * stride, stride))
                slot = (slot + 1) & mask;
            if (table[slot] < 0) table[slot] = vertex;
            first[vertex] = table[slot];
        }
    });
    return first;
}

function hash(keys: Int32Array, start: number, count: number): number {
    let mixed = 0;
    for (let i = 0; i < count; i++) {
        mixed = Math.imul(mixed ^ keys[start + i], 0x9e3779b1);
        mixed ^= mixed >>> 15;
    }
    return mixed;
}

function equal(keys: Int32Array, a: number, b: number, count: number): boolean {
    for (let i = 0; i < count; i++) if (keys[a + i] !== keys[b + i]) return false;
    return true;
}
