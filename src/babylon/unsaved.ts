/** What changes a node material's picture, and is lost when Babylon saves or clones it. */
import { type BaseTexture, type Block, CLIP_PLANES, type NodeMaterial } from "./types.js";

const OF_PBR_BLOCK = ["directIntensity", "environmentIntensity", "specularIntensity", "baseDiffuseModel"];

export interface Unsaved {
    readonly stencil?: object;
    readonly pbr?: Record<string, unknown>;
}

/** Babylon clones a material by loading its saved form at once, so that form can still say where it came from. */
const originals = new WeakMap<Unsaved, NodeMaterial>();

const pbrBlockOf = (material: NodeMaterial): Record<string, unknown> | undefined =>
    material.attachedBlocks.find((block) => block.getClassName() === "PBRMetallicRoughnessBlock") as
        Record<string, unknown> | undefined;

export function unsavedOf(material: NodeMaterial): Unsaved {
    const pbr = pbrBlockOf(material);
    const unsaved = {
        stencil: material.stencil.enabled ? (material.stencil.serialize() as object) : undefined,
        pbr: pbr && Object.fromEntries(OF_PBR_BLOCK.map((key) => [key, pbr[key]])),
    };
    originals.set(unsaved, material);
    return unsaved;
}

/**
 * No file holds a mirror or a texture made from raw data, but a clone can share them. Blocks of one name pair up in
 * order.
 */
function shareTextures(original: NodeMaterial, clone: NodeMaterial): void {
    const holdersIn = (material: NodeMaterial): (Block & { texture: BaseTexture | null })[] =>
        material.getAllTextureBlocks() as never;
    const unpaired = holdersIn(clone);
    for (const { name, texture } of holdersIn(original)) {
        const index = unpaired.findIndex((block) => block.name === name);
        const [twin] = index < 0 ? [] : unpaired.splice(index, 1);
        if (twin && texture && !twin.texture) twin.texture = texture;
    }
}

export function restoreUnsaved(material: NodeMaterial, unsaved: Unsaved): void {
    const [pbr, original] = [pbrBlockOf(material), originals.get(unsaved)];
    if (unsaved.stencil) material.stencil.parse(unsaved.stencil, material.getScene(), "");
    for (const key of OF_PBR_BLOCK) if (pbr && Number.isFinite(unsaved.pbr?.[key])) pbr[key] = unsaved.pbr![key];
    if (original?.getScene() !== material.getScene()) return;
    for (const key of CLIP_PLANES) material[key] ??= original[key];
    shareTextures(original, material);
}
