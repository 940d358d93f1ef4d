import {
    aliasReflectionUniforms,
    withWorkingForwardNormalWgsl,
    withWorkingMorphWgsl,
    VIEW_FOR_CASCADES,
} from "../babylon/stockText.js";
import type { SceneFeature } from "./programs.js";

/**
 * What Babylon's blocks get wrong, above all in WGSL. A shader that does not compile blanks the whole frame on WebGPU.
 */
export const STOCK_BLOCK_FIXES: SceneFeature = {
    overrule(defines) {
        // The PBR block would bring in code that needs an extension of WebGL 1, used or not.
        if (defines.NUM_SAMPLES && !defines.REALTIME_FILTERING) defines.NUM_SAMPLES = "0";
    },
    write(code) {
        const { source, defines, build } = code;
        if (!code.isWgsl) return;
        if (defines.MORPHTARGETS) source.vertex = withWorkingMorphWgsl(source.vertex);
        if (defines.REFLECTION) source.fragment = aliasReflectionUniforms(source.fragment);
        if (defines.FORCENORMALFORWARD) source.fragment = withWorkingForwardNormalWgsl(source.fragment);
        if (Object.keys(defines).some((name) => /^SHADOWCSM\d+$/.test(name) && defines[name])) {
            code.uniform(code.vertex, VIEW_FOR_CASCADES, 16, (effect) =>
                effect.setMatrix(VIEW_FOR_CASCADES, build.scene.getViewMatrix()),
            );
        }
    },
};
