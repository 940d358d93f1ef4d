/** What a block adds to Babylon's saved form, and to generated code. */
import type { DeclaredBlock } from "./declaredBlock.js";
import type { FittingOutput } from "./fittingOutput.js";
import { describe } from "../query/links.js";

/** Raise it, and migrate in `load`, whenever a saved block's meaning changes. */
export const FORMAT_VERSION = 1;

export interface SavedBlock {
    inputs?: { targetBlockId?: number }[];
    formatVersion?: unknown;
    settings?: Record<string, unknown>;
    widths?: Record<string, number | undefined>;
}

/** Babylon clones a material by loading its saved form at once, so that form can still say where it came from. */
const originals = new WeakMap<SavedBlock, DeclaredBlock>();

const fittingOutputs = (block: DeclaredBlock): FittingOutput[] =>
    block.outputs.filter(({ name }) => block.declaration.outputs[name].w !== undefined) as FittingOutput[];

export function save(block: DeclaredBlock, saved: SavedBlock): SavedBlock {
    const widths = Object.fromEntries(fittingOutputs(block).map(({ name, width }) => [name, width]));
    const ours = JSON.parse(
        JSON.stringify({ formatVersion: FORMAT_VERSION, settings: block.settingValues, widths }),
    ) as SavedBlock;
    originals.set(saved, block);
    return Object.assign(saved, ours);
}

export function load(block: DeclaredBlock, saved: SavedBlock): void {
    const { formatVersion = FORMAT_VERSION, settings = {}, widths } = saved;
    if (formatVersion !== FORMAT_VERSION) {
        const remedy =
            Number(formatVersion) > FORMAT_VERSION
                ? "Update babylonjs-surface-blocks to open it."
                : "The file is damaged.";
        throw new Error(
            `${describe(block)} is saved in format ${JSON.stringify(formatVersion)}, not ${FORMAT_VERSION}. ${remedy}`,
        );
    }
    if (typeof settings !== "object" || !settings)
        throw new Error(`${describe(block)}: its saved settings are damaged.`);
    for (const key of Object.keys(block.settingValues)) if (key in settings) change(block, key, settings[key]);
    for (const [key, value] of Object.entries(originals.get(saved)?.settingValues ?? {}))
        block.declaration.settings![key].carry?.(value, block.settingValues[key]);
    for (const output of fittingOutputs(block))
        output.width = [1, 3, 4].find((width) => width === widths?.[output.name]);
}

/** Checks a value and stores it. A bad one changes nothing. */
export function change(block: DeclaredBlock, key: string, value: unknown): void {
    try {
        block.settingValues[key] = block.declaration.settings![key].read(value);
    } catch (cause) {
        throw new Error(`${describe(block)}, setting "${key}": ${(cause as Error).message}`, { cause });
    }
}

/** Settings take their saved form too, so the code needs nothing but `BABYLON`. */
export function settingsCode(block: DeclaredBlock, variable: string): string {
    const widths = Object.fromEntries(fittingOutputs(block).map(({ name, width }) => [`${name}.width`, width]));
    return Object.entries({
        name: block.name,
        comments: block.comments || undefined,
        ...block.settingValues,
        ...widths,
    })
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => `${variable}.${key} = ${JSON.stringify(value).replaceAll("<", "\\u003c")};\n`)
        .join("");
}
