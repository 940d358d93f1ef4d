/** Finds the scale and offset that a packer moved from a mesh's positions to its node, its skin or its instances. */
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { Bone } from "@babylonjs/core/Bones/bone.pure.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.pure.js";
import type { AbstractMesh, Mesh } from "../../babylon/types.js";
import { holdsIntegers, largestMagnitude, type Packing } from "./packing.js";

const { PositionKind } = VertexBuffer;

/** Kept from when a geometry is first seen, since a game may move the node later. */
const known = new WeakMap<Geometry, { packing: Packing; buffer: VertexBuffer; reach: number }>();

const uniformPacking = (scale: number, offset: Vector3): Packing => ({
    scale: [scale, scale, scale],
    offset: offset.asArray(),
});
const scaleOf = (matrix: Matrix): number => Math.cbrt(Math.abs(matrix.determinant()));

/** A skin at rest leaves a model as it was modelled, so whatever this one does at rest is the packing. */
function skinAtRest(mesh: AbstractMesh, joint: Bone): Matrix {
    let matrix = joint.getAbsoluteInverseBindMatrix();
    for (let bone: Bone | null = joint; bone; bone = bone.getParent()) matrix = matrix.multiply(bone.getRestMatrix());
    // The topmost node is the loader's own, or the game's.
    for (let node = mesh.parent as TransformNode | null; node?.parent; node = node.parent as TransformNode) {
        matrix = matrix.multiply(
            Matrix.Compose(node.scaling, node.rotationQuaternion ?? node.rotation.toQuaternion(), node.position),
        );
    }
    return matrix;
}

function findPacking(mesh: AbstractMesh): Packing | undefined {
    const joint = mesh.skeleton?.bones.find((bone) => bone.getIndex() >= 0);
    if (joint) {
        const matrix = skinAtRest(mesh, joint);
        return uniformPacking(scaleOf(matrix), matrix.getTranslation());
    }
    // A node with several primitives loads as the parent of their meshes.
    const node = [mesh, mesh.parent as TransformNode | null].find(
        (candidate) => candidate?.scaling && Math.abs(candidate.scaling.y) !== 1,
    );
    if (node) return uniformPacking(Math.abs(node.scaling.y), node.position);
    return mesh.hasThinInstances
        ? uniformPacking(scaleOf((mesh as Mesh).thinInstanceGetWorldMatrices()[0]), Vector3.Zero())
        : undefined;
}

/** Undefined for a mesh whose positions are stored as they were modelled. */
export function positionPackingOf(mesh: AbstractMesh): Packing | undefined {
    const { geometry } = mesh;
    const buffer = geometry?.getVertexBuffer(PositionKind);
    if (!geometry || !buffer) return undefined;
    const found = known.get(geometry);
    if (found && found.buffer !== buffer) {
        // Subdivision and flat shading make new positions in the same units. Baking a transform does not.
        if (Math.abs(largestMagnitude(mesh, PositionKind) / found.reach - 1) < 1e-3) found.buffer = buffer;
        else known.delete(geometry);
    }
    if (!known.has(geometry) && holdsIntegers(mesh, PositionKind)) {
        const packing = findPacking(mesh);
        if (packing?.scale[0]) known.set(geometry, { packing, buffer, reach: largestMagnitude(mesh, PositionKind) });
    }
    return known.get(geometry)?.packing;
}
