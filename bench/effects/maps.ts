/** Textures made from formulas, so that the benchmark needs no files. */
import * as B from "@babylonjs/core";
import { attribute, byteTexture } from "../../test/harness/graphs.js";

export const MAP_SIZE = 256;

/** A smooth pattern from 0 to 1 that tiles, and differs for each seed. */
export const pattern = (seed: number, u: number, v: number) =>
    0.5 +
    0.5 * Math.sin(2 * Math.PI * (2 + (seed % 3)) * u + seed) * Math.cos(2 * Math.PI * (1 + (seed % 4)) * v + 2 * seed);

export const colorAt = (seed: number) => (u: number, v: number) => [0, 1, 2].map((i) => pattern(seed + i, u, v));

export const normalAt = (seed: number) => (u: number, v: number) => {
    const [x, y] = colorAt(seed)(u, v).map((value) => value - 0.5);
    return [x, y, Math.sqrt(1 - x * x - y * y)].map((value) => 0.5 + 0.5 * value);
};

/** Its `metadata` holds its bytes, for three.js. */
export function map(scene: B.Scene, texelAt: (u: number, v: number) => number[], options = {}) {
    const bytes: number[] = [];
    const noted = (u: number, v: number) => {
        const texel = texelAt(u, v);
        for (let i = 0; i < 4; i++) bytes.push(Math.round(255 * (texel[i] ?? 1)));
        return texel;
    };
    return Object.assign(byteTexture(scene, MAP_SIZE, noted, options), { metadata: Uint8Array.from(bytes) });
}

/** A stock TextureBlock at its cheapest. It takes a texture, or an image source that several share. */
export function sample(source, uv = attribute("uv"), fragmentOnly = true): B.TextureBlock {
    const reader = Object.assign(new B.TextureBlock("map", fragmentOnly), { disableLevelMultiplication: true });
    if (source.ownerBlock) source.connectTo(reader.source);
    else reader.texture = source;
    uv.connectTo(reader.uv);
    return reader;
}
