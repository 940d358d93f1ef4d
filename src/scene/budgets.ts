/** Counts what a pair of shaders needs of the device, packs it where it is too much, and refuses what still is. */
import type { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.pure.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { packVaryings, slotsOf } from "../babylon/packVaryings.js";
import { preprocessed } from "../babylon/preprocessor.js";
import { type Declared, declaredAs, isTexture, type ShaderPair, usedAmong } from "../babylon/shaderSource.js";
import type { AbstractMesh, Defines, Mesh, NodeMaterial } from "../babylon/types.js";
import { withoutUnusedAttributes, withoutUnusedTextures } from "../babylon/unusedInputs.js";

/** Shaders, with the names of all that they declare. */
export interface FittedShaders extends ShaderPair {
    readonly attributes: string[];
    readonly uniforms: string[];
    readonly textures: string[];
}

const STAGES = ["vertex", "fragment"] as const;
/** WebGPU counts `front_facing`, which Babylon always declares, and some WebGL drivers count `gl_FragCoord`. */
const BUILT_IN_VARYINGS = 1;
/** Only a shader with more attributes than this can run out of them, or of vertex buffers. */
const FEW_ATTRIBUTES = 8;
/** What the null engine and Babylon Native state, in place of a true count of uniform vectors. */
const UNKNOWN_VECTORS = 16;
const STOCK_ORDER = [
    /^position$/,
    /^normal$/,
    /^tangent$/,
    /^uv\d?$/,
    /^color$/,
    /^matrices/,
    /^world\d/,
    /^previousWorld/,
    /^/,
];

/** Stands in for shaders that do not fit. */
export const NOTHING: Record<"glsl" | "wgsl", ShaderPair> = {
    glsl: { vertex: "void main(void) {\ngl_Position = vec4(0.0);\n}", fragment: "void main(void) {\n}" },
    wgsl: {
        vertex: "@vertex\nfn main(input: VertexInputs) -> FragmentInputs {\n}",
        fragment: "@fragment\nfn main(input: FragmentInputs) -> FragmentOutputs {\n}",
    },
};

const namesOf = (declared: readonly Declared[]): string[] => [...new Set(declared.map(({ name }) => name))];

function overLimit(needed: number, limit: number, what: string, remedy: string): RangeError | undefined {
    return needed > limit
        ? new RangeError(`it needs ${needed} ${what}, and this device has ${limit}. ${remedy}`)
        : undefined;
}

/** No driver needs fewer: single numbers share a vector, and each row of an array or a matrix has its own. */
function vectorsOf(uniforms: readonly Declared[]): number {
    const share = (uniform: Declared): number =>
        uniform.length || uniform.type.startsWith("mat") ? 0 : Number(/\d$/.exec(uniform.type) ?? 1) / 4;
    return Math.ceil(
        uniforms.reduce(
            (total, uniform) =>
                total + (share(uniform) || (uniform.length || 1) * Number(/^mat(\d)/.exec(uniform.type)?.[1] ?? 1)),
            0,
        ),
    );
}

export function checkStage(
    code: string,
    stage: (typeof STAGES)[number],
    material: NodeMaterial,
): RangeError | undefined {
    const engine = material.getScene().getEngine();
    const caps = engine.getCaps();
    const used = usedAmong(declaredAs("uniform", code), code);
    const textures = namesOf(used.filter(isTexture));
    const mostTextures = Math.min(
        stage === "vertex" ? caps.maxVertexTextureImageUnits : caps.maxTexturesImageUnits,
        (engine as WebGPUEngine).currentLimits?.maxSamplersPerShaderStage ?? Infinity,
    );
    const statedVectors = stage === "vertex" ? caps.maxVertexUniformVectors : caps.maxFragmentUniformVectors;
    const mostVectors = statedVectors > UNKNOWN_VECTORS ? statedVectors : Infinity;
    // Where bones do not fit, Babylon skins on the CPU.
    const vectors = vectorsOf(used.filter((uniform) => !isTexture(uniform) && !uniform.name.endsWith("Bones")));
    return (
        overLimit(
            textures.length,
            mostTextures,
            `samplers in its ${stage} shader (${textures.join(", ")})`,
            "Pack maps together, put layers in texture arrays, or give the mesh fewer shadows.",
        ) ??
        overLimit(
            vectors,
            mostVectors,
            `uniform vectors in its ${stage} shader`,
            "Use fewer curve points, waves or lights.",
        )
    );
}

/** Throws if they cannot fit. Shaders that fit as they are come back unchanged. */
export function fitToDevice(source: ShaderPair, material: NodeMaterial, defines: Defines): FittedShaders {
    const { maxVertexAttribs, maxVertexTextureImageUnits } = material.getScene().getEngine().getCaps();
    const isWgsl = material.shaderLanguage === ShaderLanguage.WGSL;
    const [vertex, fragment] = STAGES.map((stage) => preprocessed(source[stage], material, defines));
    const declaredIn = (pair: ShaderPair): Declared[] => STAGES.flatMap((stage) => declaredAs("uniform", pair[stage]));

    let pair = { vertex, fragment };
    if (checkVaryings(vertex, material)) pair = packVaryings(pair, isWgsl);
    if (declaredAs("attribute", vertex).length > FEW_ATTRIBUTES)
        pair.vertex = withoutUnusedAttributes(pair.vertex, isWgsl);
    if (namesOf(declaredIn(pair).filter(isTexture)).length > maxVertexTextureImageUnits) {
        for (const stage of STAGES) pair[stage] = withoutUnusedTextures(pair[stage]);
    }

    const attributes = namesOf(declaredAs("attribute", pair.vertex));
    const refusal =
        checkStage(pair.fragment, "fragment", material) ??
        checkStage(pair.vertex, "vertex", material) ??
        checkVaryings(pair.vertex, material) ??
        overLimit(
            attributes.length,
            maxVertexAttribs,
            `vertex attributes (${attributes.join(", ")})`,
            "Remove vertex data that the mesh does not need.",
        );
    if (refusal) throw refusal;

    const uniforms = declaredIn(pair);
    const isUnchanged = pair.vertex === vertex && pair.fragment === fragment;
    return {
        ...(isUnchanged ? source : pair),
        attributes,
        uniforms: namesOf(uniforms.filter((uniform) => !isTexture(uniform))),
        textures: namesOf(uniforms.filter(isTexture)),
    };
}

/**
 * Babylon binds an interleaved buffer once only if its attributes come one after another, and files are laid out for
 * this order.
 */
export function inStockOrder(attributes: readonly string[]): string[] {
    const rankOf = (name: string): number => STOCK_ORDER.findIndex((pattern) => pattern.test(name));
    return [...attributes].sort((a, b) => rankOf(a) - rankOf(b));
}

export function checkVertexBuffers(attributes: readonly string[], mesh: AbstractMesh): RangeError | undefined {
    const limit = (mesh.getEngine() as WebGPUEngine).currentLimits?.maxVertexBuffers;
    if (!limit || attributes.length <= limit) return undefined;
    const isInterleaved = (buffer?: VertexBuffer | null): buffer is VertexBuffer =>
        !!buffer && buffer.byteOffset + buffer.getSize(true) <= buffer.byteStride;
    const buffers = inStockOrder(attributes).map((name) => {
        const buffer = (mesh as Mesh).getVertexBuffer(name);
        return /^(world|previousWorld)\d$/.exec(name)?.[1] ?? (isInterleaved(buffer) ? buffer.getBuffer() : name);
    });
    const needed = buffers.filter((buffer, i) => buffer !== buffers[i - 1]).length;
    return overLimit(
        needed,
        limit,
        `vertex buffers (for ${attributes.join(", ")})`,
        "Remove vertex data that the mesh does not need, or interleave it.",
    );
}

/** Takes a preprocessed vertex shader. */
export function checkVaryings(vertex: string, material: NodeMaterial): RangeError | undefined {
    const most = material.getScene().getEngine().getCaps().maxVaryingVectors - BUILT_IN_VARYINGS;
    return overLimit(
        slotsOf(declaredAs("varying", vertex)),
        most,
        "varyings",
        "Give the mesh fewer shadows, or rebuild its normal per vertex.",
    );
}
