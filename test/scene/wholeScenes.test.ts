/** Exact values, and the passes that the table of features does not show on the screen. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends, setHandedness } from "../harness/backends.js";
import { squareGltf } from "../harness/gltf.js";
import { byteTexture } from "../harness/graphs.js";
import { percentile, worst } from "../harness/numbers.js";
import { bumps, environment, sun } from "../harness/pbr.js";
import { READY_MADE } from "../harness/readyMade.js";
import { built, render, settle } from "../harness/render.js";

const set = Object.assign;
const BLACK = { clear: [0, 0, 0, 1] };

onBackends("In a whole scene", (test) => {
    test("every ready-made material can be made beside lines and a ShaderMaterial", async (scene) => {
        B.MeshBuilder.CreateLines("debug", { points: [B.Vector3.Zero(), B.Vector3.One()] }, scene);
        new B.ShaderMaterial("theirs", scene, "color");
        for (const create of Object.values(READY_MADE)) expect(await built(create(scene))).to.be.instanceOf(B.Material);
    });

    for (const kind of ["plain", "mapped", "conversion"]) {
        test(`full fog of 0.5 grey under an HDR pipeline shows as 128: ${kind}`, async (scene) => {
            sun(scene);
            set(scene, { fogMode: B.Scene.FOGMODE_LINEAR, fogStart: 0, fogEnd: 1, fogColor: B.Color3.Gray() });
            new B.DefaultRenderingPipeline("stack", true, scene, scene.cameras);
            B.MeshBuilder.CreateBox("box", {}, scene).material = await built(READY_MADE[kind](scene));
            expect(255 * (await render(scene, 16, 16, BLACK)).center[0]).to.be.closeTo(127.5, 0.6);
        });
    }

    test("an opacity texture of 0.3 with no mode is 30% visible", async (scene) => {
        const source = set(new B.PBRMaterial("veil", scene), {
            metallic: 0,
            unlit: true,
            opacityTexture: byteTexture(scene, 2, () => [1, 1, 1, 0.3]),
        });
        B.MeshBuilder.CreatePlane("veil", {}, scene).material = await built(S.toNodeMaterial(source));
        expect((await render(scene, 16, 16, BLACK)).center[0]).to.be.closeTo(0.3, 0.005);
    });

    test("a leaf card that moves no vertices has the leaf's outline in the depth map", async (scene) => {
        const alpha = byteTexture(scene, 16, (u) => [1, 1, 1, Number(u > 0.5)]);
        B.MeshBuilder.CreatePlane("leaf", { size: 3 }, scene).material = await built(
            S.createSurfaceMaterial("leaf", scene, S.surfaceMaps({ alpha, alphaCutoff: 0.5 })),
        );
        const map = scene
            .enableDepthRenderer(undefined, false, true, B.Texture.NEAREST_SAMPLINGMODE, true)
            .getDepthMap();
        await settle(scene);
        const depths = await map.readPixels();
        const depthAt = (x) => depths[((64 * 128 + x) * depths.length) / 128 ** 2];
        expect(depthAt(84)).to.be.closeTo(5, 1e-3);
        expect(depthAt(44)).not.to.be.closeTo(5, 1);
    });

    const PREPASS_USERS = {
        "ambient occlusion": (scene) => new B.SSAO2RenderingPipeline("occlusion", scene, 1, scene.cameras),
        "screen-space reflections": (scene) => new B.SSRRenderingPipeline("reflections", scene, scene.cameras),
        "motion blur": (scene) => new B.MotionBlurPostProcess("blur", scene, 1, scene.activeCamera),
    };
    for (const [name, add] of Object.entries(PREPASS_USERS)) {
        test(`a wobbling mesh is picked beside ${name}`, async (scene) => {
            environment(scene);
            add(scene);
            const ball = set(B.MeshBuilder.CreateSphere("ball", { diameter: 2 }, scene), {
                material: await built(READY_MADE.wobble(scene)),
            });
            await settle(scene);
            const [picker, engine] = [new B.GPUPicker(), scene.getEngine()];
            S.setDisplacedPickingList(picker, [ball]);
            engine.runRenderLoop(() => scene.render());
            try {
                expect((await picker.pickAsync(64, 64))?.mesh).to.equal(ball);
                expect(await picker.pickAsync(4, 4)).to.equal(null);
            } finally {
                engine.stopRenderLoop();
                picker.dispose();
            }
        });
    }

    for (const isRightHanded of [false, true]) {
        test(`merging glTF meshes with no tangents leaves a detail normal as it was, ${isRightHanded ? "right" : "left"}-handed`, async (scene) => {
            setHandedness(scene, isRightHanded);
            sun(scene);
            const { meshes } = await B.ImportMeshAsync(squareGltf([{}]), scene);
            const material = await built(S.createDetailNormalMaterial("detail", scene, { detail: bumps(scene) }));
            const square = set(meshes[1], { material });
            const twin = square.clone("twin");
            twin.position.x += 1;
            twin.position.z += 0.5;
            const expected = await render(scene, 48);
            const flat = set(B.MeshBuilder.CreatePlane("own", { size: 2, sideOrientation: B.Mesh.DOUBLESIDE }, scene), {
                material,
                isVisible: false,
            });
            B.Mesh.MergeMeshes([square, twin], true).material = material;
            expect(worst((await render(scene, 48)).differences(expected))).to.be.below(1);

            // Merging Babylon's own meshes must not make them glTF.
            scene.meshes.forEach((mesh) => (mesh.isVisible = mesh === flat));
            const own = await render(scene, 48);
            B.Mesh.MergeMeshes([flat], true).material = material;
            expect(percentile((await render(scene, 48)).differences(own), 0.99)).to.be.below(1);
        });
    }
});
