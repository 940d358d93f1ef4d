/**
 * A node material has every block work out its defines again for each sub-mesh in each frame, which costs more than
 * drawing it.
 */
import { privateMember } from "./checked.js";
import { areBlocksReady } from "./hostedGraph.js";
import { vertexStateOf } from "./nodeMaterial.js";
import { override } from "./patch.js";
import type { AbstractMesh, Defines, Effect, Mesh, NodeMaterial, SubMesh } from "./types.js";

/**
 * Where the defines of these depend on the mesh, Babylon marks them dirty when it changes. Hooks of ours have no class.
 */
const KNOWN_BLOCKS =
    /^(|(Bones|MorphTargets|Instances|PBRMetallicRoughness|Reflection|ClearCoat|Anisotropy|Fog|FragmentOutput|ImageProcessing|Texture|ImageSource)Block)$/;

/** Such an observer may set the scene up for one mesh alone, as with a clip plane. */
function hasOwnSetUp(mesh: AbstractMesh): boolean {
    const data = privateMember<Record<string, unknown>>(mesh, "_internalMeshDataInfo");
    return !!data._onBeforeRenderObservable || !!data._onBeforeBindObservable;
}

/**
 * Once one sub-mesh has been found to keep its effect in a pass, so do the others with that effect, unless they are
 * marked dirty.
 * `isShared` says whether some defines may be treated so. Gives a function that undoes this.
 */
export function shareDefineChecks(material: NodeMaterial, isShared: (defines: Defines) => boolean): () => void {
    const scene = material.getScene();
    const isReady = material.isReadyForSubMesh;
    const checkedIn = new WeakMap<Effect, number>();
    let areBlocksKnown: boolean | undefined;

    function value(mesh: AbstractMesh, subMesh: SubMesh, useInstances: boolean = false): boolean {
        const { effect } = subMesh;
        const defines = subMesh.materialDefines as Defines | null;
        const isSettled =
            effect &&
            defines?.isDirty === false &&
            !material.isFrozen &&
            !material.buildIsInProgress &&
            defines.INSTANCES === useInstances &&
            !!defines.THIN_INSTANCES === (mesh as Mesh).hasThinInstances &&
            isShared(defines) &&
            !mesh.isAnInstance &&
            !hasOwnSetUp(mesh);
        if (isSettled && checkedIn.get(effect) === scene.getRenderId()) return areBlocksReady(material, mesh, defines);

        if (!isReady.call(material, mesh, subMesh, useInstances)) return false;
        areBlocksKnown ??= vertexStateOf(material).sharedData.blocksWithDefines.every((block) =>
            KNOWN_BLOCKS.test(block.getClassName?.() ?? ""),
        );
        if (isSettled && areBlocksKnown && subMesh.effect === effect && !defines.isDirty)
            checkedIn.set(effect, scene.getRenderId());
        return true;
    }
    return override(material, "isReadyForSubMesh", { value, writable: true });
}
