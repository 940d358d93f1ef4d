/** What our materials leave behind and how much work they do, by counters. Times are in the benchmark. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { SlopeFitter } from "../../src/geometry/slopes.js";
import * as S from "../../src/index.js";
import { GrownBounds } from "../../src/scene/grownBounds.js";
import { KINDS } from "../features/kinds.js";
import { HOSTS, shoot } from "../features/stage.js";
import { FEATURES } from "../features/table.js";
import { onBackends } from "../harness/backends.js";
import { percentile, range } from "../harness/numbers.js";
import { sun } from "../harness/pbr.js";
import { READY_MADE } from "../harness/readyMade.js";
import { built, frame, pause, render, settle } from "../harness/render.js";
import { fineGround, fineSphere } from "../harness/vertices.js";

const set = Object.assign;

/** Runs with a method replaced by one that is handed the original. */
async function spying(owner, key, spy, run) {
    const original = owner[key];
    owner[key] = function (...args) {
        return spy(() => original.apply(this, args));
    };
    try {
        await run();
    } finally {
        owner[key] = original;
    }
}

onBackends("In a steady frame", (test) => {
    const NAMES =
        /^(cascades$|linear fog|a glow layer|an irradiance map|ambient occlusion|bones$|instances|a material's alpha)/;
    for (const feature of FEATURES.filter(({ name }) => NAMES.test(name))) {
        test(`no effect is asked for, on either host: ${feature.name}`, async (scene) => {
            const engine = scene.getEngine();
            for (const host of HOSTS) {
                const counts = [];
                let count = 0;
                const counting = { apply: (stage) => stage.animate(3, () => counts.push(count)) };
                await spying(
                    engine,
                    "createEffect",
                    (create) => (count++, create()),
                    () => shoot(engine, KINDS.wobble, [feature, counting], host),
                );
                expect([counts[0] > 0, count - counts[1]]).to.deep.equal([true, 0]);
            }
        });
    }

    test("meshes that share an effect each follow a change of their own, or of the scene", async (scene) => {
        sun(scene);
        const material = await built(S.createSurfaceMaterial("shared", scene));
        const planes = [-1, 0, 1].map((x) =>
            set(B.MeshBuilder.CreatePlane("plane", {}, scene), { material, position: new B.Vector3(1.4 * x, 0, 0) }),
        );
        const reds = async () =>
            (await render(scene, 3, 3, { clear: [0, 0, 0, 1] })).pixels
                .slice(3, 6)
                .map(([red]) => Math.round(10 * red));
        const [lit] = await reds();
        expect(await reds()).to.deep.equal([lit, lit, lit]);
        const hiding = new B.Plane(0, 0, 1, 10);
        planes[1].onBeforeRenderObservable.add(() => (scene.clipPlane = hiding));
        planes[1].onAfterRenderObservable.add(() => (scene.clipPlane = null));
        planes[2].visibility = 0.01;
        expect(await reds()).to.deep.equal([lit, 0, 0]);
        planes[1].dispose();
        planes[2].visibility = 1;
        await reds();
        scene.clipPlane = hiding;
        expect([lit > 2, await reds()]).to.deep.equal([true, [0, 0, 0]]);
    });
});

onBackends("Costs", (test) => {
    const CHANGES = {
        convertToFlatShadedMesh: (mesh) => mesh.convertToFlatShadedMesh(),
        makeGeometryUnique: (mesh) => [mesh.clone("sharer").setEnabled(false), mesh.makeGeometryUnique()],
    };
    for (const [name, change] of Object.entries(CHANGES)) {
        test(`a displaced mesh that was drawn takes more vertices, and then ${name}`, async (scene) => {
            sun(scene);
            const material = await built(READY_MADE.displacement(scene));
            const drawn = set(fineSphere(scene, 8), { material });
            await settle(scene);
            B.CreateSphereVertexData({ diameter: 2, segments: 16 }).applyToMesh(drawn, true);
            change(drawn);
            const picture = await render(scene, 48);
            drawn.setEnabled(false);
            change(set(fineSphere(scene, 16), { material }));
            expect(percentile(picture.differences(await render(scene, 48)), 0.99)).to.be.below(1);
        });
    }

    test("nothing of ours stays with a geometry that no material of ours draws", async (scene) => {
        const textures = () => scene.getEngine().getLoadedTexturesCache().length;
        const ball = fineSphere(scene, 8);
        const material = await built(READY_MADE.displacement(scene));
        await settle(scene);
        const before = [ball.getVerticesDataKinds(), Object.keys(ball.geometry), textures()];
        ball.material = material;
        await settle(scene);
        expect(textures()).to.be.above(before[2]);
        ball.material = null;
        await settle(scene);
        expect([ball.getVerticesDataKinds(), Object.keys(ball.geometry), textures()]).to.deep.equal(before);
    });

    test("a disposed material leaves no program, with a depth renderer and its twin in the scene", async (scene) => {
        const programs = () => Object.keys(scene.getEngine()._compiledEffects).length;
        scene.enableDepthRenderer();
        new B.ShadowGenerator(64, sun(scene)).getShadowMap().renderList = null;
        fineSphere(scene, 8).material = await built(READY_MADE.wobble(scene));
        const ball = fineSphere(scene, 8);
        const counts = [];
        for (let round = 0; round < 5; round++) {
            ball.material = await built(READY_MADE.wobble(scene));
            await settle(scene);
            ball.material.dispose();
            await settle(scene);
            await pause(10);
            counts.push(programs());
        }
        expect(counts.slice(1)).to.deep.equal(Array(4).fill(counts[1]));
    });

    test("vertices that change each frame are never all refitted in one", async (scene) => {
        const ground = set(fineGround(scene, 316), {
            material: await built(READY_MADE.displacement(scene)),
            layerMask: 0x1,
        });
        ground.position.z = -4.99;
        await settle(scene);
        const positions = ground.getVerticesData("position");
        const visited = [];
        let finished = 0;
        function* counted(fit) {
            for (const items of fit()) {
                visited[visited.length - 1] += items;
                yield items;
            }
            finished++;
        }
        await spying(SlopeFitter.prototype, "fit", counted, async () => {
            ground.subMeshes[0].indexCount = 6;
            while (!finished) {
                visited.push(0);
                ground.updateVerticesData("position", positions);
                frame(scene);
                expect(visited.length, "frames that one fit has taken").to.be.below(200);
            }
        });
        expect(Math.max(...visited)).to.be.below(visited.reduce((a, b) => a + b) / 8);
    });

    test("oceans on disabled meshes cost no work in a frame", async (scene) => {
        const meshes = range(20).map(() => set(fineGround(scene, 1), { material: READY_MADE.ocean(scene) }));
        for (const { material } of meshes) await built(material);
        await settle(scene);
        meshes.forEach((mesh) => mesh.setEnabled(false));
        let calls = 0;
        const count = (original) => (calls++, original());
        const drawCounting = () =>
            spying(S.WaveSet.prototype, "write", count, () =>
                spying(GrownBounds.prototype, "update", count, () => frame(scene)),
            );
        await drawCounting();
        expect(calls).to.equal(0);
        meshes[0].setEnabled(true);
        await drawCounting();
        expect(calls).to.be.within(1, 4);
    });
});
