/** Our blocks and materials beside the parts of Babylon that they must not upset. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { add, attribute, block, byteTexture, showing, system, toClip, transform, wire } from "../harness/graphs.js";
import { ripple } from "../harness/offsets.js";
import { sun } from "../harness/pbr.js";
import { built, frame, pause, render, settle } from "../harness/render.js";

const shot = (scene) => render(scene, 64, 64, { clear: [0, 0, 0.2, 1] });
const ball = (scene) => B.MeshBuilder.CreateSphere("ball", { diameter: 3, segments: 12 }, scene);
const unmoved = (scene) =>
    S.createSurfaceMaterial("unmoved", scene, {
        position: (position) => add(position, S.uniform("offset", B.Vector3.Zero())),
    });
const expectAlike = (ours, reference, by = 6) =>
    expect(ours.differences(reference).filter((difference) => difference > by).length).below(30);

/** Layers and pipelines load their shaders after the scene says that it is ready. */
async function settledShot(scene) {
    await settle(scene);
    await pause(300);
    return shot(scene);
}

onBackends("a displaced material in a scene", (test) => {
    for (const kind of ["an instance", "a thin instance"]) {
        test(`has room among its attributes for ${kind}`, async (scene) => {
            sun(scene);
            const mesh = ball(scene);
            mesh.material = S.createDisplacementMaterial("bumpy", scene, {
                height: byteTexture(scene, 8, (u) => [u, u, u]),
            });
            const alone = await shot(scene);
            if (kind === "an instance") mesh.createInstance("twin");
            else mesh.thinInstanceAdd(B.Matrix.Identity());
            expectAlike(await shot(scene), alone);
        });
    }

    test("has room among its vertex buffers for bones, tangents, colours and a second uv set", async (scene) => {
        sun(scene);
        const mesh = ball(scene);
        mesh.material = S.createDisplacementMaterial("bumpy", scene, {
            height: byteTexture(scene, 8, (u) => [u, u, u]),
        });
        const plain = await shot(scene);
        const kinds = {
            tangent: [1, 0, 0, 1],
            color: [1, 1, 1, 1],
            uv2: [0, 0],
            matricesIndices: [0, 0, 0, 0],
            matricesWeights: [1, 0, 0, 0],
        };
        for (const [kind, values] of Object.entries(kinds))
            mesh.setVerticesData(kind, Array(mesh.getTotalVertices()).fill(values).flat());
        mesh.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
        new B.Bone("root", mesh.skeleton);
        expectAlike(await shot(scene), plain);
    });

    test("comes off its mesh when it is disposed together with a glow layer", async (scene) => {
        const mesh = ball(scene);
        const material = (mesh.material = unmoved(scene));
        const glow = new B.GlowLayer("glow", scene);
        await shot(scene);
        glow.dispose();
        material.dispose();
        await shot(scene);
        expect(mesh.material).equals(null);
    });

    test("keeps its selection outline", async (scene) => {
        sun(scene);
        const mesh = ball(scene);
        mesh.material = S.createSurfaceMaterial("still", scene);
        Object.assign(new B.SelectionOutlineLayer("outline", scene), { outlineThickness: 3 }).addSelection(mesh);
        const still = await settledShot(scene);
        mesh.material = unmoved(scene);
        expectAlike(await settledShot(scene), still);
    });

    test("draws its own colours in a pass that the user has given it to", async (scene) => {
        const mesh = ball(scene);
        const depth = scene.enableDepthRenderer();
        depth.setMaterialForRendering(mesh, unmoved(scene));
        await shot(scene);
        expect(mesh.subMeshes[0]._getDrawWrapper(depth.getDepthMap().renderPassId).effect.defines).not.contain(
            "SURFACE_PASS",
        );
    });

    test("keeps a clone's waves in step with the original's", async (scene) => {
        const waves = Object.assign(new S.WaveSet(), { time: 12, isRunning: true });
        const clone = (await built(S.createSurfaceMaterial("sea", scene, S.oceanWaves(waves)))).clone("copy");
        expect((await built(clone)).getBlockByName("Waves").waves)
            .to.include({ time: 12, isRunning: true })
            .and.not.equal(waves);
    });

    test("names the reader that has fixed a normal at three components", () => {
        const { normal } = wire(new S.RebuildNormalBlock("rebuild"), { position: attribute("position") });
        block("Normalize", [normal]);
        expect(() => normal.connectTo(new B.LightBlock("lamp").worldNormal)).to.throw(
            /"rebuild".*three components to NormalizeBlock.*"lamp" needs four/,
        );
    });

    test("runs its waves on after the scene that first drew them is put aside", async (scene) => {
        const [waves, first] = [new S.WaveSet(), new B.Scene(scene.getEngine())];
        new B.FreeCamera("camera", B.Vector3.Zero(), first);
        for (const each of [first, scene]) await built(S.createSurfaceMaterial("sea", each, S.oceanWaves(waves)));
        frame(first);
        const before = waves.time;
        await pause(10);
        frame(scene);
        first.dispose();
        expect(waves.time).above(before);
    });

    const effects = {
        "ambient occlusion": (scene) => new B.SSAO2RenderingPipeline("ssao", scene, 1, [scene.activeCamera]),
        reflections: (scene) => new B.SSRRenderingPipeline("ssr", scene, [scene.activeCamera]),
        "motion blur": (scene) => new B.MotionBlurPostProcess("blur", scene, 1, scene.activeCamera),
    };
    for (const [name, create] of Object.entries(effects)) {
        test(`fills the prepass for ${name}, as a still material does`, async (scene) => {
            sun(scene);
            ball(scene).material = unmoved(scene);
            Object.assign(ball(scene), { material: S.createSurfaceMaterial("still", scene) }).position.x = 2;
            create(scene);
            expect((await settledShot(scene)).center[0]).above(0.1);
        });
    }
});

