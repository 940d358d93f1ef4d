/**
 * WebGPU counts the attributes and textures that a shader declares, and Babylon's blocks declare some that nothing
 * needs.
 */
import { declaredAs, isTexture, namesIn, splitAtEntry, usedAmong, withoutDeclarations } from "./shaderSource.js";

const ASSIGNMENT = /^\s*(?:\w+\s+)?(\w+)(?:\.[xyzw]+|\s*:[^=]+)?\s*\+?=(?!=)([^{}]*)$/;

/** The names that the outputs of a preprocessed vertex shader may depend on. */
function namesBehindOutputs(vertex: string): Set<string> {
    const { declarations, body } = splitAtEntry(vertex);
    // Functions and varyings are among the declarations, so whatever they mention counts as needed.
    const needed = new Set([
        "gl_Position",
        "gl_PointSize",
        "vertexOutputs",
        ...namesIn(withoutDeclarations(declarations, declaredAs("attribute", vertex))),
    ]);
    const sources = new Map<string, string[]>();
    for (const statement of body.split(";")) {
        const [, target, value] = ASSIGNMENT.exec(statement) ?? [];
        if (target) sources.set(target, [...(sources.get(target) ?? []), ...namesIn(value)]);
        else for (const name of namesIn(statement)) needed.add(name);
    }
    for (const name of needed) for (const source of sources.get(name) ?? []) needed.add(source);
    return needed;
}

/** Attributes that no output depends on become plain variables. */
export function withoutUnusedAttributes(vertex: string, isWgsl: boolean): string {
    const needed = namesBehindOutputs(vertex);
    return declaredAs("attribute", vertex)
        .filter(({ name }) => !needed.has(name))
        .reduce(
            (code, { name, text }) =>
                code
                    .replace(text, text.replace("attribute", isWgsl ? "var<private>" : ""))
                    .replace(RegExp(`vertexInputs\\.(${name})\\b`, "g"), "$1"),
            vertex,
        );
}

export function withoutUnusedTextures(code: string): string {
    const textures = declaredAs("uniform", code).filter(isTexture);
    const used = usedAmong(textures, code);
    return textures
        .filter((texture) => !used.includes(texture))
        .reduce(
            (rest, { name, text }) => rest.replace(text, "").replace(RegExp(`var ${name}Sampler\\s*:\\s*\\w+;`), ""),
            code,
        );
}
