/**
 * A shader as the device will see it, for counting what it needs. Babylon's own preprocessor is in neither its script
 * bundle nor its index, and runs only once it is too late to change the shader.
 */
import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { babylonChanged } from "./checked.js";
import type { Defines, NodeMaterial } from "./types.js";

type Macros = Map<string, string>;

const INCLUDE = /#include\s?<(.+)>(?:\((.*)\))*(?:\[(.*)\])*/g;
const COMMENT = /\/\*[^]*?\*\/|\/\/.*/g;
const COMPARISONS: Record<string, ((a: number, b: number) => boolean) | undefined> = {
    "==": (a, b) => a === b,
    "!=": (a, b) => a !== b,
    "<=": (a, b) => a <= b,
    ">=": (a, b) => a >= b,
    "<": (a, b) => a < b,
    ">": (a, b) => a > b,
};

function withIncludes(code: string, material: NodeMaterial, counts: Record<string, number>): string {
    return code.replace(INCLUDE, (_line, name: string, substitutions?: string, indices?: string) => {
        let text = ShaderStore.GetIncludesShadersStore(material.shaderLanguage)[name];
        if (text === undefined) throw babylonChanged(`the shader include ${name}`);
        const pairs = substitutions?.split(",") ?? [];
        for (let i = 0; i < pairs.length; i += 2) text = text.replace(RegExp(pairs[i], "g"), pairs[i + 1]);
        if (indices !== undefined) {
            // With no uniform buffers, each member of a light is a uniform of its own.
            if (!material.getScene().getEngine().supportsUniformBuffers)
                text = text.replace(/light\{X\}\.(\w*)/g, "$1{X}");
            const [first, end] = indices.split("..");
            const copies = end
                ? Array.from({ length: (counts[end] ?? Number(end)) - Number(first) }, (_, i) =>
                      String(Number(first) + i),
                  )
                : [first];
            text = copies.map((index) => text.replaceAll("{X}", index)).join("\n");
        }
        return withIncludes(text, material, counts);
    });
}

/** A comparison with a name that is not defined is false, as in Babylon. */
function holds(condition: string, macros: Macros): boolean {
    const tokens = condition.replace(/defined\s*\(\s*(\w+)\s*\)/g, "$1").match(/[\w.-]+|[=!<>]=|&&|\|\||\S/g) ?? [];
    const takes = (token: string): boolean => tokens[0] === token && !!tokens.shift();
    const numberOf = (token: string): number => parseInt(macros.get(token) ?? token);
    const term = (): boolean => {
        if (takes("!")) return !term();
        if (takes("(")) return [either(), takes(")")][0];
        const name = tokens.shift()!;
        const compare = COMPARISONS[tokens[0]!];
        if (!compare) return macros.has(name);
        const [a, b] = [numberOf(name), numberOf(tokens.splice(0, 2)[1])];
        return !Number.isNaN(a + b) && compare(a, b);
    };
    const chain = (operator: string, operand: () => boolean): boolean[] => [
        operand(),
        ...(takes(operator) ? chain(operator, operand) : []),
    ];
    const either = (): boolean => chain("||", () => !chain("&&", term).includes(false)).includes(true);
    return either();
}

function withoutConditionals(code: string, macros: Macros): string {
    const kept: string[] = [];
    /** For each open #if: whether its lines are kept, and whether an #else has nothing left to take. */
    const open = [{ isKept: true, isSettled: true }];
    for (const line of code.split("\n")) {
        const [, directive, rest] = (line.includes("#") && /^\s*#(\w+)\s*(.*)/.exec(line)) || [];
        const current = open[open.length - 1];
        if (directive?.startsWith("if")) {
            const isKept = current.isKept && holds(rest, macros) !== (directive === "ifndef");
            open.push({ isKept, isSettled: isKept || !current.isKept });
        } else if (directive === "else" || directive === "elif") {
            current.isKept = !current.isSettled && (directive === "else" || holds(rest, macros));
            current.isSettled ||= current.isKept;
        } else if (directive === "endif") {
            open.pop();
        } else if (current.isKept) {
            if (directive === "define") define(rest, macros);
            kept.push(line);
        }
    }
    return kept.join("\n");
}

function define(text: string, macros: Macros): void {
    const [name, value = ""] = text.trim().split(" ");
    macros.set(name, value);
}

/** The code with no includes, conditionals or comments, and with numbers for the lengths of arrays. */
export function preprocessed(code: string, material: NodeMaterial, defines: Defines): string {
    const engine = material.getScene().getEngine();
    const macros: Macros = new Map([[engine.shaderPlatformName, ""]]);
    for (const text of defines.toString().split("#define ").slice(1)) define(text, macros);
    const ofEngine = {
        IS_NDC_HALF_ZRANGE: engine.isNDCHalfZRange,
        USE_REVERSE_DEPTHBUFFER: engine.useReverseDepthBuffer,
        USE_EXACT_SRGB_CONVERSIONS: engine.useExactSrgbConversions,
    };
    for (const [name, isDefined] of Object.entries(ofEngine)) if (isDefined) define(name, macros);
    const counts = {
        maxSimultaneousLights: material.maxSimultaneousLights,
        maxSimultaneousMorphTargets: defines.NUM_MORPH_INFLUENCERS,
    };
    const kept = withoutConditionals(withIncludes(code, material, counts).replace(COMMENT, ""), macros);
    return kept.replace(/(?<=\[)[A-Za-z_]\w*(?=\])/g, (length) => macros.get(length) || length);
}
