import type { Scene } from "./types.js";

const drawing = new WeakMap<Scene, boolean>();

/**
 * Whether the scene is drawing a frame, as against being asked whether it is ready. It knows from the first call on.
 */
export function isInFrame(scene: Scene): boolean {
    if (!drawing.has(scene)) {
        drawing.set(scene, false);
        scene.onBeforeRenderObservable.add(() => drawing.set(scene, true));
        scene.onAfterRenderObservable.add(() => drawing.set(scene, false));
    }
    return drawing.get(scene)!;
}
