import type { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import type { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import { privateMember } from "./checked.js";
import type { NodeMaterial, SubMesh } from "./types.js";

/**
 * Babylon's wrapper patches the main pass's finished shader, so it cannot skip the normal, and has no shadow for a
 * mesh that the camera has never seen. This one has the material compile for the shadow pass itself.
 */
export class ShadowWrapper extends ShadowDepthWrapper {
    /** `announce` hears of each shadow pass, with its defines, just before the material is asked for it. */
    constructor(
        material: NodeMaterial,
        private readonly announce: (passId: number, defineLines: readonly string[]) => void,
    ) {
        super(material, material.getScene(), { standalone: true });
        // Stops it collecting the main pass's effects.
        this.dispose();
    }

    override isReadyForSubMesh(
        subMesh: SubMesh,
        defines: string[],
        _generator: ShadowGenerator,
        useInstances: boolean,
        passId: number,
    ): boolean {
        this.announce(passId, defines);
        return this.baseMaterial.isReadyForSubMesh(subMesh.getRenderingMesh(), subMesh, useInstances);
    }

    override getEffect(subMesh: SubMesh | null): DrawWrapper | null {
        return (
            (subMesh && privateMember<() => DrawWrapper | undefined>(subMesh, "_getDrawWrapper").call(subMesh)) ?? null
        );
    }
}
