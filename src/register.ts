import { GetClass, RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import * as blocks from "./blocks/index.js";
import type { BlockClass } from "./graph/define/defineBlock.js";

type NamedClass = { readonly declaration: { readonly name: string } };

const registered = new Map<string, BlockClass>();

/** Every class that has been registered, by its name: the package's and users' own. */
export const registeredBlocks = (): ReadonlyMap<string, BlockClass> => registered;

/** Every block class of the package. */
export function blockClasses(): BlockClass[] {
    return Object.values(blocks) as unknown as BlockClass[];
}

/**
 * Lets Babylon load saved materials that hold a block, which it otherwise drops without a word, and lists the block in
 * the editor's palette. It brings no other block into a bundle.
 */
export function registerBlock(type: NamedClass): void {
    const name = type?.declaration?.name;
    if (!/^[A-Za-z]\w*$/.test(name ?? "")) {
        throw new TypeError(
            `Expected a class from defineBlock, named with letters and digits, not ${JSON.stringify(name)}.`,
        );
    }
    const known = GetClass(`BABYLON.${name}`) as Partial<BlockClass> | undefined;
    if (known && !known.declaration)
        throw new Error(`Babylon has a class named ${name}. Give your block another name.`);
    RegisterClass(`BABYLON.${name}`, type);
    registered.set(name, type as BlockClass);
}

/** As `registerBlock`, for several. By default, all of the package's. */
export function registerBlocks(classes: readonly NamedClass[] = blockClasses()): void {
    for (const type of classes) registerBlock(type);
}
