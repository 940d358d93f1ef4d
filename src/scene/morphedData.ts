import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import type { VertexArray } from "../geometry/weld.js";

const DATA_OF_TARGET: Record<string, ((target: MorphTarget) => FloatArray | null) | undefined> = {
    position: (target) => target.getPositions(),
    normal: (target) => target.getNormals(),
    uv: (target) => target.getUVs(),
    uv2: (target) => target.getUV2s(),
    color: (target) => target.getColors(),
};

/** The pose of a mesh's morph targets, for working out on the CPU what its vertex shader starts from. */
export class MorphedData {
    private readonly influences: number[] = [];

    constructor(private readonly manager: MorphTargetManager) {}

    /** Whether any influence has changed since the last call. */
    hasChanged(): boolean {
        let isChanged = this.influences.length !== this.manager.numTargets;
        this.influences.length = this.manager.numTargets;
        for (let i = 0; i < this.influences.length; i++) {
            const { influence } = this.manager.getTarget(i);
            isChanged ||= influence !== this.influences[i];
            this.influences[i] = influence;
        }
        return isChanged;
    }

    applyTo(attribute: string, rest: VertexArray): VertexArray {
        const values = new Float32Array(rest.values);
        this.influences.forEach((influence, index) => {
            const wanted = influence ? DATA_OF_TARGET[attribute]?.(this.manager.getTarget(index)) : undefined;
            if (wanted?.length === values.length)
                for (let i = 0; i < values.length; i++) values[i] += influence * (wanted[i] - rest.values[i]);
        });
        return { values, width: rest.width };
    }
}
