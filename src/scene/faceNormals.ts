import type { Build } from "../graph/build.js";
import { blocksOf, feedOf, isA } from "../graph/links.js";
import { attributesBehind } from "../graph/space.js";
import { PassCode } from "./passCode.js";

/** On a mesh with no normals, has the PBR block, and all else that reads its normal, shade each triangle flat as PBRMaterial does. */
export function shadeFlatWithoutNormals(build: Build): void {
    const { material, scene, fragment } = build;
    let isUsed = false;
    build.onCode((defines) => {
        const pbr = defines.NORMAL ? undefined : blocksOf(material).find((block) => isA(block, "PBRMetallicRoughnessBlock"));
        const source = pbr && feedOf(pbr, "worldNormal");
        if (!source || !(isA(source.ownerBlock, "RebuildNormalBlock") || attributesBehind(source).includes("normal"))) return;
        isUsed = true;
        const code = new PassCode(build);
        const [normal, position] = [source, feedOf(pbr, "worldPosition")!].map((port) => `v_${port.associatedVariableName}`);
        const side = code.fragment.printer.vector(code.uniform(code.fragment, "surfaceSide", 1));
        const [read, flat] = code.isWgsl
            ? [`(input|fragmentInputs)\\.${normal}`, `vec4f(${side} * normalize(cross(dpdx(input.${position}.xyz), dpdy(input.${position}.xyz))), 0.0)`]
            : [`(?<!vec4 )${normal}`, `vec4(${side} * normalize(cross(dFdx(${position}.xyz), dFdy(${position}.xyz))), 0.0)`];
        fragment.compilationString = fragment.compilationString.replace(RegExp(`\\b${read}\\b`, "g"), flat);
        code.apply();
    });
    build.onBind((effect) => isUsed && effect.setFloat("surfaceSide", scene.bindEyePosition(null).w));
}
