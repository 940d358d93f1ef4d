/** What PBRMaterial's vertex shader does for the scene, and a node material's does not. */
import { BindClipPlane } from "@babylonjs/core/Materials/clipPlaneMaterialHelper.js";
import { PrepareDefinesForMultiview } from "@babylonjs/core/Materials/materialHelper.functions.js";
import { jitterOf, jittersMaterials, rightEyeMatrixOf } from "../../babylon/renderers.js";
import { poseByBakedAnimation } from "../../babylon/stockText.js";
import { CLIP_PLANES } from "../../babylon/types.js";
import type { Build } from "../../graph/emit/build.js";
import { isA } from "../../graph/query/links.js";
import { add, dot, ifLess, max, mul } from "../../shader/maths.js";
import { transform } from "../../shader/matrix.js";
import { existing } from "../addedCode.js";
import { OTHER_PASS } from "../passes.js";
import type { SceneFeature } from "../programs.js";
import { shadingOf } from "../shading.js";

export function clipping(build: Build): SceneFeature {
    const { material, scene } = build;
    if (shadingOf(build).blocks.some((block) => isA(block, "ClipPlanesBlock"))) return {};
    return {
        define(defines) {
            let bits = 0;
            for (let i = 0; i < CLIP_PLANES.length; i++)
                if (material[CLIP_PLANES[i]] ?? scene[CLIP_PLANES[i]]) bits |= 1 << i;
            defines.setValue("SURFACE_CLIP_PLANES", bits, true);
        },
        write(code) {
            const names = CLIP_PLANES.filter((_, i) => code.defines.SURFACE_CLIP_PLANES & (1 << i)).map(
                (name) => `vC${name.slice(1)}`,
            );
            if (!names.length) return;
            const point = [...code.toFragment(code.worldPosition()), 1];
            const beyond = max(...names.map((name) => dot(code.uniform(code.fragment, name, 4), point)));
            code.fragment.printer.line(`if (${code.fragment.printer.vector([beyond])} > 0.0) { discard; }`);
            code.binders.push((effect) => BindClipPlane(effect, material, scene));
        },
    };
}

export function bakedAnimation(build: Build): SceneFeature {
    const bones = shadingOf(build).blocks.find((block) => isA(block, "BonesBlock"));
    if (!bones) return {};
    return {
        define: (defines, mesh) =>
            defines.setValue("BAKED_VERTEX_ANIMATION_TEXTURE", !!mesh.bakedVertexAnimationManager?.isEnabled, true),
        write(code) {
            const { source, defines } = code;
            if (!defines.BAKED_VERTEX_ANIMATION_TEXTURE) return;
            source.vertex = poseByBakedAnimation(source.vertex, bones, code.isWgsl);
            code.vertex.declare("#include<bakedVertexAnimationDeclaration>\n");
            const isInstanced = !!defines.INSTANCES;
            code.binders.push((effect, mesh) => mesh.bakedVertexAnimationManager?.bind(effect, isInstanced));
        },
    };
}

/** WebGPU's points are always one pixel. */
export function pointSize({ material, scene }: Build): SceneFeature {
    if (scene.getEngine().isWebGPU) return {};
    return {
        define: (defines) => defines.setValue("SURFACE_POINTS", material.pointsCloud, true),
        write(code) {
            if (!code.defines.SURFACE_POINTS) return;
            const size = code.uniform(code.vertex, "surfacePointSize", 1, (effect) =>
                effect.setFloat("surfacePointSize", material.pointSize),
            );
            code.vertex.assign("gl_PointSize", size);
        },
    };
}

/** Both eyes in one draw, as WebXR has it. */
export function multiview({ scene }: Build): SceneFeature {
    if (!scene.getEngine().getCaps().multiview) return {};
    return {
        define: (defines) => defines[OTHER_PASS] || PrepareDefinesForMultiview(scene, defines),
        write(code) {
            if (!code.defines.MULTIVIEW) return;
            const toRight = code.uniform(code.vertex, "surfaceRightEye", 16, (effect) =>
                effect.setMatrix("surfaceRightEye", rightEyeMatrixOf(scene)),
            );
            const [eye] = existing("float(gl_ViewID_OVR)", 1);
            code.vertex.assign(
                code.clipName,
                ifLess(eye, 0.5, code.clip, transform(toRight, [...code.worldPosition(), 1])),
            );
        },
    };
}

/** Temporal antialiasing that reprojects cannot jitter the camera, so it has each material jitter its vertices. */
export function temporalJitter({ scene }: Build): SceneFeature {
    return {
        define: (defines) => defines.setValue("SURFACE_JITTER", jittersMaterials(scene), true),
        write(code) {
            if (!code.defines.SURFACE_JITTER || code.defines[OTHER_PASS]) return;
            const jitter = code.uniform(code.vertex, "surfaceJitter", 2, (effect) =>
                effect.setVector2("surfaceJitter", jitterOf(scene)),
            );
            code.vertex.assign(code.clipName, add(code.clip, [...mul(jitter, code.clip[3]), 0, 0]));
        },
    };
}
