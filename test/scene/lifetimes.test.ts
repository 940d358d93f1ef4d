import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { CREATE_ENGINE, engineOf, failOnErrors, newScene, onBackends } from "../harness/backends.js";
import {
    add,
    attribute,
    block,
    byteTexture,
    emptyMaterial,
    mul,
    showing,
    split,
    system,
    toClip,
    transform,
    value,
    wire,
} from "../harness/graphs.js";
import { expectClose, pack, percentile, worst } from "../harness/numbers.js";
import { lifted } from "../harness/offsets.js";
import { sun } from "../harness/pbr.js";
import { built, frame, pause, render, settle } from "../harness/render.js";
import { IS_MAIN_RUN } from "../harness/run.js";
import { pngUrl } from "../harness/gltf.js";

function uvRamp(scene) {
    const moved = lifted(attribute("position"), split(attribute("uv")).x);
    const mask = wire(Object.assign(new S.HeightBurnMaskBlock("mask"), { paintCurve: S.RemapCurve.Preset("smooth") }), {
        paint: value(0.8),
        height: value(0.2),
    }).mask;
    const waved = add(moved, new S.GerstnerWavesBlock("waves").offset);
    return showing(
        scene,
        mul(wire(new S.RebuildNormalBlock("rebuild"), { position: waved }).normal, mask),
        toClip(transform(waved, system("World"))),
    );
}

/** A lit, shadowed, displaced and layered ball, all of whose textures can be saved. */
function showpiece(scene) {
    const image = (color) => new B.Texture(pngUrl(color), scene);
    const material = S.createSurfaceMaterial("showpiece", scene, [
        S.heightBlend({
            base: { albedo: image("#c84"), height: image("#333") },
            layers: [
                { channel: S.PaintChannel.Slope, albedo: B.Color3.Green(), paintCurve: S.RemapCurve.Preset("bell") },
            ],
        }),
        { position: (position, graph) => add(position, mul(graph.normal, split(graph.uv).y, 0.5)) },
    ]);
    const ball = Object.assign(B.MeshBuilder.CreateSphere("ball", { diameter: 2 }, scene), {
        material,
        receiveShadows: true,
    });
    Object.assign(new B.ShadowGenerator(128, sun(scene)), { normalBias: 0.05 }).addShadowCaster(ball);
    return ball;
}

const observersOn = (object) =>
    Object.values(object).reduce(
        (total, member) =>
            total +
            (member instanceof B.Observable ? member.observers.filter((one) => !one._willBeUnregistered).length : 0),
        0,
    );
const expectSame = (picture, expected) => expect(worst(picture.differences(expected))).to.be.below(0.5);

onBackends("Lifetimes", (test, backend) => {
    const ROUNDS = IS_MAIN_RUN ? 1000 : 100;
    test(`${ROUNDS} rounds of build, clone and dispose leave nothing behind`, async (scene) => {
        const engine = scene.getEngine();
        const round = async (isDrawn) => {
            const material = await built(uvRamp(scene));
            material.build();
            const clone = await built((await built(material)).clone("clone"));
            const ground = Object.assign(B.MeshBuilder.CreateGround("ground", {}, scene), { material: clone });
            if (isDrawn) await settle(scene);
            [ground, material, clone].forEach((one) => one.dispose());
        };
        const census = () => [
            observersOn(scene),
            observersOn(engine),
            observersOn(scene.imageProcessingConfiguration),
            scene.materials.length,
            scene.textures.length,
            scene.geometries.length,
            engine.getLoadedTexturesCache().length,
        ];
        await round(true);
        const before = census();
        for (let i = 0; i < ROUNDS; i++) await round(i % 200 === 0);
        frame(scene);
        census().forEach((count, i) => expect(count, `count ${i}`).to.be.at.most(before[i]));
    });

    test("a frozen material draws the same", async (scene) => {
        const { material } = showpiece(scene);
        const expected = await render(scene, 48);
        material.freeze();
        expectSame(await render(scene, 48), expected);
    });

    test("a serialised scene loads beside the first, with the same picture", async (scene) => {
        showpiece(scene);
        const expected = await render(scene, 48);
        const copy = await B.LoadSceneAsync(
            `data:${JSON.stringify(await B.SceneSerializer.SerializeAsync(scene))}`,
            scene.getEngine(),
            {
                pluginExtension: ".babylon",
            },
        );
        try {
            expect(percentile((await render(copy, 48)).differences(expected), 0.99)).to.be.below(1);
            expectSame(await render(scene, 48), expected);
        } finally {
            copy.dispose();
        }
    });

    test("two engines on one page draw the same", async (scene) => {
        const other = newScene(await engineOf(backend === "WebGPU" ? "WebGL2" : "WebGPU"));
        [scene, other].forEach(showpiece);
        expect(percentile((await render(other, 48)).differences(await render(scene, 48)), 0.97)).to.be.below(2);
        other.dispose();
    });
});

