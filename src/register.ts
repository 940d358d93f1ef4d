import { GetClass, RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import * as blocks from "./blocks/index.js";
import type { BlockClass } from "./graph/defineBlock.js";

/** Every block class of the package. */
export function blockClasses(): BlockClass[] {
    return Object.values(blocks) as unknown as BlockClass[];
}

const registered = new Map<string, BlockClass>();

/** Every class that has been registered, by its name: the package's and users' own. */
export const registeredBlocks = (): ReadonlyMap<string, BlockClass> => registered;

/**
 * Lets Babylon load saved materials that hold these blocks, which it otherwise drops without a word, and lists them in
 * the editor's palette. By default, all of the package's.
 */
export function registerBlocks(classes: readonly { readonly declaration: { readonly name: string } }[] = blockClasses()): void {
    for (const type of classes) {
        const name = type?.declaration?.name;
        if (!/^[A-Za-z]\w*$/.test(name ?? "")) {
            throw new TypeError(`registerBlocks: expected classes from defineBlock, each named with letters and digits, not ${JSON.stringify(name)}.`);
        }
        const known = GetClass(`BABYLON.${name}`) as Partial<BlockClass> | undefined;
        if (known && !known.declaration) throw new Error(`registerBlocks: Babylon has a class named ${name}. Give yours another name.`);
        RegisterClass(`BABYLON.${name}`, type);
        registered.set(name, type as BlockClass);
    }
}
