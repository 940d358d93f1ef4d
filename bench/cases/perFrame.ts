/** What a frame costs the CPU: binding, garbage and recompiles. */
import * as B from "@babylonjs/core";
import { createHeightBlendMaterial, GerstnerWavesBlock, HeightLayerBlock, toNodeMaterial } from "../../src/index.js";
import { settle } from "../../test/harness/render.js";
import { BabylonDrawing, sun, topView } from "../drawing/babylon.js";
import { grid } from "../drawing/grid.js";
import { blendOptions, layerMaps, stockLitLayers } from "../effects/layers.js";
import { withRebuiltNormal, withThreeCopies } from "../effects/moved.js";
import { mappedPbr } from "../effects/pbr.js";
import { blockWaves, stockWaves } from "../effects/waves.js";
import { type Case, timed } from "../measure.js";

const section = "CPU, each frame";

function materialsOf(engine: B.AbstractEngine) {
    const maps = layerMaps(topView(engine), 4);
    return {
        rebuilt: withRebuiltNormal(stockWaves(8)),
        block: withRebuiltNormal(blockWaves(8)),
        copies: withThreeCopies(stockWaves(8)),
        layers: (scene) => createHeightBlendMaterial("ours", scene, blendOptions(maps, "separate")),
        stockLayers: stockLitLayers(maps),
        converted: (scene) => toNodeMaterial(mappedPbr(scene)),
        pbr: mappedPbr,
    };
}

const PAIRS = [
    { title: "`RebuildNormalBlock` against three copies", ours: "rebuilt", against: "copies" },
    { title: "`GerstnerWavesBlock` against three copies", ours: "block", against: "copies" },
    { title: "height blend against stock blocks", ours: "layers", against: "stockLayers" },
    { title: "`toNodeMaterial` against `PBRMaterial`", ours: "converted", against: "pbr" },
];

/** Meshes too small to cover a pixel, so that the GPU has nothing to do. */
export async function crowdOf(engine: B.AbstractEngine, material: (scene: B.Scene) => B.Material) {
    const drawing = new BabylonDrawing(engine, material);
    sun(drawing.scene);
    drawing.mesh.scaling.setAll(1e-3);
    await drawing.load(grid(1, { colors: () => [0.5, 0.5, 0.5, 1] }), 4);
    return drawing;
}

export async function grow({ scene, mesh }: BabylonDrawing, count: number) {
    while (scene.meshes.length < count) mesh.clone("copy");
    await settle(scene);
}

export const heapSize = (): number =>
    (performance as unknown as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? NaN;

/** The kilobytes that one frame leaves for the collector. */
export const allocatedBy = (drawing: BabylonDrawing) => async () => {
    // A collection in mid-frame would hide what the frame made.
    (globalThis as { gc?: () => void }).gc?.();
    const start = heapSize();
    drawing.draw();
    const bytes = heapSize() - start;
    await drawing.finish();
    return bytes / 1000;
};

const binding: Case = {
    section,
    name: "100 and 1,000 meshes",
    comparisons: PAIRS.map((pair) => ({ ...pair, atMost: 1 })),
    async *trials(engine) {
        const drawings = await drawingsOf(engine);
        for (const count of [100, 1000]) {
            for (const [, drawing] of drawings) await grow(drawing, count);
            yield Object.fromEntries(
                drawings.map(([name, drawing]) => [
                    name,
                    () => timed(() => drawing.draw()).finally(() => drawing.finish()),
                ]),
            );
        }
    },
};

async function drawingsOf(engine: B.AbstractEngine) {
    const drawings: [string, BabylonDrawing][] = [];
    for (const [name, material] of Object.entries(materialsOf(engine)))
        drawings.push([name, await crowdOf(engine, material)]);
    return drawings;
}

const garbage: Case = {
    section,
    name: "Garbage, 10 and 100 meshes",
    unit: "kB",
    comparisons: PAIRS.map((pair) => ({ ...pair, atMost: 1 })),
    async *trials(engine) {
        // Only Chrome tells, and only when it is started with --enable-precise-memory-info.
        const before = heapSize();
        const drawings = await drawingsOf(engine);
        if (!(Math.abs(heapSize() - before) > 0) || heapSize() === (grid(8), heapSize())) return;
        for (const count of [10, 100]) {
            for (const [, drawing] of drawings) await grow(drawing, count);
            yield Object.fromEntries(drawings.map(([name, drawing]) => [name, allocatedBy(drawing)]));
        }
    },
};

/** Changes every uniform, wave and curve of a material. */
function nudge(material: B.NodeMaterial) {
    for (const block of material.attachedBlocks) {
        if (block instanceof B.InputBlock && block.isUniform && !block.isConstant && !block.isSystemValue)
            block.value = block.value.scale?.(0.99) ?? 0.99 * block.value;
        if (block instanceof GerstnerWavesBlock)
            block.waves.waves = block.waves.waves.map((wave) => ({ ...wave, amplitude: 0.99 * wave.amplitude }));
        if (block instanceof HeightLayerBlock && block.sharpness.isConnected) {
            for (const curve of [block.paintCurve, block.heightCurve])
                curve.points = curve.points.map((point) => ({ ...point, x: 0.99 * point.x, y: 0.99 * point.y }));
        }
    }
}

const recompiles: Case = {
    section,
    name: "Changing every value, 1 and 10 times",
    unit: "compiles",
    comparisons: [{ title: "builds and compiles", ours: "all", atMost: 0 }],
    async *trials(engine) {
        const materials = materialsOf(engine);
        const drawings: BabylonDrawing[] = [];
        for (const { ours } of PAIRS) drawings.push(await crowdOf(engine, materials[ours]));
        let count = 0;
        const observer = engine.onBeforeShaderCompilationObservable.add(() => count++);
        for (const { mesh } of drawings) {
            const material = mesh.material as B.NodeMaterial;
            for (const observable of [material.onBuildObservable, material.onEffectCreatedObservable])
                observable.add(() => count++);
        }
        // The count is never reset, so that one recompile in any round shows in the median.
        const changing = (times: number) => async () => {
            for (const drawing of Array(times).fill(drawings).flat()) {
                nudge(drawing.mesh.material);
                drawing.draw();
            }
            await drawings[0].finish();
            return count;
        };
        yield { all: changing(1) };
        yield { all: changing(10) };
        observer.remove();
    },
};

export const perFrame = [binding, garbage, recompiles];
