import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { LoadAssetContainerAsync, type LoadAssetContainerOptions } from "@babylonjs/core/Loading/sceneLoader.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Tools } from "@babylonjs/core/Misc/tools.pure.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { notePacking } from "../blocks/packing/notePacking.js";
import type { NodeMaterial, Scene } from "../babylon/types.js";
import { listOf, type SocketSets } from "../materials/sockets.js";
import { checkOptions, type Schema } from "../options/checkOptions.js";
import { ANYTHING, FUNCTION, LIST, OBJECT, TEXT } from "../options/kinds.js";
import { type Blend, blendFromRule } from "./blendFromRule.js";
import { type GltfJson, isFromGltfpack } from "./json.js";
import { Files } from "./layers.js";
import { type PaintChoice, PaintSets, setName } from "./paintSet.js";
import { checkRule, type HeightBlendRule, matches } from "./rules.js";
import { rulesInFile } from "./rulesInFile.js";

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
    /**
     * The blends. Each is a new node material, or the loaded one with a surface plugin where converting would lose
     * something.
     */
    materials: (NodeMaterial | PBRMaterial)[];
    /** Each is also logged. If there are any, no material was swapped. */
    problems: string[];
    /** What was lost or guessed on the way. Each is also logged. */
    warnings: string[];
}

const CALLER = "loadHeightBlendedAsync";

const OPTIONS: Schema<HeightBlendImportOptions> = {
    rules: LIST,
    sockets: ANYTHING,
    resolveUrl: FUNCTION,
    rootUrl: TEXT,
    name: TEXT,
    onProgress: FUNCTION,
    pluginExtension: TEXT,
    pluginOptions: OBJECT,
};

const materialLabel = (name: string | RegExp): string =>
    `Material ${typeof name === "string" ? JSON.stringify(name) : String(name)}`;

/** The rules that have the right shape. The others are reported. */
function soundRules(rules: readonly HeightBlendRule[], problems: string[]): HeightBlendRule[] {
    return rules.flatMap((rule, i) => {
        try {
            return checkRule(rule?.material ? materialLabel(rule.material) : `Rule ${i + 1}`, rule);
        } catch (cause) {
            problems.push((cause as Error).message);
            return [];
        }
    });
}

/** Which set is the paint, on each mesh of a material. */
function choosePaint(
    material: PBRMaterial,
    { paintSet }: HeightBlendRule,
    sets: PaintSets,
    { problems, warnings }: Findings,
): [Geometry, PaintChoice][] {
    return material.getBindedMeshes().flatMap(({ name, geometry }): [Geometry, PaintChoice][] => {
        const label = `${materialLabel(material.name)} on mesh ${JSON.stringify(name)}`;
        try {
            const choice = geometry && sets.choose(geometry, paintSet === undefined ? undefined : setName(paintSet));
            if (choice?.warning) warnings.push(`${label}: ${choice.warning}`);
            return choice ? [[geometry, choice]] : [];
        } catch (cause) {
            problems.push(`${label}: ${(cause as Error).message}`);
            return [];
        }
    });
}

type Findings = Pick<HeightBlendImport, "problems" | "warnings">;

/** The container owns what was made for it, as it owns what came in the file. */
function swapMaterials(container: AssetContainer, swaps: Map<PBRMaterial, Blend>, files: Files): void {
    for (const mesh of container.meshes) {
        const blend = swaps.get(mesh.material as PBRMaterial);
        if (!blend || mesh.isAnInstance) continue;
        mesh.material = blend.material;
        mesh.hasVertexAlpha = false;
    }
    const made = [...swaps].flatMap(([original, { material }]) => (material === original ? [] : material));
    for (const material of made) container.scene.removeMaterial(material);
    for (const texture of files.textures) container.scene.removeTexture(texture);
    container.materials.push(...made);
    container.textures.push(...files.textures);
}

/**
 * Loads a glTF, and replaces the materials that rules name with height blends made of its own textures and any others.
 */
export async function loadHeightBlendedAsync(
    source: string | File | ArrayBufferView,
    scene: Scene,
    options: HeightBlendImportOptions = {},
): Promise<HeightBlendImport> {
    const {
        rules: givenRules = [],
        sockets: givenSockets,
        resolveUrl,
        ...loading
    } = checkOptions(CALLER, options, OPTIONS);
    const sockets = listOf(givenSockets, CALLER);
    const [problems, warnings]: string[][] = [[], []];
    const rules = soundRules(givenRules, problems);
    const paintSets = new PaintSets();
    let isPacked = false;
    const given = loading.pluginOptions?.gltf;
    const onParsed: NonNullable<typeof given>["onParsed"] = (data): void => {
        const json = data.json as GltfJson;
        isPacked = isFromGltfpack(json);
        const written = rulesInFile(json, (problem) => problems.push(problem));
        rules.push(...soundRules(written, problems));
        paintSets.request(json, rules.flatMap(({ paintSet }) => paintSet ?? []).map(setName));
        given?.onParsed?.(data);
    };
    const container = await LoadAssetContainerAsync(source, scene, {
        ...loading,
        pluginOptions: { ...loading.pluginOptions, gltf: { ...given, loadAllMaterials: true, onParsed } },
    });
    notePacking(container.meshes);
    if (isPacked && !rules.length)
        warnings.push("The file has no rules. gltfpack drops custom properties unless it is run with -ke.");

    const folder =
        (options.rootUrl ?? "") +
        (typeof source === "string" && !/^(data|blob):/.test(source) ? Tools.GetFolderPath(source) : "");
    const files = new Files(
        scene,
        resolveUrl ?? ((path) => (/^(\w+:|\/)/.test(path) ? path : folder + path.replaceAll("\\", "/"))),
    );
    const originals = container.materials.filter(
        (material) => material.getClassName() === "PBRMaterial",
    ) as PBRMaterial[];
    for (const { material } of rules.filter((rule) => !originals.some(({ name }) => matches(rule, name)))) {
        const advice = isPacked ? " gltfpack merges and drops materials unless it is run with -km." : "";
        const names = originals.map(({ name }) => name).join(", ");
        problems.push(
            `The rule for ${typeof material === "string" ? JSON.stringify(material) : String(material)} matches no material. There are: ${names}.${advice}`,
        );
    }
    const swaps = new Map<PBRMaterial, Blend>();
    const paints = new Map<Geometry, PaintChoice>();
    const shared = { originals, files, sockets, isPacked, warn: (warning: string) => void warnings.push(warning) };
    const attempts = originals.map(async (original) => {
        const rule = rules.find((candidate) => matches(candidate, original.name));
        if (!rule) return;
        for (const [geometry, choice] of choosePaint(original, rule, paintSets, { problems, warnings }))
            paints.set(geometry, choice);
        try {
            swaps.set(original, await blendFromRule(original, rule, shared));
        } catch (cause) {
            problems.push(`${materialLabel(original.name)}: ${(cause as Error).message}`);
        }
    });
    await Promise.all(attempts);

    for (const { geometry } of container.meshes)
        if (geometry) paintSets.settle(geometry, problems.length ? undefined : paints.get(geometry));
    if (problems.length) for (const made of [...swaps.values(), ...files.textures]) made.dispose();
    else swapMaterials(container, swaps, files);
    const findings = { problems, warnings: [...new Set(warnings)] };
    for (const problem of findings.problems) Logger.Error(problem);
    for (const warning of findings.warnings) Logger.Warn(warning);
    return {
        container,
        materials: problems.length ? [] : Array.from(swaps.values(), ({ material }) => material),
        ...findings,
    };
}
