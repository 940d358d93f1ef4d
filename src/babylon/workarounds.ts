/**
 * Faults of Babylon's stock blocks that would spoil a material of ours, mended in any material that holds one of our
 * blocks.
 */
import type { Observable } from "@babylonjs/core/Misc/observable.pure.js";
import { findText, privateMember, replaceText } from "./checked.js";
import { declareFirst } from "./nodeMaterial.js";
import type { AbstractMesh, BuildState, Defines, Effect, NodeMaterial, Scene } from "./types.js";

/** What these need of one build of a material. */
export interface BuildHooks {
    readonly material: NodeMaterial;
    readonly scene: Scene;
    readonly language: "glsl" | "wgsl";
    readonly vertex: BuildState;
    readonly fragment: BuildState;
    listen<T>(observable: Observable<T>, callback: (event: T) => unknown): void;
    dependOn<T>(read: () => T): T;
    onBindMesh(bind: (effect: Effect, mesh: AbstractMesh) => void): void;
    onDefines(prepare: (defines: Defines, material: NodeMaterial, mesh?: AbstractMesh) => void): void;
    onCode(edit: (defines: Defines) => void): void;
}

/**
 * Babylon declares these whether the mesh has them or not, and each takes one of WebGPU's 8 vertex buffers or WebGL's
 * 16 attributes.
 */
const ALWAYS_DECLARED = /^(color|instanceColor|matrices(Indices|Weights)(Extra)?)$/;

/** The define under which an attribute exists, or none for one that always does. */
function defineOf(attribute: string): string | undefined {
    if (ALWAYS_DECLARED.test(attribute)) return `SURFACE_${attribute}`;
    if (/^world\d$/.test(attribute)) return "INSTANCES";
    return attribute === "uv" ? "UV1" : /^(normal|tangent|uv\d)$/.exec(attribute)?.[0].toUpperCase();
}

function defineAttributes({ attributes }: BuildState, defines: Defines, mesh?: AbstractMesh): void {
    if (!privateMember(defines, "_areAttributesDirty")) return;
    for (const name of attributes)
        if (ALWAYS_DECLARED.test(name)) defines.setValue(defineOf(name)!, !!mesh?.isVerticesDataPresent(name), true);
}

/** Attributes that the mesh lacks become constants. Stock WGSL would also read them from the vertex's inputs. */
function dropAbsentAttributes(vertex: BuildState, defines: Defines): void {
    const isAbsent = (name: string): boolean => defineOf(name) !== undefined && !defines[defineOf(name)!];
    let code = vertex.compilationString.replace(/vertexInputs\.(\w+)/g, (read, name: string) =>
        isAbsent(name) ? name : read,
    );
    for (const name of vertex.attributes) {
        if (!ALWAYS_DECLARED.test(name) || !isAbsent(name)) continue;
        const [line, type] = findText(code, RegExp(`^attribute (?:(vec4) ${name}|${name}: vec4f);`, "m"), "attributes");
        code = code.replace(line, `${type ?? "var<private>"} ${name} = vec4(0., 0., 0., 1.);`);
    }
    vertex.compilationString = code;
}

/**
 * Stock WGSL omits `uniforms.` before the matrices of textures and reflections. Each pattern also takes the text once
 * Babylon has mended it.
 */
function qualifyMatrices({ vertex, fragment }: BuildHooks, defines: Defines): void {
    if (defines.REFLECTION) {
        fragment.compilationString = replaceText(
            fragment.compilationString,
            /^\s*, (?:uniforms\.)?(reflectionMatrix\d*)$/gm,
            ", uniforms.$1",
            "reflection",
        );
    }
    if (vertex.uniforms.includes("textureTransform")) {
        const pattern = /(?:vec2f)?\((?:uniforms\.)?(textureTransform\d* \* .*)\)(?:\.xy)?;/g;
        vertex.compilationString = replaceText(vertex.compilationString, pattern, "(uniforms.$1).xy;", "textures");
    }
}

export function applyWorkarounds(build: BuildHooks): void {
    const { material, scene, vertex, fragment } = build;
    // After a build Babylon refreshes the current pass's shaders only, and not a mirror's or a shadow's.
    build.listen(material.onBuildObservable, () => material.markDirty(true));
    for (const block of material.attachedBlocks) {
        // Stock morphs are bound once for all the meshes that share a material.
        if (block.getClassName() === "MorphTargetsBlock")
            build.onBindMesh((effect, mesh) => block.bind(effect, material, mesh as never));
        // A stock reflection keeps to the kind of environment that the scene had, or lacked, when it was built.
        if (block.getClassName() === "ReflectionBlock") build.dependOn(() => scene.environmentTexture?.isCube);
    }
    build.onDefines((defines, _material, mesh) => {
        defineAttributes(vertex, defines, mesh);
        // A rebuild clears these, and nothing sets them again.
        defines.AREALIGHTSUPPORTED = defines.AREALIGHTNOROUGHTNESS = true;
    });
    build.onCode((defines) => {
        dropAbsentAttributes(vertex, defines);
        if (build.language === "wgsl") qualifyMatrices(build, defines);
    });
    // A phone reads 16 bits from a sampler that asks for no more, and an engine can be set to do all its maths so.
    if (build.language === "glsl" && scene.getEngine().getCaps().highPrecisionShaderSupported) {
        for (const state of [vertex, fragment])
            declareFirst(state, "precision highp float;\nprecision highp sampler2D;\n");
    }
}
