import { Image } from "../../graph/emit/image.js";
import type { Stage } from "../../graph/emit/stage.js";
import { whereShown } from "../../graph/emit/whereShown.js";
import type { Origin } from "../../graph/emit/worldOrigin.js";
import { add, type Float, isVec, mix, mul, normalize, sub, type Value, type Vec, xyz } from "../../shader/maths.js";
import { decodeNormal, withStrength } from "../normals/normalMaps.js";
import { coordinatesOn, FROM_ABOVE, type Plane, projectedGradient, triplanar } from "../normals/projection.js";
import { type Frame, intoFrame } from "../normals/tangentFrame.js";
import { FACTORS, type Layer, LayerProjection } from "./heightLayerBlock.js";

/** What a surface is where no layer says otherwise. Normals are half as long as unpacked ones: a texel less 0.5. */
export const BARE = {
    albedo: [1, 1, 1],
    normal: [0, 0, 0.5],
    roughness: [1],
    metallic: [0],
    specular: [1],
    ambientOcclusion: [1],
    height: [0.5],
    emissive: [0, 0, 0],
    clearCoat: [0],
    clearCoatRoughness: [0],
} satisfies Record<string, Vec>;
export type Property = keyof typeof BARE;

/** Where the layers lie. Only projected ones need the frame and the position. */
export interface Place {
    readonly uv: Vec;
    readonly worldPosition?: Vec;
    readonly origin?: Origin;
    readonly frame?: Frame;
}

const TRIPLANAR_SHARPNESS = 4;

/** Reads one layer's properties, each texture once however many of them it packs. */
export class LayerReader {
    private readonly planes?: readonly Plane[];
    /** One texel for each plane, of the textures that were sampled ahead. */
    private readonly fetched = new Map<Image, Vec[]>();

    constructor(
        readonly layer: Layer,
        private readonly place: Place,
        private readonly stage: Stage,
    ) {
        const { projection } = layer.settings;
        if (projection !== LayerProjection.UV)
            this.planes =
                projection === LayerProjection.FromAbove ? FROM_ABOVE : triplanar(place.frame![2], TRIPLANAR_SHARPNESS);
    }

    has(property: Property): boolean {
        return this.layer[property] !== undefined;
    }

    imageOf(property: Property): Image | undefined {
        const source = this.layer[property];
        return source instanceof Image ? source : undefined;
    }

    /** `inside` where the weight is positive, with the sampling of these properties skipped elsewhere. */
    ifShown(weight: Float, properties: readonly Property[], inside: Vec, otherwise: Vec): Vec {
        const images = [...new Set(properties.flatMap((property) => this.imageOf(property) ?? []))];
        if (!images.length) return inside;
        const coordinates = images.flatMap((image) => (this.fetched.has(image) ? [] : this.coordinates(image).flat()));
        const frame = this.planes && properties.includes("normal") ? this.place.frame!.flat() : [];
        const known = [...images.flatMap((image) => this.fetched.get(image)?.flat() ?? []), ...frame];
        return whereShown(this.stage, weight, { inside, otherwise, coordinates, known });
    }

    /** Samples a texture now, where the weight is positive, for all later reads. */
    fetch(property: Property, weight: Float): void {
        const image = this.imageOf(property)!;
        const texels = this.texels(image);
        const kept = this.ifShown(
            weight,
            [property],
            texels.flat(),
            texels.flat().map(() => 0.5),
        );
        this.fetched.set(
            image,
            texels.map((_, i) => kept.slice(4 * i, 4 * i + 4)),
        );
    }

    read(property: Property): Vec {
        const source = this.layer[property];
        if (source === undefined) return BARE[property];
        if (property === "normal") return this.normal(source as Image | Vec);
        const value = source instanceof Image ? this.sampled(property, source) : isVec(source) ? source : [source];
        return property === "ambientOcclusion" ? mix(1, value, this.layer.occlusionStrength) : value;
    }

    /** What the layer multiplies a property by: its own, or else what lies below. */
    factorOf(property: Property): Value {
        const input = FACTORS[property];
        return (input && this.layer[input]) ?? 1;
    }

    private sampled(property: Exclude<Property, "normal">, source: Image): Vec {
        const texel = this.texels(source)
            .map((one, i) => mul(one, this.planes?.[i].weight ?? 1))
            .reduce((a, b) => add(a, b));
        return property === "albedo" || property === "emissive"
            ? source.toLinear(xyz(texel))
            : [texel[this.layer.settings[`${property}Channel`]]];
    }

    private normal(source: Image | Vec): Vec {
        const { normalStrength, settings } = this.layer;
        const greenUp = (texel: Vec): Vec => decodeNormal(texel, settings, 0.5);
        if (!(source instanceof Image)) return withStrength(greenUp(source), normalStrength);
        const normals = this.texels(source).map(greenUp);
        if (!this.planes) return withStrength(source.upright(normals[0]), normalStrength);
        const frame = this.place.frame!;
        const gradient = projectedGradient(
            this.planes,
            normals.map((half) => mul(half, 2)),
            frame[2],
        );
        return mul(normalize(intoFrame(frame, sub(frame[2], mul(gradient, normalStrength)))), 0.5);
    }

    private coordinates(image: Image): Vec[] {
        const { uv = this.place.uv, tiling } = this.layer;
        const { worldPosition, origin } = this.place;
        return (
            this.planes?.map((plane) => coordinatesOn(plane, worldPosition!, tiling, image, origin)) ?? [
                image.place(mul(uv, tiling)),
            ]
        );
    }

    private texels(image: Image): Vec[] {
        return this.fetched.get(image) ?? this.coordinates(image).map((at) => image.sample(at, this.layer.slice));
    }
}
