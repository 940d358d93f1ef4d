import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { AbstractMesh } from "../../babylon/types.js";
import { holdsIntegers } from "./packing.js";
import { positionPackingOf } from "./positionPacking.js";
import { uvPackingOf } from "./uvPacking.js";

/**
 * Reads how meshes are packed while that can still be seen: before they are moved or rebuilt, and their materials
 * disposed of.
 */
export function notePacking(meshes: readonly AbstractMesh[]): void {
    for (const mesh of meshes) {
        positionPackingOf(mesh);
        if (holdsIntegers(mesh, VertexBuffer.UVKind)) uvPackingOf(mesh);
    }
}
