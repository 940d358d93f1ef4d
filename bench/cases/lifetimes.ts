/** What our materials cost a scene that is large, mostly hidden, or always changing. */
import * as B from "@babylonjs/core";
import { createSurfaceMaterial, oceanWaves, WaveSet } from "../../src/index.js";
import { settle } from "../../test/harness/render.js";
import { BabylonDrawing, sun } from "../drawing/babylon.js";
import { grid } from "../drawing/grid.js";
import { type Case, timed } from "../measure.js";
import { byUv } from "./startUp.js";
import { withRebuiltNormal } from "../effects/moved.js";
import { allocatedBy } from "./perFrame.js";

const section = "CPU, each frame";
const ocean = (scene: B.Scene) => createSurfaceMaterial("sea", scene, oceanWaves(new WaveSet({ count: 4 })));
const pbr = (scene: B.Scene) => Object.assign(new B.PBRMaterial("stock", scene), { metallic: 0 });

/** The variants, each with a mesh too small to cover a pixel. */
async function drawingsOf(engine: B.AbstractEngine, materials: Record<string, (scene: B.Scene) => B.Material>) {
    const drawings = Object.entries(materials).map(
        ([name, material]) => [name, new BabylonDrawing(engine, material), material] as const,
    );
    for (const [, drawing] of drawings) {
        sun(drawing.scene);
        drawing.mesh.scaling.setAll(1e-3);
        await drawing.load(grid(1), 4);
    }
    return drawings;
}

const hidden: Case = {
    section,
    name: "50 and 500 oceans on disabled meshes",
    comparisons: [{ title: "as many of `PBRMaterial`, in ms more", ours: "ours", less: "stock", atMost: 0.2 }],
    async *trials(engine) {
        const drawings = await drawingsOf(engine, { ours: ocean, stock: pbr });
        for (const count of [50, 500]) {
            for (const [, { scene, mesh }, material] of drawings) {
                while (scene.meshes.length <= count)
                    Object.assign(mesh.clone("hidden"), { material: material(scene) }).setEnabled(false);
                await settle(
                    scene,
                    () =>
                        mesh.isReady(true) &&
                        scene.materials.every((one) => !(one as B.NodeMaterial).buildIsInProgress),
                );
            }
            yield Object.fromEntries(
                drawings.map(([name, drawing]) => [
                    name,
                    () => timed(() => drawing.draw()).finally(() => drawing.finish()),
                ]),
            );
        }
    },
};

const changing: Case = {
    section,
    name: "10,000 and 100,000 vertices, updated each frame",
    comparisons: [{ title: "moved by uv, in ms more than `PBRMaterial`", ours: "ours", less: "stock", atMost: 5 }],
    async *trials(engine) {
        const drawings = await drawingsOf(engine, { ours: withRebuiltNormal(byUv), stock: pbr });
        for (const cells of [99, 316]) {
            const geometry = grid(cells);
            for (const [, { scene, mesh }] of drawings) await settle(geometry.applyToMesh(mesh, true) && scene);
            const update = (drawing: BabylonDrawing) => () =>
                timed(() => [drawing.mesh.updateVerticesData("position", geometry.positions), drawing.draw()]).finally(
                    () => drawing.finish(),
                );
            yield Object.fromEntries(drawings.map(([name, drawing]) => [name, update(drawing)]));
        }
    },
};

const moving: Case = {
    section,
    name: "Garbage, 1,000 and 10,000 moving oceans",
    unit: "kB",
    comparisons: [
        { title: "a stock `NodeMaterial`", ours: "ours", against: "node", atMost: 1.1 },
        { title: "`PBRMaterial`", ours: "ours", against: "stock", atMost: 1.1 },
    ],
    async *trials(engine) {
        const node = (scene: B.Scene) => {
            const material = new B.NodeMaterial("stock", scene, { shaderLanguage: Number(engine.isWebGPU) });
            material.setToDefault();
            material.build();
            return material;
        };
        const drawings = await drawingsOf(engine, { ours: ocean, stock: pbr, node });
        for (const count of [1000, 10_000]) {
            for (const [, { scene, mesh }] of drawings) {
                while (scene.meshes.length < count) mesh.clone("copy");
                await settle(scene);
            }
            const allocated = (drawing: BabylonDrawing) => async () => {
                for (const mesh of drawing.scene.meshes) mesh.position.x = 1e-3 - mesh.position.x;
                return allocatedBy(drawing)();
            };
            yield Object.fromEntries(drawings.map(([name, drawing]) => [name, allocated(drawing)]));
        }
    },
};

export const lifetimes = [hidden, changing, moving];
