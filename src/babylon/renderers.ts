/** What Babylon's depth renderers, effect layers, pickers and cameras are doing. */
import type { GPUPicker } from "@babylonjs/core/Collisions/gpuPicker.js";
import type { EffectLayer } from "@babylonjs/core/Layers/effectLayer.js";
import type { ThinEffectLayer } from "@babylonjs/core/Layers/thinEffectLayer.js";
import type { Color4 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Matrix, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.pure.js";
import { nameUsedBy, privateMember } from "./checked.js";
import type { AbstractMesh, BaseTexture, Scene } from "./types.js";

/** Under a floating origin Babylon moves a matrix to the camera only if its uniform's name starts like one of these. */
export const MATRIX_NAMES = {
    world: "u_worldOfSurface",
    view: "u_viewOfSurface",
    viewProjection: "u_viewProjectionOfSurface",
} as const;

/** Those that `scene.enableDepthRenderer` has made. */
export function depthRenderersOf(scene: Scene): DepthRenderer[] {
    if (!scene.getTextureByName("DepthRenderer") || !scene.enableDepthRenderer) return [];
    return Object.values(
        (scene as unknown as Record<string, object | undefined>)[
            nameUsedBy(scene.enableDepthRenderer, "_depthRenderer")
        ] ?? {},
    ) as DepthRenderer[];
}

export function depthEncodingOf(renderer: DepthRenderer): { isViewZ: boolean; isNonLinear: boolean } {
    return {
        isViewZ: privateMember(renderer, "_storeCameraSpaceZ"),
        isNonLinear: privateMember(renderer, "_storeNonLinearDepth"),
    };
}

export const thinLayerOf = (layer: EffectLayer): ThinEffectLayer => privateMember(layer, "_thinEffectLayer");

/** What the layer has just chosen for the mesh that it is about to draw. */
export const chosenGlowOf = (layer: ThinEffectLayer): { color: Color4; texture: BaseTexture | null } =>
    privateMember(layer, "_emissiveTextureAndColor");

export function drawsWithOwnMaterial(layer: ThinEffectLayer, mesh: AbstractMesh): boolean {
    return privateMember<(mesh: AbstractMesh) => boolean>(layer, "_useMeshMaterial").call(layer, mesh);
}

/** None once the picker is disposed. */
export const passIdOf = (picker: GPUPicker): number | undefined =>
    privateMember<{ renderPassId: number } | null>(picker, "_pickingTexture")?.renderPassId;

/** Whether temporal antialiasing leaves its jitter to the materials, as it does when it reprojects. */
export const jittersMaterials = (scene: Scene): boolean =>
    !!privateMember<{ isEnabled: boolean } | null>(scene, "_taaMaterialManager")?.isEnabled;

/** In clip space. */
export const jitterOf = (scene: Scene): Vector2 =>
    privateMember<(camera: unknown) => Vector2>(scene, "_getTaaJitter").call(scene, scene.activeCamera);

export const rightEyeMatrixOf = (scene: Scene): Matrix => privateMember(scene, "_transformMatrixR");

/** -1 or 1: what turns the cross product of a position's screen derivatives towards the camera. */
export const screenHandedness = (scene: Scene): number => scene.bindEyePosition(null).w;

export const isInMirror = (scene: Scene): boolean => screenHandedness(scene) < 0 === scene.useRightHandedSystem;

export const dominantDirectionOf = (irradiance: BaseTexture): Vector3 | null =>
    privateMember(irradiance, "_dominantDirection");
