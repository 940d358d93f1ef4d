/** A case that times frames on the GPU, once its variants' pictures agree. */
import type { AbstractEngine, Scene, VertexData } from "@babylonjs/core";
import { type Drawing, topView, type Variant } from "./drawing/babylon.js";
import { grid } from "./drawing/grid.js";
import { MAP_SIZE } from "./effects/maps.js";
import { type Case, type Comparison, timed } from "./measure.js";

/** What to draw at a size, which is 1 or 10 on a software renderer. */
export type Load = (size: number) => { geometry: VertexData; side: number };

/** A real GPU needs more work before it, and not the CPU, sets the frame time. */
const HARDWARE_SIZE = 32;
/** A batch of frames lasts at least this long, so that the one read-back is a small part of it. */
const BATCH_MILLISECONDS = 20;
/** 99% of pixels must differ by no more than this many 255ths. */
const TOLERANCE = 4;

export const rendererOf = (engine: AbstractEngine): string => Object.values(engine.getInfo()).slice(0, 2).join(" ");

export const pixels =
    (makeGeometry = () => grid(1)): Load =>
    (size) => {
        const side = Math.round(512 * Math.sqrt(size / 10));
        // Maps repeat so that a texel is a little under a pixel at any size.
        const geometry = makeGeometry();
        geometry.uvs = geometry.uvs.map((at) => (1.2 * at * side) / MAP_SIZE);
        return { geometry, side };
    };

export const vertices: Load = (size) => ({ geometry: grid(Math.round(64 * Math.sqrt(size)) - 1), side: 64 });

async function checkPictures(drawings: Record<string, Drawing>, comparisons: readonly Comparison[]) {
    for (const { ours, against, looksDifferent } of comparisons) {
        const [a, b] = [await drawings[ours].picture(), await drawings[against].picture()];
        if ([a, b].some((picture) => Array.prototype.every.call(picture, (value, i) => value === picture[i % 4]))) {
            throw new Error(`"${ours}" or "${against}" drew nothing.`);
        }
        let differing = 0;
        for (let at = 0; at < a.length; at += 4)
            if ([0, 1, 2, 3].some((i) => !(Math.abs(a[at + i] - b[at + i]) <= TOLERANCE))) differing++;
        const percent = (400 * differing) / a.length;
        const [first, second] = [a, b].map((picture) => [0, 1, 2, 3].map((i) => picture[i]));
        if (percent > 1 && !looksDifferent)
            throw new Error(
                `"${ours}" and "${against}" differ on ${percent.toFixed(1)}% of pixels. They start ${first} and ${second}.`,
            );
    }
}

async function frameSampler(drawing: Drawing) {
    const batch = (frames: number) =>
        timed(() => {
            for (let i = 0; i < frames; i++) drawing.draw();
            return drawing.finish();
        });
    let frames = 1;
    await drawing.finish();
    for (let time; (time = await batch(frames)) < BATCH_MILLISECONDS;)
        frames = Math.ceil((1.1 * frames * BATCH_MILLISECONDS) / Math.max(time, 1));
    return async () => (await batch(frames)) / frames;
}

/** `variants` is given a scene that owns the textures that they share. */
export function frameCase(
    about: Omit<Case, "trials">,
    load: Load,
    variants: (shared: Scene) => Record<string, Variant>,
) {
    async function drawingsOn(engine: AbstractEngine) {
        const drawings: Record<string, Drawing> = {};
        for (const [name, variant] of Object.entries(variants(topView(engine)))) drawings[name] = await variant(engine);
        return drawings;
    }
    return {
        ...about,
        load,
        drawingsOn,
        async *trials(engine: AbstractEngine) {
            const drawings = await drawingsOn(engine);
            const small = /swiftshader|llvmpipe|basic render/i.test(rendererOf(engine)) ? 1 : HARDWARE_SIZE;
            for (const size of [small, 10 * small]) {
                const { geometry, side } = load(size);
                for (const drawing of Object.values(drawings)) await drawing.load(geometry, side);
                await checkPictures(drawings, about.comparisons);
                const samplers = {};
                for (const [name, drawing] of Object.entries(drawings)) samplers[name] = await frameSampler(drawing);
                yield samplers;
            }
        },
    };
}
