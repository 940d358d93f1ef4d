import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.pure.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.pure.js";
import type { AbstractMesh } from "../graph/babylon.js";

export const materialOf = (mesh: AbstractMesh): Material | null =>
    mesh.material ?? (mesh.getScene()._hasDefaultMaterial ? mesh.getScene().defaultMaterial : null);

export const partsOf = (material: Material | null): (Material | null)[] | undefined => (material as MultiMaterial | null)?.subMaterials;

/**
 * A pass takes one material for a whole mesh. Each asks a sub-mesh for its material just before it draws that, so
 * there the pass is lent the part's own material, if `wants` says so.
 */
export class PartLender {
    private readonly lent = new Set<number>();

    constructor(
        private readonly mesh: AbstractMesh,
        private readonly wants: (passId: number, part: Material) => boolean,
    ) {}

    /** Call it again for new sub-meshes. */
    attach(): void {
        for (const subMesh of this.mesh.subMeshes) {
            if (Object.hasOwn(subMesh, "getMaterial")) continue;
            subMesh.getMaterial = (useDefault, passId = this.mesh.getEngine().currentRenderPassId): Material | null => {
                this.lend(passId, partsOf(this.mesh.material)?.[subMesh.materialIndex]);
                return SubMesh.prototype.getMaterial.call(subMesh, useDefault, passId);
            };
        }
    }

    /** Between frames, so that a part that is replaced or disposed is not left with a pass. */
    takeBack(): void {
        for (const passId of this.lent) this.lend(passId);
    }

    detach(): void {
        this.takeBack();
        for (const subMesh of this.mesh.subMeshes ?? []) Reflect.deleteProperty(subMesh, "getMaterial");
    }

    /** Not through setMaterialForRenderPass, which would drop the other parts' shaders. */
    private lend(passId: number, part?: Material | null): void {
        const given = (this.mesh._internalAbstractMeshDataInfo._materialForRenderPass ??= []);
        if (this.lent.delete(passId)) given[passId] = undefined;
        if (given[passId] || !part || !this.wants(passId, part)) return;
        given[passId] = part;
        this.lent.add(passId);
    }
}
