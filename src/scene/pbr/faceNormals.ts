import { screenHandedness } from "../../babylon/renderers.js";
import { replaceOwnValue, replaceVarying, varyingOf } from "../../babylon/stockText.js";
import { widthOf } from "../../babylon/types.js";
import type { Build } from "../../graph/emit/build.js";
import { isA } from "../../graph/query/links.js";
import { FLAT_SHADED } from "../../graph/emit/meshValues.js";
import { attributesBehind } from "../../graph/query/space.js";
import type { SceneFeature } from "../programs.js";
import { shadingOf } from "../shading.js";

/**
 * On a mesh with no normals, has the PBR block, and all else that reads its normal, shade each triangle flat. Lines and
 * points go unlit.
 */
export function faceNormals(build: Build): SceneFeature {
    const { material, scene } = build;
    const { pbr, blocks } = shadingOf(build);
    const normal = pbr!.worldNormal.connectedPoint;
    if (!normal || !(isA(normal.ownerBlock, "RebuildNormalBlock") || attributesBehind(normal).includes("normal")))
        return {};
    return {
        define(defines) {
            defines.setValue(FLAT_SHADED, !defines.NORMAL, true);
            defines.setValue("SURFACE_UNLIT", !defines.NORMAL && (material.wireframe || material.pointsCloud), true);
        },
        write(code) {
            const { source, defines, isWgsl } = code;
            if (defines.NORMAL) return;
            if (defines.SURFACE_UNLIT && !defines.UNLIT) source.fragment = `#define UNLIT\n${source.fragment}`;
            const { printer } = code.fragment;
            const position = `${varyingOf(pbr!.worldPosition.connectedPoint!, isWgsl)}.xyz`;
            const across = isWgsl ? `dpdx(${position}), dpdy(${position})` : `dFdx(${position}), dFdy(${position})`;
            const side = code.uniform(code.fragment, "surfaceSide", 1, (effect) =>
                effect.setFloat("surfaceSide", screenHandedness(scene)),
            );
            const flat = `${printer.type(4)}(${printer.vector(side)} * normalize(cross(${across})), 0.0)`;
            source.fragment = replaceVarying(source.fragment, normal, flat, isWgsl);
            // A normal that is rebuilt per pixel is a variable of this shader.
            for (const { outputs } of blocks.filter((block) => isA(block, "RebuildNormalBlock"))) {
                source.fragment = replaceOwnValue(
                    source.fragment,
                    outputs[0],
                    `${flat}.${"xyzw".slice(0, widthOf(outputs[0].type))}`,
                );
            }
        },
    };
}
