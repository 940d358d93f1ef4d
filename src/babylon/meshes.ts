import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.pure.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.pure.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.pure.js";
import { nameUsedBy, privateMember } from "./checked.js";
import { override, wrap } from "./patch.js";
import type { AbstractMesh, Geometry, Material } from "./types.js";

/** Reading `scene.defaultMaterial` would make one. */
export function materialOf(mesh: AbstractMesh): Material | null {
    return (
        mesh.material ??
        (privateMember(mesh.getScene(), "_hasDefaultMaterial") ? mesh.getScene().defaultMaterial : null)
    );
}

export const subMaterialsOf = (material: Material | null): (Material | null)[] | undefined =>
    (material as MultiMaterial | null)?.subMaterials;

export function hasGltfMark(mesh: AbstractMesh, material: Material): boolean {
    // A mesh has this member only once a loader sets it. A material always has it.
    privateMember(material, "_internalMetadata");
    return !!(mesh._internalMetadata as { gltf?: unknown } | undefined)?.gltf;
}

/** With culling off, Babylon allows for a mirrored mesh's winding only on a material that says this. */
export function keepWindingWithCullingOff(material: Material): void {
    // Versions differ in which method reads it.
    const methods = Object.values(Object.getOwnPropertyDescriptors(Mesh.prototype)).map(
        ({ value }) => value as unknown,
    );
    Object.assign(material, { [nameUsedBy(methods, "_twoSidedLighting")]: true });
}

/**
 * Calls back with the kind of vertex data that changed, or none for all of it. The public `onGeometryUpdated` is one
 * slot, and the user's.
 */
export function watchGeometry(geometry: Geometry, onUpdate: (kind?: string) => void): () => void {
    return wrap(
        geometry as unknown as { _notifyUpdate(kind?: string): void },
        "_notifyUpdate",
        (notify, kind?: string) => {
            onUpdate(kind);
            notify(kind);
        },
    );
}

/**
 * Gives a geometry each vertex's number, in a buffer that shaders can read and that nothing else lists, copies or
 * saves.
 */
export function addHiddenVertexNumbers(geometry: Geometry, kind: string): () => void {
    const numbers = Float32Array.from({ length: geometry.getTotalVertices() }, (_, i) => i);
    const buffer = new VertexBuffer(geometry.getEngine(), numbers, kind, { stride: 1, size: 1 });
    const hide = override(geometry.getVertexBuffers()!, kind, { value: buffer, enumerable: false });
    return () => {
        hide();
        buffer.dispose();
    };
}

/**
 * The list behind `setMaterialForRenderPass`. Writing to it keeps the shaders that the mesh's other sub-meshes have for
 * the pass.
 */
export function materialsByPass(mesh: AbstractMesh): (Material | undefined)[] {
    const data = privateMember<Record<string, (Material | undefined)[]>>(mesh, "_internalAbstractMeshDataInfo");
    return (data[nameUsedBy(mesh.getMaterialForRenderPass, "_materialForRenderPass")] ??= []);
}

/** Calls back whenever a pass is about to learn a sub-mesh's material. Gives a function that undoes this. */
export function beforeMaterialIsRead(subMesh: SubMesh, callback: (passId: number) => void): () => void {
    const value: SubMesh["getMaterial"] = (useDefault, passId = subMesh.getMesh().getEngine().currentRenderPassId) => {
        callback(passId);
        return SubMesh.prototype.getMaterial.call(subMesh, useDefault, passId);
    };
    return override(subMesh, "getMaterial", { value });
}

/**
 * Babylon strikes a mesh from its material's list when it takes that material out of a pass, and would then leave it on
 * when disposed.
 */
export function clearPassMaterial(mesh: AbstractMesh, passId: number): void {
    mesh.setMaterialForRenderPass(passId, undefined);
    if (mesh.material?.meshMap) mesh.material.meshMap[mesh.uniqueId] = mesh;
}
