import { widthOf } from "../graph/babylon.js";
import type { Build } from "../graph/build.js";
import { blocksOf, feedOf, isA } from "../graph/links.js";
import { FLAT_SHADED } from "../graph/meshValues.js";
import { attributesBehind } from "../graph/space.js";
import { PassCode } from "./passCode.js";

/** On a mesh with no normals, has the PBR block, and all else that reads its normal, shade each triangle flat as PBRMaterial does. */
export function shadeFlatWithoutNormals(build: Build): void {
    const { material, scene, fragment } = build;
    const blocks = blocksOf(material);
    const pbr = blocks.find((block) => isA(block, "PBRMetallicRoughnessBlock"));
    const source = pbr && feedOf(pbr, "worldNormal");
    if (!source || !(isA(source.ownerBlock, "RebuildNormalBlock") || attributesBehind(source).includes("normal"))) return;

    let isUsed = false;
    build.onDefines((defines) => defines.setValue(FLAT_SHADED, !defines.NORMAL, true));
    build.onCode((defines) => {
        if (defines.NORMAL) return;
        isUsed = true;
        const code = new PassCode(build);
        const { printer } = code.fragment;
        const [normal, position] = [source, feedOf(pbr, "worldPosition")!].map((port) => `v_${port.associatedVariableName}`);
        const across = code.isWgsl ? `dpdx(input.${position}.xyz), dpdy(input.${position}.xyz)` : `dFdx(${position}.xyz), dFdy(${position}.xyz)`;
        const flat = `${printer.type(4)}(${printer.vector(code.uniform(code.fragment, "surfaceSide", 1))} * normalize(cross(${across})), 0.0)`;
        const replace = (pattern: string, text: string): string =>
            (fragment.compilationString = fragment.compilationString.replace(RegExp(pattern, "g"), text));
        replace(code.isWgsl ? `\\b(input|fragmentInputs)\\.${normal}\\b` : `\\b(?<!vec4 )${normal}\\b`, flat);
        // A normal that is rebuilt per pixel is a variable of this shader.
        for (const { outputs } of blocks.filter((block) => isA(block, "RebuildNormalBlock"))) {
            const [{ associatedVariableName: name, type }] = outputs;
            replace(`((?:vec\\d|var) ${name}(?:: \\w+)? = ).*;`, `$1${flat}.${"xyzw".slice(0, widthOf(type))};`);
        }
        code.apply();
    });
    build.onBind((effect) => isUsed && effect.setFloat("surfaceSide", scene.bindEyePosition(null).w));
}
