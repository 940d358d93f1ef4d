/** Turns a node material's shaders into functions that another shader can declare and call. */
import { type Declared, declaredAs, splitAtEntry, usedAmong, withoutDeclarations } from "./shaderSource.js";

/** What only a whole shader may say. */
const PREAMBLE = /^\s*(#extension .*|precision highp float;)\s*$/gm;

/** Every stock material has these functions already. */
export const withoutHelperFunctions = (code: string): string => code.replace(/#include<helperFunctions>/g, "");

/** Gives a variable one value, in place of whatever its block assigns to it. */
export function withValue(code: string, variable: string, value: string, isWgsl: boolean): string {
    const { declarations, heading, body } = splitAtEntry(code);
    const rest = body.replace(RegExp(`^\\s*(?:\\w+ )?${variable}(?:\\s*: [\\w<>]+)? = .*;`, "gm"), "");
    return `${declarations}${heading}\n${isWgsl ? "var" : "mat4"} ${variable} = ${value};${rest}}`;
}

/** Has a shader read something else wherever it reads a uniform or a varying. */
export function withReadsReplaced(code: string, name: string, value: string): string {
    const { declarations, heading, body } = splitAtEntry(code);
    return `${declarations}${heading}${body.replace(RegExp(`(?<![.\\w])(?:(?:uniforms|fragmentInputs|input)\\.)?${name}\\b`, "g"), value)}}`;
}

export function withoutUnusedUniforms(code: string): string {
    const uniforms = declaredAs("uniform", code).filter(({ type }) => !/sampler|texture_/.test(type));
    const used = usedAmong(uniforms, code);
    const unused = uniforms.filter((uniform) => !used.includes(uniform));
    return withoutDeclarations(code, unused);
}

export interface ShaderFunction {
    /** The function, after all that it needs declared. */
    readonly text: string;
    /** The attributes that it takes, after its first parameters. */
    readonly attributes: readonly Declared[];
}

/**
 * Takes a preprocessed shader. Its attributes become parameters, so that they clash with none of the caller's.
 * For those that the mesh lacks, `attributeNames` finds the variables that stand in, which become local.
 */
export function asFunction(
    code: string,
    name: string,
    first: string[],
    attributeNames: readonly string[],
    isWgsl: boolean,
): ShaderFunction {
    const declared = declaredAs("attribute", code);
    const attributes = usedAmong(declared, code);
    const { declarations, body } = splitAtEntry(withoutDeclarations(code, declared).replace(PREAMBLE, ""));
    const standIn = RegExp(`^\\s*(?:var<private>|vec\\d|float) (?:${attributeNames.join("|")})\\b.*`, "gm");
    const locals = attributeNames.length ? (declarations.match(standIn) ?? []) : [];
    const parameters = [
        ...first,
        ...attributes.map(({ name: parameter, type }) => (isWgsl ? `${parameter}: ${type}` : `${type} ${parameter}`)),
    ];
    const statements = body
        .replace(/\bvertexInputs\.(\w+)/g, (read, member: string) => (attributeNames.includes(member) ? member : read))
        .replace(/\binput\./g, "fragmentInputs.");
    const heading = `${isWgsl ? "fn" : "void"} ${name}(${parameters.join(", ")}) {`;
    const outside = locals.length ? declarations.replace(standIn, "") : declarations;
    return {
        text: `${outside}\n${heading}\n${locals.join("\n").replaceAll("<private>", "")}\n${statements}\n}\n`,
        attributes,
    };
}
