/** The same height blend, four ways. Each set has albedo, normal and roughness maps, and each layer has two curves. */
import * as B from "@babylonjs/core";
import * as TSL from "three/tsl";
import { heightBlend, type HeightBlendOptions, RemapCurve } from "../../src/index.js";
import { Surface } from "../../src/materials/surface.js";
import { attribute, block, imageOf, mul, op, showing, sub } from "../../test/harness/graphs.js";
import { grid } from "../drawing/grid.js";
import { type Shader, unrolled } from "../drawing/handWritten.js";
import { threeTexture } from "../drawing/three.js";
import { colorAt, map, MAP_SIZE, normalAt, pattern, sample } from "./maps.js";
import { constant, pack, stockLit, unit, unpack } from "./stock.js";

const CELLS = 18;
const SHARPNESS = 1;
/** Six curves lie in one texture, each in a band of its own, or four sets would need over 16 samplers. */
const BANDS = 6;
const bandOf = (layer: number, curve: number) => (2 * layer + curve + 0.5) / BANDS;

/** Eases from one value to another. */
const easing = (from: number, to: number) =>
    new RemapCurve([
        { x: 0, y: from, rightSlope: 0 },
        { x: 1, y: to, leftSlope: 0 },
    ]);

const coefficientsOf = ({ points: [from, to] }: RemapCurve) => [from.y, 0, 3 * (to.y - from.y), 2 * (from.y - to.y)];

export type Paint = (layer: number, layers: number, u: number) => number;

/** Stripes of one set each, with ramps between them that cover a third of the surface. */
export const aThirdPartial: Paint = (layer, layers, u) => {
    const [stripe, ramp] = [2 / 3 / (layers + 1), 1 / 3 / layers];
    return B.Scalar.Clamp(Math.round(1e6 * ((u - stripe) / ramp - layer * (stripe / ramp + 1))) / 1e6);
};

/** Enough paint to show at any height, and never enough to cover. */
export const allPartial: Paint = (layer, _layers, u) => 0.6 + 0.1 * pattern(layer, u, 0);

const colorsOf = (sets: number, paint: Paint) => (u: number) => [
    ...[0, 1, 2].map((layer) => (layer < sets - 1 ? paint(layer, sets - 1, u) : 0)),
    1,
];

export const paintedGrid = (sets: number, paint: Paint) => () => grid(CELLS, { colors: colorsOf(sets, paint) });

export function layerMaps(scene: B.Scene, count: number, hasOwnCurves = true) {
    const heightAt = (u, v) => [0.8 * pattern(7, u, v)];
    const sets = Array.from({ length: count }, (_, i) => {
        const [albedoAt, bumpAt, roughnessAt] = [
            colorAt(i),
            normalAt(i + 4),
            (u, v) => [0.4 + 0.5 * pattern(i + 9, u, v)],
        ];
        return {
            separate: {
                albedo: map(scene, albedoAt),
                normal: map(scene, bumpAt),
                roughness: map(scene, roughnessAt),
                height: i ? undefined : map(scene, heightAt),
            },
            packed: {
                [i ? "albedo" : "albedoHeight"]: map(scene, (u, v) => [...albedoAt(u, v), ...heightAt(u, v)]),
                normalRoughness: map(scene, (u, v) => [...bumpAt(u, v), ...roughnessAt(u, v)]),
            },
        };
    });
    const curves = [0, 1, 2].map((layer) =>
        hasOwnCurves
            ? [easing(0, 1), easing(1, 0.5 + 0.05 * layer)]
            : [RemapCurve.Preset("linear"), RemapCurve.Preset("inverted")],
    );
    const ramps = map(
        scene,
        (u, v) => [curves.flat()[Math.floor(v * BANDS)].evaluate((u * MAP_SIZE - 0.5) / (MAP_SIZE - 1))],
        { mipmaps: false },
    );
    ramps.wrapU = ramps.wrapV = B.Texture.CLAMP_ADDRESSMODE;
    return {
        sets,
        curves: curves.slice(0, count - 1),
        hasOwnCurves,
        ramps,
        splat: (paint: Paint) => map(scene, colorsOf(count, paint)),
    };
}

type Maps = ReturnType<typeof layerMaps>;
export type Packing = "separate" | "packed";

export function blendOptions({ sets, curves }: Maps, packing: Packing): HeightBlendOptions {
    const layers = curves.map(([paintCurve, heightCurve], i) => ({
        ...sets[i + 1][packing],
        paintCurve,
        heightCurve,
        sharpness: SHARPNESS,
    }));
    return { base: sets[0][packing], layers };
}

/** Unlit, every property still reaches the picture. */
const shown = ({ albedo, normalMap, roughness }) =>
    block("VectorMerger", { xyzIn: mul(albedo, normalMap), w: roughness }).xyzw;

export const ourUnlit = (options: HeightBlendOptions) => (scene: B.Scene) => {
    const surface = new Surface(scene, heightBlend(options));
    return showing(
        scene,
        shown({
            albedo: surface.value("albedo"),
            normalMap: surface.value("normal"),
            roughness: surface.value("roughness"),
        }),
    );
};

