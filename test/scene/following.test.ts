import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import {
    add,
    attribute,
    block,
    byteTexture,
    mul,
    showing,
    system,
    toClip,
    transform,
    value,
    wire,
} from "../harness/graphs.js";
import { percentile, range } from "../harness/numbers.js";
import { lifted } from "../harness/offsets.js";
import { built, frame, pause, readTarget, render, settle, UNDRAWN } from "../harness/render.js";

const shifted = (offset) => ({ position: (position) => add(position, S.uniform("offset", new B.Vector3(...offset))) });
const shiftedMaterial = (scene, offset, ...more) =>
    S.createSurfaceMaterial("shifted", scene, [shifted(offset), ...more]);

function lookDown(scene, halfWidth, x = 0) {
    const camera = Object.assign(scene.activeCamera, { mode: B.Camera.ORTHOGRAPHIC_CAMERA, maxZ: 200, minZ: 1 });
    Object.assign(camera, {
        orthoLeft: -halfWidth,
        orthoRight: halfWidth,
        orthoBottom: -halfWidth,
        orthoTop: halfWidth,
    });
    camera.position.set(x, 60, 0);
    camera.rotation.set(Math.PI / 2, 0, 0);
}

function floor(scene) {
    const ground = B.MeshBuilder.CreateGround("floor", { width: 200, height: 200 }, scene);
    ground.material = Object.assign(new B.StandardMaterial("floor", scene), { specularColor: B.Color3.Black() });
    ground.receiveShadows = true;
    return ground;
}

const LIGHTS = {
    directional: (scene) =>
        new B.ShadowGenerator(
            256,
            Object.assign(new B.DirectionalLight("sun", new B.Vector3(0, -1, 0.6), scene), {
                position: new B.Vector3(0, 40, -24),
            }),
        ),
    spot: (scene) =>
        new B.ShadowGenerator(
            256,
            new B.SpotLight("spot", new B.Vector3(25, 30, -14), new B.Vector3(0, -1, 0.5), 1.2, 0, scene),
        ),
    point: (scene) => new B.ShadowGenerator(256, new B.PointLight("point", new B.Vector3(25, 30, -14), scene)),
    cascaded: (scene) =>
        new B.CascadedShadowGenerator(512, new B.DirectionalLight("sun", new B.Vector3(0, -1, 0.6), scene)),
};

/** Casts a shadow and is not seen itself. */
function hiddenBox(scene, material, x = 0) {
    const box = Object.assign(B.MeshBuilder.CreateBox("box", { size: 4 }, scene), { material, layerMask: 0x10000000 });
    box.position.set(x, 8, 0);
    return box;
}

const isDark = ([red]) => red < 0.3;
const darkPixels = (picture) => picture.pixels.map(isDark);

function expectSameShadow(picture, reference) {
    const [ours, theirs] = [darkPixels(picture), darkPixels(reference)];
    const area = theirs.filter(Boolean).length;
    expect(area, "the reference has a shadow").to.be.within(40, ours.length / 3);
    expect(ours.filter((dark, i) => dark !== theirs[i]).length).to.be.below(0.2 * area);
}

