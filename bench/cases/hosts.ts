/** What a wobble costs the CPU on each host, beside the plain PBRMaterial that it starts from. */
import type * as B from "@babylonjs/core";
import { applySurface, toNodeMaterial, wobble } from "../../src/index.js";
import { settle } from "../../test/harness/render.js";
import type { BabylonDrawing } from "../drawing/babylon.js";
import { mappedPbr } from "../effects/pbr.js";
import { type Case, timed } from "../measure.js";
import { allocatedBy, crowdOf, grow } from "./perFrame.js";

const section = "CPU, each frame";

function plugin(scene: B.Scene): B.Material {
    const material = mappedPbr(scene);
    applySurface(material, wobble());
    return material;
}

const MATERIALS = { plugin, node: (scene: B.Scene) => toNodeMaterial(mappedPbr(scene), wobble()), pbr: mappedPbr };

type Measure = (drawing: BabylonDrawing) => () => Promise<number>;
const frameTime: Measure = (drawing) => () => timed(() => drawing.draw()).finally(() => drawing.finish());

async function* crowds(engine: B.AbstractEngine, measure: Measure) {
    const drawings: [string, BabylonDrawing][] = [];
    for (const [name, material] of Object.entries(MATERIALS)) drawings.push([name, await crowdOf(engine, material)]);
    for (const count of [100, 1000]) {
        for (const [, drawing] of drawings) await grow(drawing, count);
        yield Object.fromEntries(drawings.map(([name, drawing]) => [name, measure(drawing)]));
    }
}

const time: Case = {
    section,
    name: "100 and 1,000 wobbling meshes",
    comparisons: [
        { title: "`applySurface` against plain `PBRMaterial`", ours: "plugin", against: "pbr", atMost: 1.2 },
        { title: "`toNodeMaterial` against plain `PBRMaterial`", ours: "node", against: "pbr", atMost: 1.6 },
    ],
    trials: (engine) => crowds(engine, frameTime),
};

const garbage: Case = {
    section,
    name: "Garbage, 100 and 1,000 wobbling meshes",
    unit: "kB",
    comparisons: [
        { title: "`applySurface` against plain `PBRMaterial`", ours: "plugin", against: "pbr", atMost: 1.2 },
        { title: "`toNodeMaterial` against plain `PBRMaterial`", ours: "node", against: "pbr" },
    ],
    trials: (engine) => crowds(engine, allocatedBy),
};

const undrawn: Case = {
    section,
    name: "1,000 plain meshes, beside 20 and 200 wobbles that nothing wears",
    comparisons: [
        { title: "plugins against none", ours: "plugin", against: "pbr", atMost: 1.1 },
        { title: "node materials against none", ours: "node", against: "pbr", atMost: 1.1 },
    ],
    async *trials(engine) {
        const drawings: [string, BabylonDrawing][] = [];
        for (const name of Object.keys(MATERIALS)) drawings.push([name, await crowdOf(engine, mappedPbr)]);
        for (const more of [20, 180]) {
            for (const [name, drawing] of drawings) {
                const { scene } = drawing;
                for (let i = 0; name !== "pbr" && i < more; i++) MATERIALS[name](scene);
                await settle(scene, () => scene.materials.every((one) => !(one as B.NodeMaterial).buildIsInProgress));
                await grow(drawing, 1000);
            }
            yield Object.fromEntries(drawings.map(([name, drawing]) => [name, frameTime(drawing)]));
        }
    },
};

export const hosts = [time, garbage, undrawn];
