/** Reads and extends the text of a node material's two shaders. */
import { findText } from "./checked.js";

export interface ShaderPair {
    vertex: string;
    fragment: string;
}

export interface Declared {
    readonly name: string;
    readonly type: string;
    /** 0 if it is no array. */
    readonly length: number;
    /** The whole statement. */
    readonly text: string;
}

const ENTRY_POINT = /^(?:void main\(|@vertex|@fragment)[^{]*\{/m;

/** A shader in three: all before its entry point, that function's heading, and its statements. */
export function splitAtEntry(code: string): { declarations: string; heading: string; body: string } {
    const { 0: heading, index } = findText(code, ENTRY_POINT, "the entry point");
    return {
        declarations: code.slice(0, index),
        heading,
        body: code.slice(index! + heading.length, code.lastIndexOf("}")),
    };
}

/** Adds declarations before the entry point, and statements at its start and its end. */
export function extended(
    code: string,
    { declared = "", first = "", last = "" }: { declared?: string; first?: string; last?: string },
): string {
    const { declarations, heading, body } = splitAtEntry(code);
    return `${declarations}${declared}${heading}\n${first}${body}\n${last}}`;
}

/**
 * What preprocessed GLSL or WGSL declares with one of Babylon's keywords. WGSL's textures count as uniforms, as GLSL's
 * do.
 */
export function declaredAs(keyword: "attribute" | "varying" | "uniform", code: string): Declared[] {
    const glsl = String.raw`\b${keyword}\s+(?:\w+p\s+)?(?<type>\w+)\s+(?<name>\w+)\s*(?:\[(?<length>\w+)\])?\s*;`;
    const wgsl = String.raw`\b(?:${keyword}${keyword === "uniform" ? String.raw`|var(?=\s+\w+\s*:\s*texture_)` : ""})\s+(?<name>\w+)\s*:\s*(?<type>[^;]+);`;
    return [glsl, wgsl].flatMap((pattern) =>
        Array.from(code.matchAll(RegExp(pattern, "g")), ({ 0: text, groups }) => ({
            text,
            name: groups!.name,
            type: groups!.type,
            length: Number(groups!.length ?? /^array<.*, *(\d+)>/.exec(groups!.type)?.[1] ?? 0),
        })),
    );
}

export const isTexture = ({ type }: Declared): boolean => /sampler|texture_/.test(type);

export const namesIn = (code: string): string[] => code.match(/[A-Za-z_]\w*/g) ?? [];

/** Those that the code mentions beyond their declarations. */
export function usedAmong(declared: readonly Declared[], code: string): Declared[] {
    const names = new Set(namesIn(withoutDeclarations(code, declared)));
    return declared.filter(({ name }) => names.has(name));
}

export const withoutDeclarations = (code: string, declared: readonly Declared[]): string =>
    declared.reduce((rest, { text }) => rest.replace(text, ""), code);
