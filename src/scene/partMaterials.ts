import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.pure.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.pure.js";
import type { AbstractMesh } from "../graph/babylon.js";

export const materialOf = (mesh: AbstractMesh): Material | null =>
    mesh.material ?? (mesh.getScene()._hasDefaultMaterial ? mesh.getScene().defaultMaterial : null);

export const partsOf = (material: Material | null): (Material | null)[] | undefined => (material as MultiMaterial | null)?.subMaterials;

/**
 * A pass takes one material for a whole mesh. Each asks a sub-mesh for its material just before it draws that,
 * so there `choose` is asked what the pass should have for this part.
 */
export function choosePerPart(mesh: AbstractMesh, choose: (passId: number, part: Material | null) => void): void {
    for (const subMesh of mesh.subMeshes) {
        if (Object.hasOwn(subMesh, "getMaterial")) continue;
        subMesh.getMaterial = (useDefault, passId = mesh.getEngine().currentRenderPassId): Material | null => {
            choose(passId, partsOf(mesh.material)?.[subMesh.materialIndex] ?? null);
            return SubMesh.prototype.getMaterial.call(subMesh, useDefault, passId);
        };
    }
}

export function stopChoosingPerPart(mesh: AbstractMesh): void {
    for (const subMesh of mesh.subMeshes ?? []) Reflect.deleteProperty(subMesh, "getMaterial");
}