describe("Context loss on WebGL2", () => {
    it("leaves the picture as it was", async () => {
        const engine = await CREATE_ENGINE.WebGL2();
        const scene = newScene(engine);
        showpiece(scene);
        const expected = await render(scene, 48);
        const control = engine._gl.getExtension("WEBGL_lose_context");
        const event = (observable) => new Promise((resolve) => observable.addOnce(resolve));
        await Promise.all([event(engine.onContextLostObservable), control.loseContext()]);
        await pause();
        await Promise.all([event(engine.onContextRestoredObservable), control.restoreContext()]);
        await pause(200);
        expectSame(await render(scene, 48), expected);
        engine.dispose();
        failOnErrors();
    });
});

onBackends(
    "GLSL where it is not the usual language",
    (test) =>
        test("draws a lit, shadowed, displaced material as WebGL2 does", async (scene) => {
            const reference = newScene(await engineOf("WebGL2"));
            const [ball] = [scene, reference].map(showpiece);
            ball.material = B.NodeMaterial.Parse((await built(ball.material)).serialize(), scene);
            expect(percentile((await render(scene, 48)).differences(await render(reference, 48)), 0.95)).to.be.below(2);
            reference.dispose();
        }),
    ["WebGL1", "WebGPU"],
);

onBackends("Other kinds of node material", (test) => {
    const EXPECTED = [...pack([0.96, 0, 0.28]).slice(0, 2), 0.5];
    const color = () => {
        const { x, y } = split(
            wire(new S.RNMBlendBlock("rnm"), { base: value(pack([0.6, 0, 0.8])), detail: value(pack([0.6, 0, 0.8])) })
                .output,
        );
        const z = wire(Object.assign(new S.CurveRemapBlock("curve"), { curve: S.RemapCurve.Preset("smooth") }), {
            input: value(0.5),
        }).output;
        return block("VectorMerger", { x, y, z, w: 1 }).xyzw;
    };
    const inMode = (scene, mode) => {
        const material = Object.assign(emptyMaterial(scene), { mode: B.NodeMaterialModes[mode] });
        if (mode !== "Particle")
            material.addOutputNode(
                block("VertexOutput", [block("VectorMerger", { xyIn: attribute("position2d"), w: 1 }).xyzw]),
            );
        material.addOutputNode(block("FragmentOutput", { rgba: color() })).build();
        return built(material);
    };

    test("a post-process", async (scene) => {
        const postProcess = (await inMode(scene, "PostProcess")).createPostProcess(scene.activeCamera);
        await settle(scene, () => postProcess.isReady());
        expectClose((await render(scene, 8)).center, EXPECTED, 1e-5);
    });

    test("a procedural texture", async (scene) => {
        const texture = (await inMode(scene, "ProceduralTexture")).createProceduralTexture(8, scene);
        await settle(scene, () => texture.isReady());
        expectClose(
            Array.from(await texture.readPixels(), (byte) => byte / 255),
            EXPECTED,
            1 / 255,
        );
    });

    test("particles", async (scene) => {
        const particles = Object.assign(new B.ParticleSystem("one", 1, scene), {
            emitter: B.Vector3.Zero(),
            minSize: 9,
            maxSize: 9,
            minLifeTime: 1e9,
            maxLifeTime: 1e9,
            maxEmitPower: 0,
            minEmitPower: 0,
            manualEmitCount: 1,
        });
        particles.particleTexture = byteTexture(scene, 2, () => [1, 1, 1, 1]);
        (await inMode(scene, "Particle")).createEffectForParticles(particles);
        particles.start();
        await settle(scene, () => particles.isReady() && particles.getActiveCount());
        expectClose((await render(scene, 8, 8, { clear: [0, 0, 0, 0] })).center, EXPECTED, 1e-3);
    });
});
