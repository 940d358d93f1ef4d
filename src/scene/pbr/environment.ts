import type { ReflectionBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/reflectionBlock.pure.js";
import { drawTargetFirst } from "../../babylon/materialHooks.js";
import { dominantDirectionOf } from "../../babylon/renderers.js";
import { withDominantDirection, withReflectionFlipped } from "../../babylon/stockText.js";
import type { BaseTexture } from "../../babylon/types.js";
import type { Build } from "../../graph/emit/build.js";
import type { SceneFeature } from "../programs.js";
import { shadingOf } from "../shading.js";

/** Mirrors and probes, and environments that bring a map of their diffuse light. */
export function environment(build: Build): SceneFeature {
    const { material, scene } = build;
    const reflection = shadingOf(build).pbr!.reflection.sourceBlock as ReflectionBlock | null;
    if (!reflection) return {};
    const texture = (): BaseTexture | null => reflection.texture ?? scene.environmentTexture;
    build.dependOn(() => reflection.texture?.isCube);
    build.onEnd(drawTargetFirst(material, () => reflection.texture));
    build.onReadyCheck(() => texture()?.irradianceTexture?.isReadyOrNotBlocking() ?? true);
    return {
        define(defines) {
            const irradiance = texture()?.irradianceTexture;
            defines.setValue(
                "SURFACE_IRRADIANCE_MAP",
                !!irradiance && (dominantDirectionOf(irradiance) ? "DIRECTED" : "PLAIN"),
                true,
            );
        },
        overrule(defines) {
            defines.USEIRRADIANCEMAP = !!defines.SURFACE_IRRADIANCE_MAP;
            defines.USE_IRRADIANCE_DOMINANT_DIRECTION = defines.SURFACE_IRRADIANCE_MAP === "DIRECTED";
            if (defines.USEIRRADIANCEMAP) defines.USESPHERICALFROMREFLECTIONMAP = defines.USESPHERICALINVERTEX = false;
            // The block's call names this define without the number that the block gives it.
            if (defines.USEIRRADIANCEMAP) defines.REFLECTIONMAP_3D = !!texture()?.isCube;
            // As PBRMaterial does, since filtering as it draws needs the pixel's own direction.
            if (defines.REALTIME_FILTERING) defines.USESPHERICALINVERTEX = false;
        },
        write(code) {
            const { defines, source } = code;
            if (!defines.REFLECTION) return;
            const { isCube } = texture()!;
            if (!isCube && scene.useRightHandedSystem)
                source.fragment = withReflectionFlipped(source.fragment, texture()!.invertZ);
            if (!defines.USEIRRADIANCEMAP) return;
            const irradiance = (): BaseTexture | null => texture()?.irradianceTexture ?? null;
            code.texture("irradianceSampler", isCube, (effect) => effect.setTexture("irradianceSampler", irradiance()));
            if (!defines.USE_IRRADIANCE_DOMINANT_DIRECTION) return;
            const name = "surfaceDominantDirection";
            const direction = code.uniform(
                code.fragment,
                name,
                3,
                (effect) => irradiance() && effect.setVector3(name, dominantDirectionOf(irradiance()!)!),
            );
            source.fragment = withDominantDirection(source.fragment, code.fragment.printer.vector(direction));
        },
    };
}
