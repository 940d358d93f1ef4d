import { materialOf, subMaterialsOf } from "../babylon/meshes.js";
import { ShadowWrapper } from "../babylon/shadowWrapper.js";
import { withoutLogarithmicDepth } from "../babylon/stockText.js";
import type { AbstractMesh } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { clipPosition } from "../graph/query/space.js";
import { variableOf } from "./addedCode.js";
import { wornAs } from "../graph/query/hosts.js";
import { Difference, DisplacedMeshTracker } from "./displacedMeshTracker.js";
import { OTHER_PASS, type Pass } from "./passes.js";
import { fillPrepass } from "./prepass.js";
import { Phase, Programs } from "./programs.js";
import { shadingOf } from "./shading.js";

/** A shadow map cannot be read while it is drawn, and no other pass needs light. Each has one target, and one eye. */
const MAIN_PASS_ONLY = /^((CLUST)?LIGHT\d+|SHADOWS|SHADOW(CSM)?\d+|PREPASS|MULTIVIEW|FOG)$/;

function addPasses(build: Build, tracker: DisplacedMeshTracker, programs: Programs): void {
    const { material } = build;
    const worn = wornAs(material);
    const passFor = (mesh: AbstractMesh): Pass | undefined => {
        const pass = tracker.currentPass();
        if (!pass) return undefined;
        if (pass.name === "SHADOW") return worn.shadowDepthWrapper instanceof ShadowWrapper ? pass : undefined;
        // A material that the user has set for a pass draws its own output there.
        const isWorn = materialOf(mesh) === worn || subMaterialsOf(mesh.material)?.includes(worn);
        return isWorn && !pass.leavesAlone?.(mesh) ? pass : undefined;
    };
    programs.add(Phase.Targets, {
        define(defines, mesh) {
            const pass = passFor(mesh);
            defines.setValue(OTHER_PASS, pass?.name ?? false, true);
            pass?.define?.(defines, mesh);
        },
        overrule(defines) {
            if (defines[OTHER_PASS])
                for (const name of Object.keys(defines)) if (MAIN_PASS_ONLY.test(name)) defines[name] = false;
        },
        write(code) {
            if (!code.defines[OTHER_PASS]) return;
            if (material.useLogarithmicDepth || shadingOf(build).output?.useLogarithmicDepth) {
                code.source.fragment = withoutLogarithmicDepth(code.source.fragment);
                code.vertex.assign(code.clipName, variableOf(clipPosition(material)!));
            }
            tracker.currentPass()!.write(code);
        },
    });
}

function castOwnShadows(build: Build, tracker: DisplacedMeshTracker): void {
    const material = wornAs(build.material);
    if (material.shadowDepthWrapper) return;
    const wrapper = (material.shadowDepthWrapper = new ShadowWrapper(build.material, (passId, defineLines) =>
        tracker.noteShadowPass(passId, defineLines),
    ));
    build.onEnd(() => {
        if (material.shadowDepthWrapper === wrapper) material.shadowDepthWrapper = null;
    });
}

/**
 * Has a material draw itself in those of the scene's other passes in which Babylon's own shader would miss how it
 * differs.
 */
export function drawInOtherPasses(build: Build, difference: Difference): void {
    const programs = Programs.of(build);
    if (!programs) return;
    const tracker = DisplacedMeshTracker.of(build.scene);
    tracker.add(build, difference);
    build.once(addPasses, () => addPasses(build, tracker, programs));
    if (difference >= Difference.Outline) build.once(castOwnShadows, () => castOwnShadows(build, tracker));
}

/** Makes the scene follow a material whose graph moves vertices: its shadows, other passes and bounds. */
export function followVertices(build: Build): void {
    drawInOtherPasses(build, Difference.Vertices);
    fillPrepass(build);
}
