/** Packers such as gltfpack store positions and uvs as small integers, and leave nodes and textures to restore them. */
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { AbstractMesh } from "../../babylon/types.js";

/** What was modelled is what is stored, times the scale, plus the offset. */
export interface Packing {
    readonly scale: readonly number[];
    readonly offset: readonly number[];
}

export function holdsIntegers(mesh: AbstractMesh, kind: string): boolean {
    const type = mesh.geometry?.getVertexBuffer(kind)?.type ?? VertexBuffer.FLOAT;
    return type !== VertexBuffer.FLOAT && type !== VertexBuffer.HALF_FLOAT;
}

export function largestMagnitude(mesh: AbstractMesh, kind: string): number {
    let largest = 0;
    for (const value of mesh.getVerticesData(kind) ?? []) largest = Math.max(largest, Math.abs(value));
    return largest;
}
