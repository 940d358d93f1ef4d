import { beforeMaterialIsRead, materialsByPass, subMaterialsOf } from "../babylon/meshes.js";
import type { AbstractMesh, Material, SubMesh } from "../babylon/types.js";

/**
 * A pass takes one material for a whole mesh. Each asks a sub-mesh for its material just before it draws that, so
 * there the pass is given the material that draws that sub-mesh, if `drawerOf` gives one.
 */
export class SubMeshPasses {
    private readonly byPass: (Material | undefined)[];
    /** The passes whose material was set here. */
    private readonly given = new Set<number>();
    private readonly undos = new Map<SubMesh, () => void>();

    constructor(
        private readonly mesh: AbstractMesh,
        private readonly drawerOf: (worn: Material, passId: number) => Material | undefined,
    ) {
        this.byPass = materialsByPass(mesh);
    }

    /** Call it again for new sub-meshes. */
    attach(): void {
        const { mesh, undos } = this;
        if (undos.size > mesh.subMeshes.length) this.detach();
        for (const subMesh of mesh.subMeshes) {
            if (undos.has(subMesh)) continue;
            undos.set(
                subMesh,
                beforeMaterialIsRead(subMesh, (passId) =>
                    this.give(passId, subMaterialsOf(mesh.material)?.[subMesh.materialIndex]),
                ),
            );
        }
    }

    /** Between frames, so that a material that is replaced or disposed is not left with a pass. */
    clear(): void {
        for (const passId of this.given) this.give(passId);
    }

    detach(): void {
        this.clear();
        this.undos.forEach((undo) => undo());
        this.undos.clear();
    }

    private give(passId: number, worn?: Material | null): void {
        if (this.given.delete(passId)) this.byPass[passId] = undefined;
        const material = !this.byPass[passId] && worn && this.drawerOf(worn, passId);
        if (!material) return;
        this.byPass[passId] = material;
        this.given.add(passId);
    }
}