onBackends("a rebuilt normal among stock blocks", (test) => {
    const toWorld = (vector) => transform(vector, system("World"));
    const rebuilt = (position, settings = {}) =>
        wire(Object.assign(new S.RebuildNormalBlock("rebuild"), settings), { position }).normal;
    const lit = (scene, worldPosition, worldNormal) =>
        showing(
            scene,
            block("Light", { worldPosition, worldNormal, cameraPosition: system("CameraPosition") }).diffuseOutput,
            toClip(worldPosition),
        );
    const wirings = {
        "is not moved by the translation in a TransformBlock": (scene, local) =>
            lit(scene, toWorld(local), toWorld(rebuilt(local))),
        "serves the vertex shader too when it is per pixel": (scene, local) =>
            lit(scene, toWorld(local), toWorld(rebuilt(local, { stage: S.RebuildNormalStage.Pixel }))),
        "replaces a teleported normal, on a stretched mesh": (scene, local) => {
            scene.meshes[0].scaling.y = 1.5;
            const [entry, exit] = [new B.NodeMaterialTeleportInBlock("in"), new B.NodeMaterialTeleportOutBlock("out")];
            attribute("normal").connectTo(entry.input);
            entry.attachToEndpoint(exit);
            const material = lit(
                scene,
                toWorld(local),
                block("Transform", [exit.output, system("World")], { complementW: 0 }).output,
            );
            S.rebuildNormals(material);
            return material;
        },
    };
    for (const [name, create] of Object.entries(wirings)) {
        test(name, async (scene) => {
            scene.activeCamera.position.set(0, 3, -3);
            scene.activeCamera.setTarget(B.Vector3.Zero());
            sun(scene).intensity = 1;
            const ground = B.MeshBuilder.CreateGround("ground", { width: 2, height: 2, subdivisions: 24 }, scene);
            ground.position.x = 1;
            ground.material = create(scene, ripple(attribute("position")));
            const ours = await shot(scene);
            const world = toWorld(ripple(attribute("position")));
            ground.material = lit(scene, world, rebuilt(world));
            expectAlike(ours, await shot(scene), 20);
        });
    }
});

onBackends("toNodeMaterial in a scene", (test) => {
    const settings = {
        "logarithmic depth": (material, scene) => {
            const backdrop = B.MeshBuilder.CreatePlane("backdrop", { size: 9 }, scene);
            backdrop.position.z = 3;
            backdrop.material = Object.assign(new B.StandardMaterial("backdrop", scene), { useLogarithmicDepth: true });
            material.useLogarithmicDepth = true;
        },
        "its own image processing": (material) =>
            (material.imageProcessingConfiguration = Object.assign(new B.ImageProcessingConfiguration(), {
                exposure: 0.3,
            })),
        "vertex alpha": (_material, _scene, mesh) => {
            mesh.setVerticesData("color", Array(mesh.getTotalVertices()).fill([1, 0, 0, 0.3]).flat());
            mesh.hasVertexAlpha = true;
        },
        "a glow": (material, scene) => {
            material.emissiveColor = B.Color3.Red();
            new B.GlowLayer("glow", scene);
        },
    };
    const pbr = (scene) => Object.assign(new B.PBRMaterial("source", scene), { metallic: 0, roughness: 0.5 });
    for (const [name, set] of Object.entries(settings)) {
        test(`keeps ${name}`, async (scene) => {
            sun(scene);
            const mesh = ball(scene);
            set((mesh.material = pbr(scene)), scene, mesh);
            const reference = await settledShot(scene);
            mesh.material = S.toNodeMaterial(mesh.material);
            expectAlike(await shot(scene), reference);
        });
    }
});
