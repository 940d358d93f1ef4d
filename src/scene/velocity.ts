/** How far a surface has moved on the screen since the last frame, by its camera, its matrices and its bones. */
import { Matrix } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { Scene } from "../babylon/types.js";
import { feedOf, isA } from "../graph/query/links.js";
import { finalPosition, isInWorldSpace, isWorldMatrix, matrixOf } from "../graph/query/space.js";
import { add, div, dot, mul, sub, type Vec, xyz } from "../shader/maths.js";
import { axesOf, cofactors, transform, volume } from "../shader/matrix.js";
import { type AddedCode, existing, variableOf } from "./addedCode.js";
import { shadingOf } from "./shading.js";

interface History {
    readonly previous: Float64Array;
    readonly current: Float64Array;
    frame: number;
}

const [matrixHistories, boneHistories] = [new WeakMap<object, History>(), new WeakMap<object, History>()];
const [scratch, shift] = [new Matrix(), new Matrix()];

/** What an owner's numbers were in the last frame. One that was not drawn then has not moved. */
function lastFrame(
    histories: WeakMap<object, History>,
    owner: object,
    now: ArrayLike<number>,
    scene: Scene,
): Float64Array {
    const frame = scene.getFrameId();
    let history = histories.get(owner);
    if (history?.current.length !== now.length)
        histories.set(owner, (history = { previous: new Float64Array(now), current: new Float64Array(now), frame }));
    if (history.frame !== frame) history.previous.set(history.frame === frame - 1 ? history.current : now);
    history.current.set(now);
    history.frame = frame;
    return history.previous;
}

/** The drawn position in the mesh's own space, before its bones. */
export function localPosition(code: AddedCode): Vec {
    const position = finalPosition(code.build.material);
    const last = position?.ownerBlock;
    if (position && !isInWorldSpace(position)) return xyz(variableOf(position));
    if (last && isA(last, "TransformBlock") && isWorldMatrix(matrixOf(last)))
        return xyz(variableOf(feedOf(last, "vector")!));
    const [pose, world] = [code.pose(), code.worldPosition()];
    const fromOrigin = sub(world, pose.slice(12, 15));
    return cofactors(axesOf(pose)).map((row) => div(dot(row, fromOrigin), volume(axesOf(pose))));
}

function previousBones(code: AddedCode, local: Vec): Vec {
    const { scene } = code.build;
    let matrices = new Float32Array();
    code.binders.push((effect, mesh) => {
        const previous = lastFrame(boneHistories, mesh, mesh.skeleton!.getTransformMatrices(mesh), scene);
        if (matrices.length !== previous.length) matrices = new Float32Array(previous.length);
        matrices.set(previous);
        effect.setMatrices("mPreviousBones", matrices);
    });
    const terms = Array.from({ length: code.defines.NUM_BONE_INFLUENCERS }, (_, i) => {
        const [index, weight] = ["Indices", "Weights"].map(
            (kind) => code.attribute(`matrices${kind}${i > 3 ? "Extra" : ""}`, 4)[i % 4],
        );
        const at = code.vertex.printer.vector([index]);
        const bone = code.vertex.printer.declare(
            16,
            code.isWgsl ? `uniforms.mPreviousBones[i32(${at})]` : `mPreviousBones[int(${at})]`,
        );
        return mul(transform(existing(bone, 16), local), weight);
    });
    return terms.reduce((a, b) => add(a, b));
}

/** Where a point of the mesh was, measured from where a floating origin is now. */
function previousWorldPosition(code: AddedCode, point: Vec): Vec {
    const { defines, vertex } = code;
    const { scene } = code.build;
    const ofMesh = (): Vec =>
        code.uniform(vertex, "surfacePreviousWorld", 16, (effect, mesh) => {
            const { x, y, z } = scene.floatingOriginOffset;
            Matrix.FromArrayToRef(lastFrame(matrixHistories, mesh, mesh.getWorldMatrix().m, scene), 0, scratch);
            effect.setMatrix("surfacePreviousWorld", scratch.addTranslationFromFloats(-x, -y, -z));
        });
    if (!defines.INSTANCES) return transform(ofMesh(), point);
    const ofInstance = [0, 1, 2, 3].flatMap((i) =>
        code.attribute(`${scene.needsPreviousWorldMatrices ? "previousWorld" : "world"}${i}`, 4),
    );
    if (defines.THIN_INSTANCES) return transform(ofMesh(), transform(ofInstance, point));
    if (!scene.floatingOriginMode || !scene.needsPreviousWorldMatrices) return transform(ofInstance, point);
    const origin = code.uniform(vertex, "surfaceOrigin", 3, (effect) =>
        effect.setVector3("surfaceOrigin", scene.floatingOriginOffset),
    );
    return transform([...ofInstance.slice(0, 12), ...sub(ofInstance.slice(12), [...origin, 0])], point);
}

function previousViewProjection(code: AddedCode): Vec {
    const { scene } = code.build;
    return code.uniform(code.vertex, "surfacePreviousView", 16, (effect) => {
        const { x, y, z } = scene.floatingOriginOffset;
        // A mirror draws with its camera's velocity target off, so only the camera's own view is remembered.
        const isCamerasView = scene.prePassRenderer?.currentRTisSceneRT ?? true;
        const now = scene.getTransformMatrix().m;
        Matrix.FromArrayToRef(
            isCamerasView ? lastFrame(matrixHistories, scene.activeCamera!, now, scene) : now,
            0,
            scratch,
        );
        effect.setMatrix(
            "surfacePreviousView",
            Matrix.TranslationToRef(x, y, z, shift).multiplyToRef(scratch, scratch),
        );
    });
}

/**
 * In the fragment shader, as a share of the screen. As with PBRMaterial, bones count only where they are kept in
 * uniforms.
 */
export function screenMotion(code: AddedCode): Vec {
    const { blocks } = shadingOf(code.build);
    const local = [...localPosition(code), 1];
    const hasBones =
        code.defines.BONES_VELOCITY_ENABLED &&
        code.defines.NUM_BONE_INFLUENCERS > 0 &&
        !code.defines.BAKED_VERTEX_ANIMATION_TEXTURE;
    const instances = blocks.find((block) => isA(block, "InstancesBlock"));
    const matrix = hasBones ? code.pose() : instances ? variableOf(instances.outputs[0]) : code.meshMatrix();
    const [now, before] = [
        transform(code.viewProjection(), transform(matrix, local)),
        transform(
            previousViewProjection(code),
            previousWorldPosition(code, hasBones ? previousBones(code, local) : local),
        ),
    ].map(([x, y, , w]) => {
        const [clipX, clipY, clipW] = code.toFragment([x, y, w]);
        return div([clipX, clipY], clipW);
    });
    return mul(sub(now, before), 0.5);
}
