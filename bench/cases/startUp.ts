/** What a material costs before its first frame. */
import * as B from "@babylonjs/core";
import { RebuildNormalBlock } from "../../src/index.js";
import { add, attribute, sin, split } from "../../test/harness/graphs.js";
import { failOnErrors } from "../../test/harness/backends.js";
import { BabylonDrawing, topView } from "../drawing/babylon.js";
import { grid } from "../drawing/grid.js";
import { byBlock, displaced, heightMap } from "../effects/heightMap.js";
import { type Mover, withRebuiltNormal, withThreeCopies } from "../effects/moved.js";
import { constant, scale } from "../effects/stock.js";
import { stockWaves } from "../effects/waves.js";
import { type Case, type Sampler, timed } from "../measure.js";

const section = "CPU, at the start";
const WAYS = { ours: withRebuiltNormal, stock: withThreeCopies };

/** `work` gives the sampler for one way of making the material. */
function againstCopies(
    name: string,
    counts: number[],
    atMost: number,
    work: (scene: B.Scene, make: (scene: B.Scene) => B.NodeMaterial) => Promise<Sampler>,
): Case {
    return {
        section,
        name: `${name}, ${counts.join(" and ")} waves`,
        leastRounds: 3,
        comparisons: [{ title: "three copies", ours: "ours", against: "stock", atMost }],
        async *trials(engine) {
            const scene = topView(engine);
            for (const count of counts) {
                yield {
                    ours: await work(scene, WAYS.ours(unique(stockWaves(count)))),
                    stock: await work(scene, WAYS.stock(unique(stockWaves(count)))),
                };
            }
        },
    };
}

/** A constant of its own keeps each shader out of every cache. */
const unique =
    (mover: Mover): Mover =>
    () => {
        const [move, salt] = [mover(), constant(1 + Math.random() / 10)];
        return (position) => scale(move(position), salt);
    };

/** With no timer, whose steps are as long as a small build. */
async function built(material: B.NodeMaterial) {
    if (material.buildIsInProgress)
        await new Promise((resolve) =>
            [material.onBuildObservable, material.onBuildErrorObservable].map((end) => end.addOnce(resolve)),
        );
    failOnErrors();
    return material;
}

async function timeToMake(make: () => B.NodeMaterial) {
    let material: B.NodeMaterial;
    const time = await timed(() => built((material = make())));
    material.dispose();
    return time;
}

const building = againstCopies(
    "Build from code",
    [6, 60],
    0.5,
    async (scene, make) => () => timeToMake(() => make(scene)),
);

const loading = againstCopies("Load from JSON", [6, 60], 0.5, async (scene, make) => {
    const original = await built(make(scene));
    const json = JSON.stringify(original.serialize());
    return () => timeToMake(() => B.NodeMaterial.Parse(JSON.parse(json), scene, "", original.shaderLanguage));
});

const compiling = againstCopies("Compile and first frame", [6, 60], 1, async (scene, make) => async () => {
    const drawing = new BabylonDrawing(scene.getEngine(), make);
    const time = await timed(() => drawing.load(grid(1), 4).then(() => drawing.finish()));
    drawing.scene.dispose();
    return time;
});

/**
 * The time spent inside RebuildNormalBlock while a material builds. Babylon calls these two, and builds other blocks
 * outside them.
 */
async function ourShare(scene: B.Scene, waves: number) {
    const material = await built(withRebuiltNormal(stockWaves(waves))(scene));
    const block = material.attachedBlocks.find((one) => one instanceof RebuildNormalBlock);
    let total = 0;
    for (const method of ["initialize", "_buildBlock"]) {
        const original = block[method].bind(block);
        block[method] = (state) => {
            total -= performance.now();
            original(state);
            total += performance.now();
        };
    }
    return async () => {
        total = 0;
        material.build();
        await built(material);
        return total;
    };
}

const growth: Case = {
    section,
    name: "Our share of a build, 60 and 600 blocks",
    comparisons: [{ title: "twice that of half the blocks", ours: "whole", against: "halves", atMost: 1.1 }],
    async *trials(engine) {
        const scene = topView(engine);
        for (const waves of [6, 60]) {
            const half = await ourShare(scene, waves / 2);
            yield { whole: await ourShare(scene, waves), halves: async () => (await half()) + (await half()) };
        }
    },
};

export const byUv: Mover = () => (position) =>
    add(position, scale(constant([0, 0.1, 0]), sin(split(attribute("uv")).x)));

const fitting = (title: string, moverOn: (scene: B.Scene) => Mover): Case => ({
    section,
    name: "Fit slopes, 100,000 and 1,000,000 vertices",
    leastRounds: 3,
    comparisons: [{ title, ours: "fit", atMost: 1000 }],
    async *trials(engine) {
        const drawing = new BabylonDrawing(engine, (scene) => withRebuiltNormal(moverOn(scene))(scene));
        await drawing.load(grid(1), 4);
        const { scene, mesh } = drawing;
        for (const cells of [316, 999]) {
            const geometry = Object.assign(grid(cells), { tangents: null });
            async function fit() {
                const fresh = Object.assign(new B.Mesh("large", scene), { material: mesh.material });
                geometry.applyToMesh(fresh);
                const textures = [...engine.getLoadedTexturesCache()];
                const time = await timed(() => fresh.isReady(true));
                if (engine.getLoadedTexturesCache().every((texture) => textures.includes(texture)))
                    throw new Error("No slopes were fitted.");
                fresh.dispose();
                drawing.draw();
                return time;
            }
            yield { fit };
        }
    },
});

export const startUp = [
    building,
    loading,
    compiling,
    growth,
    fitting("moved by uv", () => byUv),
    fitting("moved by a height map", (scene) => displaced(heightMap(scene), byBlock)),
];
