import { HeightBlendMode } from "../blocks/height/blendModes.js";
import { LAYER, layerName, type LayerOptions } from "../materials/layerOptions.js";
import { checkOptions, describeValue, isOptionsObject, type Schema } from "../options/checkOptions.js";
import { ANYTHING, BOOLEAN, either, kind, LIST, NUMBER, OBJECT, required, TEXT } from "../options/kinds.js";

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
    /**
     * Which vertex data is the paint: a colour set by its number or as "COLOR_2", or a custom attribute such as "_MUD".
     */
    paintSet?: string | number;
}

const RULE: Schema<HeightBlendRule> = {
    material: required(
        kind(
            "a material's name or a regular expression",
            (value) => typeof value === "string" || value instanceof RegExp,
        ),
    ),
    base: OBJECT,
    layers: required(LIST),
    mode: either(TEXT, NUMBER),
    srgbPaint: BOOLEAN,
    transition: NUMBER,
    paintSet: either(TEXT, NUMBER),
};

const forEachLayerOption = <T>(value: T): Record<string, T> =>
    Object.fromEntries(Object.keys(LAYER).map((name) => [name, value]));

/** The values are checked once files and names have become textures and members. */
const LAYER_RULE = { from: TEXT, ...forEachLayerOption(ANYTHING) } as Schema<LayerRule>;
const MISPLACED_OPTIONS = forEachLayerOption('It belongs in "base" or in one of the "layers".');

/** It throws if the rule has the wrong shape, as one written in JSON can. `label` starts the message. */
export function checkRule(label: string, given: HeightBlendRule): HeightBlendRule {
    const rule = checkOptions(label, given, RULE, { owner: "its rule", advice: MISPLACED_OPTIONS });
    const [base, ...layers] = [rule.base ?? {}, ...layersOf(rule)].map((layer, i) => {
        if (!isOptionsObject(layer))
            throw new TypeError(
                `${label}: layer ${i} must be a material's name or an object, not ${describeValue(layer)}.`,
            );
        return checkOptions<LayerRule>(label, layer, LAYER_RULE, {
            path: layerName(i),
            owner: "a layer",
            advice: { material: 'Did you mean "from"?' },
        });
    });
    return { ...rule, base, layers };
}

export const layersOf = ({ layers }: HeightBlendRule): LayerRule[] =>
    layers.map((layer) => (typeof layer === "string" ? { from: layer } : layer));

export const matches = ({ material }: HeightBlendRule, name: string): boolean =>
    typeof material === "string" ? material === name : name.search(material) >= 0;

/** An enum's member, by number or by name in any letter case. */
export function memberOf(members: Record<string, string | number>, key: string, value: unknown): unknown {
    if (typeof value !== "string") return value;
    const names = Object.keys(members).filter((name) => typeof members[name] === "number");
    const name = names.find((candidate) => candidate.toLowerCase() === value.trim().toLowerCase());
    if (!name) throw new Error(`${key} must be one of ${names.join(", ")}, not ${JSON.stringify(value)}.`);
    return members[name];
}

export const modeOf = ({ mode }: HeightBlendRule): HeightBlendMode | undefined =>
    memberOf(HeightBlendMode, "mode", mode) as HeightBlendMode | undefined;
