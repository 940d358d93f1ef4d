/** Vertices moved along their normals by a texture. */
import { DisplacementBlock } from "../../src/index.js";
import { add, attribute, imageOf, mul, sub, value, wire } from "../../test/harness/graphs.js";
import { map, pattern, sample } from "./maps.js";
import type { Mover } from "./moved.js";
import { constant, scale } from "./stock.js";

export const SCALE = 0.02;

export const heightMap = (scene) => map(scene, (u, v) => [pattern(0, u, v)], { mipmaps: false });

export function displaced(heights, move): Mover {
    return () => {
        const [image, normal, amount] = [imageOf(heights), attribute("normal"), value(SCALE)];
        return (position, uv = attribute("uv")) =>
            move({ position, normal, scale: amount, height: sample(image, uv, false).r });
    };
}

export const byBlock = (feeds) => wire(new DisplacementBlock("displace"), feeds).output;
export const byStock = ({ position, normal, scale: amount, height }) =>
    add(position, scale(normal, mul(sub(height, constant(0.5)), amount)));
