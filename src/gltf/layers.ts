/** From a rule's layer to a layer's options, with its files loaded. */
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { Tools } from "@babylonjs/core/Misc/tools.pure.js";
import { LayerProjection, MapChannel, PaintChannel } from "../blocks/height/heightLayerBlock.js";
import { type CurvePreset, RemapCurve } from "../blocks/height/remapCurve.js";
import type { Scene } from "../graph/babylon.js";
import { type LayerOptions, unpacked } from "../materials/layerOptions.js";
import { type LayerRule, memberOf } from "./rules.js";

const PLACEMENT = ["uScale", "vScale", "uOffset", "vOffset", "wAng", "uRotationCenter", "vRotationCenter", "coordinatesIndex"] as const;

/** Loads the files that rules name, each once. */
export class Files {
    readonly textures: Texture[] = [];
    private readonly loading = new Map<string, Promise<Texture>>();

    constructor(
        private readonly scene: Scene,
        private readonly urlOf: (path: string) => string,
    ) {}

    /** It is laid on the mesh as `like` is. */
    texture(path: string, like?: Texture): Promise<Texture> {
        const isPlaced = like && (like.coordinatesIndex || !like.getTextureMatrix().isIdentityAs3x2());
        const placement = isPlaced ? Object.fromEntries(PLACEMENT.map((key) => [key, like[key]])) : {};
        const key = JSON.stringify([path, placement]);
        const load = (loaded: (texture: Texture) => void, failed: (error: Error) => void): void => {
            const onError = (): void => failed(new Error(`the texture ${JSON.stringify(path)} could not be loaded.`));
            // glTF's v runs down its images.
            const texture: Texture = new Texture(this.urlOf(path), this.scene, {
                invertY: false,
                onLoad: () => queueMicrotask(() => loaded(texture)),
                onError,
            });
            this.textures.push(Object.assign(texture, placement));
        };
        if (!this.loading.has(key)) this.loading.set(key, new Promise(load));
        return this.loading.get(key)!;
    }

    async curve(path: string): Promise<RemapCurve> {
        if (RemapCurve.PRESETS.includes(path as CurvePreset)) return RemapCurve.Preset(path as CurvePreset);
        const [file, curve] = path.split("#");
        const text = await Tools.LoadFileAsync(this.urlOf(file), false).catch((cause: unknown) => {
            throw new Error(`the curve ${JSON.stringify(file)} could not be loaded.`, { cause });
        });
        return RemapCurve.FromGodot(text, { curve, file });
    }
}

function fromMaterial(material: PBRMaterial): LayerOptions {
    const { albedoTexture, albedoColor, bumpTexture, metallicTexture, ambientTexture } = material;
    const [roughness, metallic] = [material.roughness ?? 1, material.metallic ?? 1];
    const unlessOne = (factor: number): number | undefined => (factor === 1 ? undefined : factor);
    return {
        ...(albedoTexture ? { albedo: albedoTexture, tint: albedoColor } : { albedo: albedoColor }),
        normal: bumpTexture ?? "flat",
        normalStrength: unlessOne(bumpTexture?.level ?? 1),
        ambientOcclusion: ambientTexture ?? 1,
        occlusionStrength: unlessOne(material.ambientTextureStrength),
        ...(metallicTexture ? { roughness: metallicTexture, roughnessChannel: MapChannel.Green, roughnessScale: unlessOne(roughness) } : { roughness }),
        ...(metallicTexture && metallic ? { metallic: metallicTexture, metallicChannel: MapChannel.Blue, metallicScale: unlessOne(metallic) } : { metallic }),
    };
}

async function optionOf(key: string, value: unknown, files: Files, like?: Texture): Promise<unknown> {
    if (key === "channel") return memberOf(PaintChannel, key, value);
    if (key === "projection") return memberOf(LayerProjection, key, value);
    if (key.endsWith("Channel")) return memberOf(MapChannel, key, value);
    if (key.endsWith("Curve")) return typeof value === "string" ? files.curve(value) : value;
    if (Array.isArray(value)) {
        const [type, count] = key === "tiling" ? [Vector2, 2] : [Color3, 3];
        const isWhole = value.length >= count && value.every((number) => Number.isFinite(number));
        if (!isWhole) throw new Error(`${key} must be a list of ${count} numbers, not ${JSON.stringify(value)}.`);
        return type.FromArray(value as number[]);
    }
    return typeof value === "string" && value !== "flat" ? files.texture(value, like) : value;
}

export async function layerOptions({ from, ...rule }: LayerRule, materials: readonly PBRMaterial[], files: Files): Promise<LayerOptions> {
    const source = materials.find(({ name }) => name === from);
    if (from !== undefined && !source) throw new Error(`it has a layer from ${JSON.stringify(from)}, and the glTF has no such material.`);
    const inherited: Record<string, unknown> = { ...(source && fromMaterial(source)) };
    // A property that the rule gives again does not keep the material's channel or factor.
    for (const key of Object.keys({ ...rule, ...unpacked(rule as LayerOptions) }))
        for (const suffix of ["", "Channel", "Scale"]) delete inherited[key + suffix];
    const like = (source?.albedoTexture ?? source?.bumpTexture ?? source?.metallicTexture ?? undefined) as Texture | undefined;
    const given = await Promise.all(Object.entries(rule).map(async ([key, value]) => [key, await optionOf(key, value, files, like)] as const));
    return { ...inherited, ...Object.fromEntries(given) };
}
