/** Faults of Babylon's stock blocks that would spoil a material of ours, mended in any material that holds one of our blocks. */
import type { Defines } from "./babylon.js";
import type { Build } from "./build.js";
import { attributeOf, isA } from "./links.js";

/** Babylon declares these whether the mesh has them or not, and each takes one of WebGPU's 8 vertex buffers or WebGL's 16 attributes. */
const ALWAYS_DECLARED = ["color", "instanceColor", "matricesIndices", "matricesWeights", "matricesIndicesExtra", "matricesWeightsExtra"];

/** The define under which an attribute exists, or none for one that always does. */
function defineOf(attribute: string): string | undefined {
    if (ALWAYS_DECLARED.includes(attribute)) return `SURFACE_HAS_${attribute}`;
    if (/^world[0-3]$/.test(attribute)) return "INSTANCES";
    return attribute === "uv" ? "UV1" : /^(normal|tangent|uv[2-6])$/.exec(attribute)?.[0].toUpperCase();
}

function dropAbsentAttributes({ vertex }: Build, defines: Defines): void {
    vertex.compilationString = vertex.compilationString.replace(/^attribute (?:vec4 (\w+)|(\w+): vec4f);/gm, (line, glsl?: string, wgsl?: string) => {
        const name = (glsl ?? wgsl)!;
        if (!ALWAYS_DECLARED.includes(name) || defines[defineOf(name)!]) return line;
        return glsl ? `vec4 ${name} = vec4(0., 0., 0., 1.);` : `var<private> ${name} = vec4f(0., 0., 0., 1.);`;
    });
}

/** A MorphTargetsBlock reads the second uv set whether or not anything reads its result, and that may take the eighth vertex buffer. */
function dropUnreadUvs({ material, vertex }: Build): void {
    const readers = material.attachedBlocks.flatMap((block) => (attributeOf(block) === "uv2" ? block.outputs[0].connectedBlocks : []));
    if (readers.some((reader) => !isA(reader, "MorphTargetsBlock") || reader.getOutputByName("uv2Output")!.hasEndpoints)) return;
    vertex.compilationString = vertex.compilationString.replace("attribute uv2: vec2f;", "var<private> uv2: vec2f;").replace(/vertexInputs\.uv2\b/g, "uv2");
}

/** Stock WGSL reads attributes that the mesh lacks, and omits `uniforms.` before the matrices of textures and reflections. */
function mendWgsl({ vertex, fragment }: Build, defines: Defines): void {
    fragment.compilationString = fragment.compilationString.replace(/^\s*, (reflectionMatrix\d*)$/m, ", uniforms.$1");
    const isMissing = (attribute: string): boolean => defineOf(attribute) !== undefined && !defines[defineOf(attribute)!];
    vertex.compilationString = vertex.compilationString
        .replace(/vertexInputs\.(\w+)/g, (read, attribute: string) => (isMissing(attribute) ? attribute : read))
        .replace(/vec2f\((textureTransform\d* \* .*)\);/g, "(uniforms.$1).xy;");
}

export function mendStockBlocks(build: Build): void {
    const { material, scene } = build;
    // After a build Babylon refreshes the current pass's shaders only, and not a mirror's or a shadow's.
    build.listen(material.onBuildObservable, () => material.markDirty(true));
    for (const block of material.attachedBlocks) {
        // Stock morphs are bound once for all the meshes that share a material.
        if (isA(block, "MorphTargetsBlock")) build.onBindMesh((effect, _material, mesh) => block.bind(effect, material, mesh));
        // A stock reflection never lights a material that was built before the scene had an environment.
        if (isA(block, "ReflectionBlock")) build.dependOn(() => !scene.environmentTexture);
    }
    build.onDefines((defines, _material, mesh) => {
        if (!defines._areAttributesDirty) return;
        for (const attribute of ALWAYS_DECLARED) defines.setValue(defineOf(attribute)!, !!mesh?.isVerticesDataPresent(attribute), true);
    });
    build.onCode((defines) => dropAbsentAttributes(build, defines));
    if (build.language === "glsl") return;
    build.onCode(() => dropUnreadUvs(build));
    build.onCode((defines) => mendWgsl(build, defines));
}
