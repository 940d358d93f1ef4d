/** From a rule's layer to a layer's options, with its files loaded. */
import { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { Tools } from "@babylonjs/core/Misc/tools.pure.js";
import { FACTORS, LayerProjection, MapChannel, PaintChannel } from "../blocks/height/heightLayerBlock.js";
import { type CurvePreset, RemapCurve } from "../blocks/height/remapCurve.js";
import type { Scene } from "../babylon/types.js";
import { LAYER, type LayerOptions, unpacked } from "../materials/layerOptions.js";
import { unpackedTexture } from "../materials/unpackedTexture.js";
import { isTexture } from "../options/kinds.js";
import { type LayerRule, memberOf } from "./rules.js";

const PLACEMENT = [
    "uScale",
    "vScale",
    "uOffset",
    "vOffset",
    "wAng",
    "uRotationCenter",
    "vRotationCenter",
    "coordinatesIndex",
] as const;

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

const ANY_TEXTURE = Texture.prototype;

async function optionOf(key: string, value: unknown, files: Files, like?: Texture): Promise<unknown> {
    if (key === "channel") return memberOf(PaintChannel, key, value);
    if (key === "projection") return memberOf(LayerProjection, key, value);
    if (key.endsWith("Channel")) return memberOf(MapChannel, key, value);
    if (key.endsWith("Curve")) return typeof value === "string" ? files.curve(value) : value;
    if (Array.isArray(value)) {
        const [type, count] = key === "tiling" || key === "uv" ? [Vector2, 2] : [Color3, 3];
        const isWhole = value.length >= count && value.every((number) => Number.isFinite(number));
        if (!isWhole) throw new Error(`${key} must be a list of ${count} numbers, not ${JSON.stringify(value)}.`);
        return type.FromArray(value as number[]);
    }
    // A flag or a number in quotes is no file's name, and is refused as the text that it is.
    const isPath =
        typeof value === "string" &&
        value !== "flat" &&
        LAYER[key as keyof LayerOptions].accepts(ANY_TEXTURE) &&
        Number.isNaN(Number(value));
    return isPath ? files.texture(value, like) : value;
}

/** `fromMaterial` is what the layer has before its rule adds to that. */
export async function layerOptions(
    { from: _, ...rule }: LayerRule,
    fromMaterial: LayerOptions,
    files: Files,
): Promise<LayerOptions> {
    const inherited: Record<string, unknown> = { ...fromMaterial };
    // A property that the rule gives again does not keep the material's channel or factor. The albedo's tint stays.
    for (const key of Object.keys({ ...rule, ...unpacked(rule as LayerOptions) })) {
        for (const name of [key, `${key}Channel`, key === "albedo" ? key : (FACTORS[key] ?? key)])
            delete inherited[name];
    }
    const placed = [fromMaterial.albedo, fromMaterial.normal, fromMaterial.roughness, fromMaterial.metallic].find(
        isTexture,
    );
    const like = placed && (unpackedTexture(placed) as Texture);
    const given = await Promise.all(
        Object.entries(rule).map(async ([key, value]) => [key, await optionOf(key, value, files, like)] as const),
    );
    return { ...inherited, ...Object.fromEntries(given) };
}
