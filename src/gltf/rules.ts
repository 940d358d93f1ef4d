import { HeightBlendMode } from "../blocks/height/blendModes.js";
import type { LayerOptions } from "../materials/layerOptions.js";
import type { GltfJson } from "./paintSet.js";

/**
 * A layer's options, as JSON can hold them too: a map or a Godot curve may be a file's path, a colour three numbers,
 * and an enum's member its name.
 */
export type LayerRule = { [K in keyof LayerOptions]?: LayerOptions[K] | string | readonly unknown[] } & {
    /** A material of the glTF, whose maps and factors the layer starts from. */
    from?: string;
};

export interface HeightBlendRule {
    /** The glTF material to replace. It is also where the base starts from. */
    material: string | RegExp;
    base?: LayerRule;
    /** A name alone is short for `{ from: name }`. */
    layers: readonly (LayerRule | string)[];
    mode?: HeightBlendMode | keyof typeof HeightBlendMode;
    srgbPaint?: boolean;
    transition?: number;
}

const KEYS = ["material", "base", "layers", "mode", "srgbPaint", "transition"];

/** A rule's layers in full. It throws if the rule has the wrong shape, as one written in JSON can. */
export function layersOf(rule: HeightBlendRule): LayerRule[] {
    const unknown = Object.keys(rule).find((key) => !KEYS.includes(key));
    if (unknown) throw new Error(`its rule has no option ${JSON.stringify(unknown)}. A map belongs in "base" or in one of the "layers".`);
    if (!Array.isArray(rule.layers)) throw new Error("its rule needs a list of layers.");
    return (rule.layers as HeightBlendRule["layers"]).map((layer, i) => {
        if (typeof layer === "string") return { from: layer };
        if (typeof layer !== "object" || !layer) throw new Error(`layer ${i + 1} must be a material's name or an object, not ${JSON.stringify(layer)}.`);
        return layer;
    });
}

/** The rules that materials carry in a custom property named heightBlend: an object, or JSON text. */
export function rulesInExtras({ materials = [] }: GltfJson, report: (problem: string) => void): HeightBlendRule[] {
    return materials.flatMap(({ name, extras }, index) => {
        const material = name || `material${index}`;
        const written = extras?.heightBlend;
        try {
            return written === undefined ? [] : { ...((typeof written === "string" ? JSON.parse(written) : written) as HeightBlendRule), material };
        } catch (cause) {
            report(`Material ${JSON.stringify(material)}: its heightBlend property is not JSON: ${(cause as Error).message}`);
            return [];
        }
    });
}

/** An enum's member, by number or by name in any letter case. */
export function memberOf(members: Record<string, string | number>, key: string, value: unknown): unknown {
    if (typeof value !== "string") return value;
    const names = Object.keys(members).filter((name) => typeof members[name] === "number");
    const name = names.find((candidate) => candidate.toLowerCase() === value.trim().toLowerCase());
    if (!name) throw new Error(`${key} must be one of ${names.join(", ")}, not ${JSON.stringify(value)}.`);
    return members[name];
}

export const modeOf = ({ mode }: HeightBlendRule): HeightBlendMode | undefined => memberOf(HeightBlendMode, "mode", mode) as HeightBlendMode | undefined;
