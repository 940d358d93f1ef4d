import { GetClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Material, NodeMaterial } from "../../babylon/types.js";
import { isA } from "../../graph/query/links.js";
import { newMaterial } from "../surface.js";

/** A node material as the editor or `serialize()` saves it. */
export interface SavedGraph {
    readonly blocks: readonly { readonly customType: string; readonly name: string }[];
    readonly editorData?: unknown;
}

/** Opens a saved graph for a stock material, without building it. */
export function parseGraph(saved: SavedGraph, host: Material, subject: string, rootUrl: string = ""): NodeMaterial {
    if (!Array.isArray(saved?.blocks)) throw new TypeError(`${subject}: the saved graph has no list of blocks.`);
    const unknown = (saved as SavedGraph).blocks.find((block) => !GetClass(block.customType));
    if (unknown)
        throw new Error(
            `${subject}: the class of the block ${JSON.stringify(unknown.name)}, ${unknown.customType}, is not registered.`,
        );
    const graph = newMaterial(`${host.name} surface`, host.getScene(), !!host.shaderLanguage);
    // Babylon writes into the layout that it is given.
    graph.parseSerializedObject({ ...saved, name: graph.name, editorData: structuredClone(saved.editorData) }, rootUrl);
    // What the surface started as in a whole material gives way to the host's own values.
    for (const { inputs } of graph.attachedBlocks.filter((block) => isA(block, "SurfaceInputBlock"))) {
        for (const input of inputs) input.connectedPoint?.disconnectFrom(input);
    }
    return graph;
}
