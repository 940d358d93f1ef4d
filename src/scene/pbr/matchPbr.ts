import { blendAlsoWhere, leavePrepassWithoutDepthWrite, letGlowThrough } from "../../babylon/materialHooks.js";
import type { Build } from "../../graph/emit/build.js";
import { drawInOtherPasses } from "../followVertices.js";
import { Difference } from "../displacedMeshTracker.js";
import { fillPrepass } from "../prepass.js";
import { Phase, Programs } from "../programs.js";
import { shadingOf } from "../shading.js";
import { ending } from "./ending.js";
import { environment } from "./environment.js";
import { faceNormals } from "./faceNormals.js";
import { bakedAnimation, clipping, multiview, pointSize, temporalJitter } from "./vertexFeatures.js";

export interface PbrMatching {
    readonly fades: boolean;
    /** What PBRMaterial's brdf would define, where the PBR block has no setting for it. */
    readonly brdfDefines: Record<string, boolean | number>;
}

/** Has a graph with a PBR block do for the scene all that a PBRMaterial does. */
export function matchPbrMaterial(build: Build, { fades, brdfDefines }: PbrMatching): void {
    const { material } = build;
    const programs = Programs.of(build);
    const { pbr, cutsOut, isBlended, emission } = shadingOf(build);
    fillPrepass(build);
    if (!programs || !pbr) return;

    programs.add(Phase.Surface, { overrule: (defines) => void Object.assign(defines, brdfDefines) });
    programs.add(
        Phase.Surface,
        ...[faceNormals, bakedAnimation, environment, clipping, pointSize, multiview, temporalJitter].map((feature) =>
            feature(build),
        ),
    );
    programs.add(Phase.Color, ending(build));

    build.dependOn(() => !!material.useLogarithmicDepth);
    build.onEnd(leavePrepassWithoutDepthWrite(material));
    letGlowThrough(material);
    if (fades)
        build.onEnd(
            blendAlsoWhere(material, (mesh) => !material.ignoreAlpha && (mesh.visibility < 1 || material.alpha < 1)),
        );
    if (cutsOut || isBlended) drawInOtherPasses(build, Difference.Outline);
    else if (emission) drawInOtherPasses(build, Difference.Emission);
}