onBackends("Shadows of displaced meshes", (test) => {
    for (const [kind, createGenerator] of Object.entries(LIGHTS)) {
        for (const [normalBias, isLate, filter] of [
            [0, false, "FILTER_NONE"],
            [0.02, true, "FILTER_PCF"],
        ]) {
            test(`a ${kind} shadow moves by 25, with normal bias ${normalBias} and a generator made ${isLate ? "late" : "first"}`, async (scene) => {
                lookDown(scene, 12, 25);
                floor(scene);
                const moved = hiddenBox(scene, shiftedMaterial(scene, [25, 0, 0]));
                if (isLate) await settle(scene);
                const generator = Object.assign(createGenerator(scene), {
                    normalBias,
                    filter: B.ShadowGenerator[filter],
                });
                generator.addShadowCaster(moved);
                const picture = await render(scene, 64);
                generator.removeShadowCaster(moved).addShadowCaster(hiddenBox(scene, null, 25));
                expectSameShadow(picture, await render(scene, 64));
            });
        }
    }

    test("normal bias shrinks the shadow as it does a stock mesh's", async (scene) => {
        lookDown(scene, 12, 25);
        floor(scene);
        const sphere = (material, x) =>
            Object.assign(B.MeshBuilder.CreateSphere("ball", { diameter: 10 }, scene), {
                material,
                layerMask: 0x10000000,
                position: new B.Vector3(x, 8, 0),
            });
        const generator = Object.assign(LIGHTS.spot(scene), { normalBias: 2 });
        const moved = sphere(shiftedMaterial(scene, [25, 0, 0]), 0);
        generator.addShadowCaster(moved);
        const picture = await render(scene, 64);
        generator.removeShadowCaster(moved).addShadowCaster(sphere(null, 25));
        expectSameShadow(picture, await render(scene, 64));
    });

    test("follow a rebuilt material, its instances and its cut-outs, and skip the normal", async (scene) => {
        lookDown(scene, 12, 25);
        floor(scene);
        const holes = S.surfaceMaps({ alphaCutoff: 0.5, alpha: byteTexture(scene, 4, () => [1, 1, 1, 1]) });
        const material = shiftedMaterial(scene, [0, 0, 0], holes);
        const box = hiddenBox(scene, material, -5);
        const instance = Object.assign(box.createInstance("instance"), {
            layerMask: box.layerMask,
            position: new B.Vector3(3, 8, 0),
        });
        const generator = LIGHTS.spot(scene).addShadowCaster(box).addShadowCaster(instance);
        await settle(scene);

        const offset = material.getBlockByName("offset");
        const [reader] = offset.output.endpoints;
        offset.output.disconnectFrom(reader);
        value([25, 0, 0]).connectTo(reader);
        material.build();
        const picture = await render(scene, 64);
        const sourceOf = (passId) => box.subMeshes[0]._getDrawWrapper(passId).effect.vertexSourceCode;
        expect(sourceOf(generator.getShadowMap().renderPassId)).not.to.match(
            /inversesqrt\(s\d+b|(texelFetch|textureLoad)\(surfaceSlopes/i,
        );

        material.getBlockByName("alpha image").texture = byteTexture(scene, 4, () => [1, 1, 1, 0]);
        expect(darkPixels(await render(scene, 64)))
            .to.have.lengthOf(4096)
            .and.to.satisfy((dark) => dark.filter(Boolean).length < darkPixels(picture).filter(Boolean).length - 100);
        generator.getShadowMap().renderList = [hiddenBox(scene, null, 20), hiddenBox(scene, null, 28)];
        expectSameShadow(picture, await render(scene, 64));
    });

    test("a silhouette-weighted sphere casts the shape that the camera sees", async (scene) => {
        lookDown(scene, 12, 8);
        floor(scene);
        const material = S.createDisplacementMaterial("outline", scene, {
            height: 1,
            scale: 4,
            mode: S.DisplacementMode.Silhouette,
        });
        const sphere = Object.assign(B.MeshBuilder.CreateSphere("ball", { diameter: 6 }, scene), {
            material,
            position: new B.Vector3(8, 10, 0),
        });
        const light = Object.assign(new B.DirectionalLight("side", new B.Vector3(1, 0, 0), scene), {
            position: new B.Vector3(-20, 10, 0),
            shadowFrustumSize: 16,
            shadowMinZ: 1,
            shadowMaxZ: 60,
        });
        const generator = new B.ShadowGenerator(64, light, true).addShadowCaster(sphere);
        await settle(scene);
        const map = await readTarget(generator.getShadowMap());
        const covered = (indices) => indices.filter((i) => map[4 * i] < 0.99).length / 4;
        // The camera is above, so the equator swells from 6 to 10 across, and the poles stay.
        expect(covered(range(64).map((x) => 64 * 32 + x))).to.be.closeTo(10, 0.6);
        expect(covered(range(64).map((y) => 64 * y + 32))).to.be.closeTo(6.2, 0.6);
    });

    test("leave a wrapper that the user set", async (scene) => {
        const material = await built(shiftedMaterial(scene, [1, 0, 0]));
        const own = (material.shadowDepthWrapper = new B.ShadowDepthWrapper(material, scene));
        material.build();
        expect((await built(material)).shadowDepthWrapper).to.equal(own);
    });
});

onBackends("Culling of displaced meshes", (test) => {
    const liftedPlane = (scene, height, settings = {}) => {
        const moved = lifted(attribute("position"), height);
        const { normal } = wire(Object.assign(new S.RebuildNormalBlock("rebuild"), settings), { position: moved });
        const plane = B.MeshBuilder.CreatePlane("plane", {}, scene);
        plane.material = showing(scene, normal, toClip(transform(moved, system("World"))));
        scene.activeCamera.position.y = 5;
        return plane;
    };
    const isDrawn = async (scene) => (await render(scene, 16)).center[0] !== UNDRAWN;
    const top = (mesh) => mesh.getBoundingInfo().maximum.y;

    test("a plane lifted by 5 is drawn, and its bounds follow the value", async (scene) => {
        const height = value(5);
        const plane = liftedPlane(scene, height);
        expect(await isDrawn(scene)).to.equal(true);
        expect([top(plane), plane.alwaysSelectAsActiveMesh]).to.deep.equal([5.5, false]);
        height.ownerBlock.value = 1;
        await settle(scene);
        expect([top(plane), scene.getActiveMeshes().length]).to.deep.equal([1.5, 0]);
        plane.material = null;
        frame(scene);
        expect(top(plane)).to.equal(0.5);
    });

    test("it is drawn from an octree that was built first", async (scene) => {
        const plane = liftedPlane(scene, value(5));
        const octree = scene.createOrUpdateSelectionOctree();
        expect(await isDrawn(scene)).to.equal(true);
        plane.material = null;
        frame(scene);
        expect(octree.dynamicContent).to.deep.equal([]);
    });

    test("it is drawn in the scene's default material", async (scene) => {
        const plane = liftedPlane(scene, value(5));
        [scene.defaultMaterial, plane.material] = [plane.material, null];
        expect(await isDrawn(scene)).to.equal(true);
    });

    test("with no bound it is never culled, and with maxOffset it is", async (scene) => {
        const unbounded = () => add(5, mul(block("WorleyNoise3D", [attribute("position"), 1]).x, 0.01));
        const [free, given] = [liftedPlane(scene, unbounded()), liftedPlane(scene, unbounded(), { maxOffset: 6 })];
        expect(await isDrawn(scene)).to.equal(true);
        expect([free.alwaysSelectAsActiveMesh, given.alwaysSelectAsActiveMesh, top(given)]).to.deep.equal([
            true,
            false,
            6.5,
        ]);
        free.material.dispose();
        frame(scene);
        expect(free.alwaysSelectAsActiveMesh).to.equal(false);
    });

    test("waves in world space grow a scaled mesh's bounds by their height", async (scene) => {
        const waves = new S.WaveSet([
            { direction: 0, wavelength: 20, amplitude: 1.5 },
            { direction: 1, wavelength: 9, amplitude: 0.5 },
        ]);
        const sea = Object.assign(B.MeshBuilder.CreateGround("sea", {}, scene), {
            material: S.createSurfaceMaterial("sea", scene, S.oceanWaves(waves)),
        });
        sea.scaling.setAll(4);
        await settle(scene);
        expect(sea.getBoundingInfo().boundingBox.maximumWorld.y).to.be.closeTo(2, 1e-5);
        expect(sea.alwaysSelectAsActiveMesh).to.equal(false);
    });

    test("a displacement material's bounds are known", async (scene) => {
        const ground = B.MeshBuilder.CreateGround("ground", {}, scene);
        ground.material = S.createDisplacementMaterial("relief", scene, {
            height: byteTexture(scene, 4, () => [1]),
            scale: 2,
        });
        await settle(scene);
        expect(top(ground)).to.be.within(1, 1.01);
    });
});

onBackends("Other passes of displaced meshes", (test) => {
    /** A box that is drawn at x = 1.2, either by its material or by its position. */
    function boxAtRight(scene, isDisplaced) {
        scene.meshes.slice().forEach((mesh) => mesh.dispose());
        const box = B.MeshBuilder.CreateBox("box", {}, scene);
        box.material = isDisplaced ? shiftedMaterial(scene, [1.2, 0, 0]) : new B.StandardMaterial("stock", scene);
        box.position.x = isDisplaced ? 0 : 1.2;
        scene.activeCamera.maxZ = 20;
        return box;
    }

    async function expectSameInPass(scene, target, prepare = (_box) => {}, tolerance = 1e-4) {
        const results = [];
        for (const isDisplaced of [true, false]) {
            prepare(boxAtRight(scene, isDisplaced));
            await settle(scene);
            for (let i = 0; i < 10; i++) {
                frame(scene);
                await pause(10);
            }
            results.push(Array.from(await readTarget(target())));
        }
        const corner = results[1].slice(0, 4);
        const drawn = range(results[1].length).filter((i) => results.some((result) => result[i] !== corner[i % 4]));
        expect(drawn.length).to.be.above(100);
        expect(
            percentile(
                drawn.map((i) => Math.abs(results[0][i] - results[1][i])),
                0.97,
            ),
        ).to.be.at.most(tolerance);
    }

    for (const [kind, isNonLinear, isViewZ] of [
        ["linear", false, false],
        ["non-linear", true, false],
        ["view-space", false, true],
    ]) {
        test(`${kind} depth follows with no call`, (scene) => {
            const renderer = scene.enableDepthRenderer(undefined, isNonLinear, true, undefined, isViewZ);
            return expectSameInPass(scene, () => renderer.getDepthMap());
        });
    }

    test("packed depth follows", (scene) => {
        const renderer = new B.DepthRenderer(scene, B.Constants.TEXTURETYPE_UNSIGNED_BYTE, scene.activeCamera);
        scene._depthRenderer = { packed: renderer };
        return expectSameInPass(
            scene,
            () => ({
                readPixels: async () =>
                    (await renderer.getDepthMap().readPixels()).map((byte, i) => (i % 4 < 2 ? 0 : byte)),
            }),
            undefined,
            1,
        );
    });

    /** Adds a still box on the left as another part of the same mesh. */
    function withStillPart(box) {
        const scene = box.getScene();
        const still = Object.assign(B.MeshBuilder.CreateBox("still", {}, scene), {
            material: new B.StandardMaterial("still", scene),
        });
        still.position.x = -1.2;
        return B.Mesh.MergeMeshes([box, still], true, false, undefined, false, true);
    }

    test("depth follows the displaced part of a MultiMaterial, and leaves the other", (scene) => {
        const renderer = scene.enableDepthRenderer(undefined, false, true);
        return expectSameInPass(scene, () => renderer.getDepthMap(), withStillPart);
    });

    test("a part that is replaced and disposed leaves the depth pass", async (scene) => {
        const map = scene.enableDepthRenderer(undefined, false, true).getDepthMap();
        const mesh = withStillPart(boxAtRight(scene, true));
        const { subMaterials } = mesh.material;
        const still = subMaterials[1];
        const depths = async () => {
            await settle(scene);
            await pause(200);
            await settle(scene);
            return Array.from(await readTarget(map));
        };
        const before = await depths();
        const moved = (subMaterials[1] = shiftedMaterial(scene, [0, 1, 0]));
        expect(await depths()).not.to.deep.equal(before);
        subMaterials[1] = still;
        moved.dispose();
        expect(await depths()).to.deep.equal(before);
    });

    test("a highlight follows the displaced part of a MultiMaterial, and leaves the other", (scene) => {
        const layer = new B.HighlightLayer("highlight", scene, { mainTextureFixedSize: 64 });
        return expectSameInPass(
            scene,
            () => layer.mainTexture,
            (box) => layer.addMesh(withStillPart(box), B.Color3.Green()),
        );
    });

    test("a highlight follows with no call", (scene) => {
        const layer = new B.HighlightLayer("highlight", scene, { mainTextureFixedSize: 64 });
        return expectSameInPass(
            scene,
            () => layer.mainTexture,
            (box) => layer.addMesh(box, B.Color3.Green()),
        );
    });

    test("a glow follows with no call", (scene) => {
        const layer = new B.GlowLayer("glow", scene, { mainTextureFixedSize: 64 });
        layer.customEmissiveColorSelector = (_mesh, _subMesh, _material, color) => color.set(1, 0.5, 0, 1);
        return expectSameInPass(scene, () => layer.mainTexture);
    });

    for (const [kind, type, tolerance] of [
        ["depth", B.Constants.PREPASS_DEPTH_TEXTURE_TYPE, 0.01],
        ["normals", B.Constants.PREPASS_NORMAL_TEXTURE_TYPE, 0.01],
    ]) {
        test(`the ${kind} that SSAO reads follow with no call`, (scene) => {
            new B.SSAO2RenderingPipeline("ssao", scene, 1, [scene.activeCamera]);
            const texture = () =>
                scene.prePassRenderer.getRenderTarget().textures[scene.prePassRenderer.getIndex(type)];
            const asFloats = (data) => (data instanceof Uint16Array ? Float32Array.from(data, B.FromHalfFloat) : data);
            return expectSameInPass(
                scene,
                () => ({ readPixels: async () => asFloats(await texture().readPixels()) }),
                undefined,
                tolerance,
            );
        });
    }

    test("GPU picking follows after one call, thin instances too", async (scene) => {
        const box = boxAtRight(scene, true);
        const row = Object.assign(B.MeshBuilder.CreateBox("row", { size: 0.5 }, scene), { material: box.material });
        row.thinInstanceAdd([B.Matrix.Translation(-2.4, 1.2, 0), B.Matrix.Translation(-2.4, 0, 0)]);
        await settle(scene);
        const picker = new B.GPUPicker();
        S.setDisplacedPickingList(picker, [box, row]);
        const engine = scene.getEngine();
        engine.runRenderLoop(() => scene.render());
        try {
            expect((await picker.pickAsync(100, 64))?.mesh).to.equal(box);
            expect(await picker.pickAsync(64, 64)).to.equal(null);
            expect(await picker.pickAsync(28, 64)).to.include({ mesh: row, thinInstanceIndex: 1 });
        } finally {
            engine.stopRenderLoop();
            picker.dispose();
        }
    });
});
