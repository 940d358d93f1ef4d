/** Edits of the text that Babylon's own blocks write, which let a node material do what a PBRMaterial does. */
import { findText, replaceText } from "./checked.js";
import { declaredAs, extended } from "./shaderSource.js";
import type { Block, Port } from "./types.js";

/** Variables of the PBR block's code. Gives the name, if that code still declares it. */
export function pbrVariable(fragment: string, name: string): string {
    findText(fragment, RegExp(`\\b(?:float|vec3|var) ${name}\\b`), "a variable of the PBR block");
    return name;
}

/** Keeps the PBR block's colour, before image processing, in a variable. */
export function keepLinearColor(fragment: string, declaration: string): string {
    return replaceText(
        fragment,
        /^#define CUSTOM_FRAGMENT_BEFORE_FOG$/m,
        `$&\n${declaration} = finalColor;`,
        "the PBR block's linear colour",
    );
}

export function imageProcessingFunction(fragment: string): string {
    return findText(fragment, /\bapplyImageProcessing(?=\(finalColor\))/, "image processing")[0];
}

/** The variable in which a FogBlock has how much of the surface shows. */
export function fogFactorVariable(fragment: string): string {
    return findText(fragment, /(\w+)(?:: f32)? = CalcFogFactor\(/, "the fog's factor")[1];
}

/** Multiplies the PBR block's alpha after its test, and before highlights and reflections add to it. */
export function scaleAlpha(fragment: string, factor: string): string {
    const blending = "#ifndef ALPHABLEND\n#define ALPHABLEND\n#endif";
    return replaceText(
        fragment,
        / = albedoOpacityOut\.alpha;/,
        ` = albedoOpacityOut.alpha * ${factor};\n${blending}`,
        "the PBR block's alpha",
    );
}

/** A WGSL shader that peels depth has three outputs, and none is the colour. */
export function withoutColorOutput(fragment: string): string {
    return replaceText(fragment, /^fragmentOutputs\.color = fragmentOutputsColor;/m, "", "the colour output");
}

export function withoutLogarithmicDepth(fragment: string): string {
    return replaceText(fragment, /^(?:gl_FragDepthEXT|fragmentOutputs\.fragDepth) = log2.*;/m, "", "logarithmic depth");
}

/** Babylon's name for a value of the vertex shader in the fragment shader. */
export function varyingOf({ associatedVariableName }: Port, isWgsl: boolean): string {
    return `${isWgsl ? "fragmentInputs." : ""}v_${associatedVariableName}`;
}

/** Puts an expression of four components wherever the fragment shader reads the varying of an output. */
export function replaceVarying(
    fragment: string,
    { associatedVariableName }: Port,
    value: string,
    isWgsl: boolean,
): string {
    const pattern = RegExp(
        `\\b${isWgsl ? "(?:input|fragmentInputs)\\." : "(?<!vec4 )"}v_${associatedVariableName}\\b`,
        "g",
    );
    return replaceText(fragment, pattern, value, "the PBR block's normal");
}

/** Gives another value to the variable of one of our own outputs, wherever this shader declares it. */
export function replaceOwnValue(code: string, { associatedVariableName }: Port, value: string): string {
    return code.replace(RegExp(`((?:vec\\d|var) ${associatedVariableName}(?:: \\w+)? = ).*;`, "g"), `$1${value};`);
}

/** A BonesBlock leaves its bones out under a baked animation, and has nothing in their place. */
export function poseByBakedAnimation(vertex: string, { outputs: [output] }: Block, isWgsl: boolean): string {
    const name = output.associatedVariableName;
    const posed = `$1$2;\n{\n${isWgsl ? "var" : "mat4"} finalWorld = ${name};\n#include<bakedVertexAnimation>\n${name} = finalWorld;\n}`;
    return replaceText(
        vertex,
        RegExp(`^(.* ${name}(?:: \\w+)? = )(\\S+) \\* influence\\d*;`, "m"),
        posed,
        "the bones' matrix",
    );
}

/** The WGSL of a MorphTargetsBlock omits the owners of its targets and of some influences, and assigns to swizzles. */
export function withWorkingMorphWgsl(vertex: string): string {
    return replaceText(
        vertex,
        /(?:uniforms\.)?\bmorphTargetInfluences\[/g,
        "uniforms.morphTargetInfluences[",
        "morph influences",
    )
        .replace(/\((?=(?:position|normal|tangent|uv2?_|color)\d+ - )/g, "(vertexInputs.")
        .replace(/^(\w+)\.xyz \+= (.*);/gm, "$1 += vec4f($2, 0.0);")
        .replace(/^(\w+)\.xy \+= /gm, "$1 += ");
}

/**
 * The WGSL of the reflection and clear coat blocks omits `uniforms.` before some names, so variables of those names
 * stand in.
 */
export function aliasReflectionUniforms(fragment: string): string {
    findText(fragment, /^uniform vReflectionPosition\d*:/m, "the reflection's uniforms");
    const uniforms = declaredAs("uniform", fragment).filter(({ name }) =>
        /^vReflection(Position|FilteringInfo)/.test(name),
    );
    return extended(fragment, {
        declared: uniforms.map(({ name, type }) => `var<private> ${name}: ${type};\n`).join(""),
        first: uniforms.map(({ name }) => `${name} = uniforms.${name};\n`).join(""),
    });
}

/** The PBR block's WGSL for `forceNormalForward` gives its position two owners, and its sign a wrong one. */
export function withWorkingForwardNormalWgsl(fragment: string): string {
    const signed = replaceText(
        fragment,
        /\b(?:scene|uniforms)\.(invertNormal\d*)\b/g,
        "uniforms.$1",
        "forceNormalForward",
    );
    return signed.replaceAll("fragmentInputs.input.", "input.");
}

/** A ReflectionBlock flips z in a right-handed scene, which is right for a cube and wrong for a mirror. */
export function withReflectionFlipped(fragment: string, isFlipped: boolean): string {
    return replaceText(
        fragment,
        /^\s*#ifdef REFLECTIONMAP_OPPOSITEZ\d*/gm,
        `#if${isFlipped ? "" : "n"}def REFLECTION`,
        "the reflection's handedness",
    );
}

/** A ReflectionBlock passes on a direction that it does not declare. */
export function withDominantDirection(fragment: string, direction: string): string {
    return replaceText(
        fragment,
        /^\s*, vReflectionDominantDirection$/m,
        `, ${direction}`,
        "the irradiance's direction",
    );
}

/** Where a FragmentOutputBlock leaves its colour. */
export function colorVariable(fragment: string, isWgsl: boolean): string {
    return findText(
        fragment,
        isWgsl ? /\bfragmentOutputsColor(?= +=)/ : /\bgl_FragColor(?= +=)/,
        "the output's colour",
    )[0];
}

/** The PBR block's WGSL keeps the view in a variable, where the code for cascades looks for a uniform. */
export const VIEW_FOR_CASCADES = "view";
