/**
 * Babylon gives each varying a whole slot, read or not. This hands over only the numbers that the fragment shader
 * reads, four to a slot.
 */
import { type Declared, declaredAs, extended, type ShaderPair, withoutDeclarations } from "./shaderSource.js";

const AXES = "xyzw";

/** A varying's slots, as suffixes to its name. */
function rowsOf({ type, length }: Declared): string[] {
    const count = length || Number(/^mat(\d)/.exec(type)?.[1] ?? 0);
    return count ? Array.from({ length: count }, (_, i) => `[${i}]`) : [""];
}

const widthOf = ({ type }: Declared): number => Number(/^(?:vec|mat)(\d)/.exec(type)?.[1] ?? 1);

export const slotsOf = (varyings: readonly Declared[]): number => varyings.flatMap(rowsOf).length;

/** The scalars of a varying that the code may read, as suffixes to its name. */
function scalarsRead(varying: Declared, code: string): string[] {
    const [rows, width] = [rowsOf(varying), widthOf(varying)];
    // WGSL sends a matrix as four varyings, and reads it by the name that they share.
    const [, matrix, column] = /^(.+)_r([0-3])$/.exec(varying.name) ?? [];
    const name = matrix ? `(?:${varying.name}|${matrix}(?!\\[[^${column}]\\])(?:\\[\\d\\])?)` : varying.name;
    const read = new Set<string>();
    for (const [, index, swizzle] of code.matchAll(
        RegExp(`\\b${name}(?!\\w)(\\[\\w+\\])?(?:\\.([xyzwrgba]+)\\b)?`, "g"),
    )) {
        const isIndexed = rows[0] !== "";
        const axes =
            swizzle && isIndexed === !!index
                ? Array.from(swizzle, (letter) => AXES["xyzwrgba".indexOf(letter) % 4])
                : [...AXES.slice(0, width)];
        for (const row of rows.includes(index) ? [index] : rows)
            for (const axis of axes) read.add(width > 1 ? `${row}.${axis}` : row);
    }
    return [...read];
}

export interface PackingOptions {
    /** Starts the names of the packed varyings. */
    readonly prefix?: string;
    /** Keeps those that the fragment shader does not read, so that the vertex shader can be packed without it. */
    readonly keepsAll?: boolean;
}

/**
 * Takes preprocessed shaders. Each varying becomes a plain variable in both, which is copied to or from the packed
 * ones.
 */
export function packVaryings(
    { vertex, fragment }: ShaderPair,
    isWgsl: boolean,
    options: PackingOptions = {},
): ShaderPair {
    const { prefix = "surfacePacked", keepsAll = false } = options;
    const varyings = declaredAs("varying", vertex).filter(({ type }) => /^(float|f32|vec|mat)/.test(type));
    const isPacked = (name: string): boolean => varyings.some((varying) => varying.name === name);
    const inFragment = declaredAs("varying", fragment).filter(({ name }) => isPacked(name));
    // Babylon's WGSL copies every varying to a variable of the same name, which is no read.
    const readers = withoutDeclarations(fragment, inFragment).replace(
        /var<private> \w+: \w+;|^(\w+) = (?:mat4x4f\()?fragmentInputs\.\1(?:;|_r0.*)/gm,
        "",
    );

    const variableOf = (name: string): string => (isWgsl ? `${name}Unpacked` : name);
    const scalars = varyings.flatMap((varying) =>
        scalarsRead(varying, keepsAll ? varying.name : readers).map((suffix) => variableOf(varying.name) + suffix),
    );
    const slots = Array.from({ length: Math.ceil(scalars.length / 4) }, (_, i) =>
        [...scalars.slice(4 * i, 4 * i + 4), "0.0", "0.0", "0.0"].slice(0, 4),
    );
    const declared = slots
        .map((_, i) => (isWgsl ? `varying ${prefix}${i}: vec4f;\n` : `varying vec4 ${prefix}${i};\n`))
        .join("");

    const withVariables = (code: string, own: readonly Declared[]): string => {
        if (!isWgsl) return own.reduce((rest, { text }) => rest.replace(text, text.replace("varying", "")), code);
        const variables = varyings.map(({ name, type }) => `var<private> ${variableOf(name)}: ${type};\n`).join("");
        const renamed = withoutDeclarations(code, own).replace(
            /\b(?:vertexOutputs|fragmentInputs|input)\.(\w+)/g,
            (read, name: string) => (isPacked(name) ? variableOf(name) : read),
        );
        return variables + renamed;
    };
    const [output, input] = isWgsl ? ["vertexOutputs.", "fragmentInputs."] : ["", ""];
    return {
        vertex: extended(withVariables(vertex, varyings), {
            declared,
            last: slots.map((slot, i) => `${output}${prefix}${i} = vec4(${slot.join(", ")});\n`).join(""),
        }),
        fragment: extended(withVariables(fragment, inFragment), {
            declared,
            first: scalars.map((scalar, i) => `${scalar} = ${input}${prefix}${i >> 2}.${AXES[i & 3]};\n`).join(""),
        }),
    };
}
