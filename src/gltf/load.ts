import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { LoadAssetContainerAsync, type LoadAssetContainerOptions } from "@babylonjs/core/Loading/sceneLoader.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Tools } from "@babylonjs/core/Misc/tools.pure.js";
import type { NodeMaterial, Scene } from "../graph/babylon.js";
import { heightBlend } from "../materials/heightBlend.js";
import { lostFeatures } from "../materials/pbrFeatures.js";
import { listOf, type SocketSets } from "../materials/sockets.js";
import { toNodeMaterial } from "../materials/toNodeMaterial.js";
import { Files, layerOptions } from "./layers.js";
import { type GltfJson, requestSecondColors, settleColors } from "./paintSet.js";
import { type HeightBlendRule, layersOf, modeOf, rulesInExtras } from "./rules.js";

export interface HeightBlendImportOptions extends LoadAssetContainerOptions {
    /** These come before the rules in the glTF's own extras. */
    rules?: readonly HeightBlendRule[];
    /** Added to every material that is made. */
    sockets?: SocketSets;
    /** The URL of a file that a rule names. By default it lies beside the glTF. */
    resolveUrl?: (path: string) => string;
}

export interface HeightBlendImport {
    /** Not yet in the scene: call `addAllToScene()`. */
    container: AssetContainer;
    materials: NodeMaterial[];
    /** Each is also logged. If there are any, no material was swapped. */
    problems: string[];
}

const matches = ({ material }: HeightBlendRule, name: string): boolean => (typeof material === "string" ? material === name : name.search(material) >= 0);

async function blendFor(original: PBRMaterial, rule: HeightBlendRule, originals: PBRMaterial[], files: Files, sockets?: SocketSets): Promise<NodeMaterial> {
    const rules = [{ from: original.name, ...rule.base }, ...layersOf(rule)];
    const [base, ...layers] = await Promise.all(rules.map((layer) => layerOptions(layer, originals, files)));
    const blend = heightBlend({ base, layers, mode: modeOf(rule), srgbPaint: rule.srgbPaint, transition: rule.transition });
    const lost = lostFeatures(original);
    if (lost.length) Logger.Warn(`Material ${JSON.stringify(original.name)} loses these as a height blend: ${lost.join(", ")}.`);
    // Layers turn their own normal maps upright, so the original's flags and frame do not apply to those.
    const isMapped = [base, ...layers].some(({ normal, normalRoughness }) => (normal ?? "flat") !== "flat" || normalRoughness);
    const clearCoatNormal = original.clearCoat.bumpTexture;
    // A clear coat's map reads the flags, and the loader has then set them as automatic ones would be.
    const options = isMapped ? { frameTextures: { clearCoatNormal }, ...(!clearCoatNormal && { invertX: null, invertY: null }) } : {};
    return toNodeMaterial(original, [{ options }, blend, ...listOf(sockets)], { drop: true });
}

function swap(container: AssetContainer, swaps: Map<PBRMaterial, NodeMaterial>): void {
    for (const mesh of container.meshes) {
        const blend = swaps.get(mesh.material as PBRMaterial);
        if (mesh.geometry) settleColors(mesh.geometry, !!blend);
        if (!blend || mesh.isAnInstance) continue;
        mesh.material = blend;
        mesh.hasVertexAlpha = false;
    }
}

/** Loads a glTF, and replaces the materials that rules name with height blends made of its own textures and any others. */
export async function loadHeightBlendedAsync(
    source: string | File | ArrayBufferView,
    scene: Scene,
    options: HeightBlendImportOptions = {},
): Promise<HeightBlendImport> {
    const problems: string[] = [];
    const rules = [...(options.rules ?? [])];
    const given = options.pluginOptions?.gltf;
    const onParsed: NonNullable<typeof given>["onParsed"] = (data): void => {
        requestSecondColors(data.json);
        rules.push(...rulesInExtras(data.json as GltfJson, (problem) => problems.push(problem)));
        given?.onParsed?.(data);
    };
    const container = await LoadAssetContainerAsync(source, scene, {
        ...options,
        pluginOptions: { ...options.pluginOptions, gltf: { ...given, loadAllMaterials: true, onParsed } },
    });

    const folder = (options.rootUrl ?? "") + (typeof source === "string" && !/^(data|blob):/.test(source) ? Tools.GetFolderPath(source) : "");
    const files = new Files(scene, options.resolveUrl ?? ((path) => (/^(\w+:|\/)/.test(path) ? path : folder + path.replaceAll("\\", "/"))));
    const originals = container.materials.filter((material) => material.getClassName() === "PBRMaterial") as PBRMaterial[];
    const swaps = new Map<PBRMaterial, NodeMaterial>();
    for (const rule of rules.filter((unmatched) => !originals.some(({ name }) => matches(unmatched, name)))) {
        problems.push(
            `The rule for ${typeof rule.material === "string" ? JSON.stringify(rule.material) : String(rule.material)} matches no material. There are: ${originals.map(({ name }) => name).join(", ")}.`,
        );
    }
    const attempts = originals.map(async (original) => {
        const rule = rules.find((candidate) => matches(candidate, original.name));
        try {
            if (rule) swaps.set(original, await blendFor(original, rule, originals, files, options.sockets));
        } catch (cause) {
            problems.push(`Material ${JSON.stringify(original.name)}: ${(cause as Error).message}`);
        }
    });
    await Promise.all(attempts);

    if (problems.length) {
        for (const problem of problems) Logger.Error(problem);
        for (const made of [...swaps.values(), ...files.textures]) made.dispose();
        swaps.clear();
    }
    swap(container, swaps);
    // The container owns what was made for it, as it owns what came in the file.
    for (const material of swaps.values()) scene.removeMaterial(material);
    for (const texture of problems.length ? [] : files.textures) {
        scene.removeTexture(texture);
        container.textures.push(texture);
    }
    container.materials.push(...swaps.values());
    return { container, materials: [...swaps.values()], problems };
}
