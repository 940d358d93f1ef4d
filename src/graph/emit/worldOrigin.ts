/** In a scene with a floating origin, Babylon hands shaders a world that is centred on the camera. */
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { Port, Scene } from "../../babylon/types.js";
import type { Vec } from "../../shader/maths.js";
import { ANY } from "../../shader/primitives.js";
import { isMeasuredFromCamera } from "../query/space.js";
import type { Stage } from "./stage.js";
import { uniforms } from "./uniforms.js";

/** A place too far out for one float32, as a round part with few digits and the rest. */
export interface Origin {
    readonly round: Vec;
    readonly rest: Vec;
}

const ROUND_STEP = 256;

const isFloating = (scene: Scene, { connectedPoint }: Port): boolean =>
    scene.floatingOriginMode && !!connectedPoint && isMeasuredFromCamera(connectedPoint);

/** Where the shader's origin lies in the world. */
export function worldOrigin(stage: Stage): Origin {
    const { scene } = stage.build;
    if (!scene.floatingOriginMode) return { round: [0, 0, 0], rest: [0, 0, 0] };
    const fill = (values: Float32Array): void => {
        for (let axis = 0; axis < 3; axis++) {
            const whole = scene.floatingOriginOffset[AXES[axis]];
            values[axis] = ROUND_STEP * Math.round(whole / ROUND_STEP);
            values[4 + axis] = whole - values[axis];
        }
    };
    const numbers = stage.build.once(`origin in ${stage.state.target}`, () => uniforms(stage, 8, fill, () => ANY));
    return { round: numbers.slice(0, 3), rest: numbers.slice(4, 7) };
}

const AXES = ["x", "y", "z"] as const;

/** What an input's position lacks of its place in the world, if anything. */
export const originOf = (position: Port, stage: Stage): Origin | undefined =>
    isFloating(stage.build.scene, position) ? worldOrigin(stage) : undefined;

/** The same on the CPU, for what folds it in at full precision. Call the result at each bind. */
export function liveOriginOf(position: Port, scene: Scene): () => Vector3 | undefined {
    return isFloating(scene, position) ? (): Vector3 => scene.floatingOriginOffset : (): undefined => undefined;
}