function stockBlend({ sets, curves, ramps }: Maps, uv) {
    const [paint, image, one] = [block("ColorSplitter", { rgba: attribute("color") }), imageOf(ramps), constant(1)];
    const height = sample(sets[0].separate.height, uv).r;
    const masks = curves.map((_, i) => {
        const [paintThrough, heightThrough] = [paint["rgb"[i]], height].map(
            (x, curve) => sample(image, block("VectorMerger", { x, y: constant(bandOf(i, curve)) }).xyOut).r,
        );
        return op("Clamp", [mul(sub(one, op("Divide", [sub(one, paintThrough), heightThrough])), SHARPNESS)]);
    });
    const blended = (property: string, channels: string) =>
        sets
            .map(({ separate }) => sample(separate[property], uv)[channels])
            .reduce((below, above, i) => op("Lerp", [below, above, masks[i - 1]]));
    return {
        albedo: blended("albedo", "rgb"),
        normalMap: blended("normal", "rgb"),
        roughness: blended("roughness", "r"),
    };
}

export const stockUnlit = (maps: Maps) => (scene: B.Scene) => {
    const blend = stockBlend(maps, attribute("uv"));
    return showing(scene, shown({ ...blend, normalMap: pack(unit(unpack(blend.normalMap))) }));
};

export const stockLitLayers = (maps: Maps) => (scene: B.Scene) => {
    const uv = attribute("uv");
    return stockLit(scene, { position: attribute("position"), normal: attribute("normal"), uv }, stockBlend(maps, uv));
};

/** It skips what ours skips. A curve of its own is any cubic from x = 0 to 1. */
export function handLayers({ sets, curves, hasOwnCurves }: Maps, packing: Packing): Shader {
    const layers = curves.length;
    const curved = (i: number, x: string) => (hasOwnCurves ? `cubic(cubics[${i}], ${x})` : i % 2 ? `(1.0 - ${x})` : x);
    const isPacked = packing === "packed";
    const textures = sets.flatMap((set, i) =>
        Object.entries(set[packing]).map(([name, texture]) => [name.replace(/Height|Roughness/, "") + i, texture]),
    );
    const read = (i: number) => `
        albedo += share${i} * ${isPacked && !i ? "first" : `texture(albedo${i}, vUV)`}.rgb;
        bump += share${i} * ${isPacked ? `texture(normal${i}, vUV)` : `vec4(texture(normal${i}, vUV).rgb, texture(roughness${i}, vUV).r)`};`;
    return {
        textures: Object.fromEntries(textures.filter(([, texture]) => texture)),
        uniforms: { cubics: curves.flat().flatMap(coefficientsOf), sharpness: Array(4).fill(SHARPNESS) },
        varyings: { vUV: "vec2", vPaint: "vec4" },
        vertex: "vUV = uv; vPaint = color;",
        functions: `float cubic(vec4 c, float at) { float x = clamp(at, 0.0, 1.0); return c.x + x * (c.y + x * (c.z + x * c.w)); }`,
        fragment: `
            float partial = 0.0; float bare = 1.0;
            ${unrolled(layers, (i) => `float gap${i} = max(1.0 - ${curved(2 * i, `vPaint[${i}]`)}, 0.0); partial += gap${i} * (1.0 - gap${i}); bare *= gap${i};`)}
            vec4 first = vec4(0.5);
            ${inQuad(isPacked ? "(partial + bare)" : "partial", `first = texture(${isPacked ? "albedo0, vUV)" : "height0, vUV).rrrr"};`)}
            float share0 = 1.0;
            ${unrolled(layers, (fromTop) => {
                const i = layers - 1 - fromTop;
                return `float share${i + 1} = share0 * clamp(sharpness[0][${i}] * (1.0 - gap${i} / max(${curved(2 * i + 1, "first.a")}, 1e-9)), 0.0, 1.0);
                    share0 -= share${i + 1};`;
            })}
            vec3 albedo = vec3(0.0); vec4 bump = vec4(0.0);
            ${unrolled(sets.length, (i) => inQuad(`share${i}`, read(i)))}
            vec4 result = vec4(albedo * (normalize(bump.xyz - 0.5) * 0.5 + 0.5), bump.w);`,
    };
}

const inQuad = (weight: string, code: string) =>
    `{ float row = ${weight} + abs(dFdx(${weight})); if (row + abs(dFdy(row)) > 0.0) { ${code} } }`;

/** The stock graph, node for node. */
export const threeLayers =
    ({ sets, curves, ramps }: Maps) =>
    () => {
        const read = (texture: B.RawTexture) => TSL.texture(threeTexture(texture), TSL.uv());
        const [paint, image, height] = [
            TSL.attribute("color"),
            TSL.texture(threeTexture(ramps)),
            read(sets[0].separate.height).r,
        ];
        const masks = curves.map((_, i) => {
            const [paintThrough, heightThrough] = [paint["rgb"[i]], height].map(
                (x, curve) => image.sample(TSL.vec2(x, bandOf(i, curve))).r,
            );
            return paintThrough.oneMinus().div(heightThrough).oneMinus().mul(TSL.uniform(SHARPNESS)).saturate();
        });
        const blended = (property: string, channels: string) =>
            sets
                .map(({ separate }) => read(separate[property])[channels])
                .reduce((below, above, i) => TSL.mix(below, above, masks[i - 1]));
        const normalMap = blended("normal", "rgb").sub(0.5).normalize().mul(0.5).add(0.5);
        return { fragmentNode: TSL.vec4(blended("albedo", "rgb").mul(normalMap), blended("roughness", "r")) };
    };
