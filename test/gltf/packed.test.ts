/** A model through the real gltfpack must look as it did before. `models/pack.mjs` makes the files. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { loadHeightBlendedAsync } from "../../src/gltf/index.js";
import * as S from "../../src/index.js";
import { onBackends, takeErrors } from "../harness/backends.js";
import { percentile } from "../harness/numbers.js";
import { bumps, sun } from "../harness/pbr.js";
import { savableTexture } from "../harness/readyMade.js";
import { built, render } from "../harness/render.js";

const urlOf = (file) => `/base/test/fixtures/gltfpack/${file}`;
const wave = (turns) => 0.5 + 0.5 * Math.sin(2 * Math.PI * turns);
const hills = (scene) => savableTexture(scene, (u, v) => Array(3).fill(wave(u) * wave(v)));
const jelly = () => S.wobble({ amplitude: 0.15, wavelength: 2.3, speed: 0 });
const relief = (scene) => ({ height: hills(scene), scale: 0.5 });
const named = (container, name) => container.materials.find((material) => material.name === name);

async function pictureOf(scene, container) {
    container.addAllToScene();
    const picture = await render(scene, 64, 64, { clear: [0, 0, 0.3, 1] });
    container.dispose();
    return picture;
}

const imported = (options) => async (scene, file) => {
    const rules = [{ material: "Cobbles", base: { height: "hills" }, layers: [{ from: "Sand", sharpness: 2 }] }];
    const { container, problems } = await loadHeightBlendedAsync(urlOf(file), scene, {
        rules,
        resolveUrl: () => hills(scene).url,
        ...options(scene),
    });
    expect(problems).to.deep.equal([]);
    return container;
};

/** Babylon's own loader, and then a new material for the wall. */
const redressed = (materialFor) => async (scene, file) => {
    const container = await B.LoadAssetContainerAsync(urlOf(file), scene);
    const [source] = [named(container, "Cobbles")];
    const [wall] = source.getBindedMeshes();
    wall.material = await materialFor({ scene, source, wall, container });
    return container;
};

const WAYS = {
    "imported layers": imported(() => ({})),
    "imported layers with a detail map, wobble and displacement": imported((scene) => ({
        sockets: [S.detailNormal({ detail: bumps(scene), tiling: 0.5 }), jelly(), S.displacement(relief(scene))],
    })),
    "a conversion with a detail map": redressed(({ scene, source }) =>
        S.toNodeMaterial(source, S.detailNormal({ detail: bumps(scene), tiling: 0.5 })),
    ),
    "a conversion with wobble and displacement": redressed(({ scene, source }) =>
        S.toNodeMaterial(source, [S.displacement(relief(scene)), jelly()]),
    ),
    "a conversion with a layer of another material's map, whose mesh is gone": redressed(
        ({ scene, source, container }) => {
            const sand = named(container, "Sand");
            sand.getBindedMeshes()[0].dispose();
            return S.toNodeMaterial(
                source,
                S.heightBlend({ paint: hills(scene), layers: [{ albedo: sand.albedoTexture }] }),
            );
        },
    ),
    "a ready-made material with the model's map and one of its own": redressed(({ scene, source }) =>
        S.createDetailNormalMaterial(
            "detail",
            scene,
            { albedo: source.albedoTexture, detail: bumps(scene), tiling: 0.5 },
            jelly(),
        ),
    ),
    "a ready-made material, once the model's is disposed of": redressed(({ scene, source, container }) => {
        container.addAllToScene();
        const material = S.createDisplacementMaterial("relief", scene, {
            ...relief(scene),
            albedo: hills(scene),
            stage: S.RebuildNormalStage.Pixel,
        });
        source.dispose();
        return material;
    }),
    "a clone of a ready-made material, on a subdivided mesh": redressed(async ({ scene, wall }) => {
        S.subdivideForDisplacement(wall, 500);
        return (
            await built(S.createDisplacementMaterial("relief", scene, { ...relief(scene), albedo: hills(scene) }))
        ).clone("clone");
    }),
    "a detail map, on a flat-shaded mesh": redressed(({ scene, source, wall }) => {
        wall.convertToFlatShadedMesh();
        return S.toNodeMaterial(source, S.detailNormal({ detail: bumps(scene), tiling: 0.5 }));
    }),
    "spun metal": redressed(({ scene }) =>
        S.createBrushedMetalMaterial("spun", scene, { spun: { axis: new B.Vector3(0, 0, 1) }, roughness: 0.5 }),
    ),
};

onBackends("A model through gltfpack", (test) => {
    async function expectAsUnpacked(scene, open, file) {
        sun(scene, [-0.5, -0.4, -1]);
        scene.activeCamera.position.set(1.5, 0.5, 4.5);
        scene.activeCamera.setTarget(B.Vector3.Zero());
        const expected = await pictureOf(scene, await open(scene, "unpacked.gltf"));
        const actual = await pictureOf(scene, await open(scene, file));
        expect(percentile(actual.differences(expected), 0.99)).to.be.below(4);
        const plain = await pictureOf(scene, await B.LoadAssetContainerAsync(urlOf(file), scene));
        expect(percentile(actual.differences(plain), 0.9), "the material changes the picture").to.be.above(12);
    }

    for (const [way, open] of Object.entries(WAYS))
        test(`looks as it did unpacked, under ${way}`, (scene) => expectAsUnpacked(scene, open, "defaults.glb"));

    for (const file of ["kept-names.glb", "normalized.glb", "skinned.glb"]) {
        test(`looks as it did unpacked, as ${file}`, (scene) =>
            expectAsUnpacked(scene, WAYS["imported layers with a detail map, wobble and displacement"], file));
    }

    test("shares a ready-made material with a mesh that is not packed", async (scene) => {
        const container = await B.LoadAssetContainerAsync(urlOf("defaults.glb"), scene);
        container.addAllToScene();
        const [wall] = named(container, "Cobbles").getBindedMeshes();
        const ball = B.MeshBuilder.CreateSphere("ball", {}, scene);
        [ball.position.x, wall.parent.position.x] = [-1.2, 1.5];
        const make = () =>
            S.createSurfaceMaterial("shared", scene, [
                S.surfaceMaps({ emissive: hills(scene), twoSided: true }),
                jelly(),
            ]);
        [wall.material, ball.material] = [make(), make()];
        const apart = await render(scene, 64);
        ball.material = wall.material;
        expect(percentile((await render(scene, 64)).differences(apart), 1)).to.be.below(1);
    });

    test("keeps its own textures and vertices as they are through a conversion", async (scene) => {
        const container = await B.LoadAssetContainerAsync(urlOf("defaults.glb"), scene);
        const source = named(container, "Cobbles");
        const [wall] = source.getBindedMeshes();
        const state = () =>
            JSON.stringify([
                source.albedoTexture.getTextureMatrix().m,
                wall.getVerticesData("uv"),
                wall.getVerticesData("position"),
                wall.scaling,
            ]);
        const before = state();
        wall.material = await built(S.toNodeMaterial(source, [jelly(), S.detailNormal({ detail: bumps(scene) })]));
        expect(wall.material.getActiveTextures()).to.include(source.albedoTexture);
        expect(state()).to.equal(before);
    });

    test("is bounded by its wobble in modelled units, and leaves no texture behind", async (scene) => {
        const container = await imported(() => ({
            resolveUrl: () => "/base/test/fixtures/format-1/materials/plain.png",
            sockets: jelly(),
        }))(scene, "defaults.glb");
        container.addAllToScene();
        await render(scene, 16);
        const [wall] = container.materials.at(-1).getBindedMeshes();
        expect(wall.getBoundingInfo().boundingBox.extendSizeWorld.z).to.be.within(0.149, 0.5);
        container.dispose();
        expect(scene.textures.filter((texture) => texture !== scene.environmentBRDFTexture)).to.deep.equal([]);
    });

    test("says what gltfpack has dropped, and the flag that keeps it", async (scene) => {
        const { warnings } = await loadHeightBlendedAsync(urlOf("defaults.glb"), scene);
        expect(warnings.join()).to.match(/no rules.*-ke/);
        const kept = await loadHeightBlendedAsync(urlOf("kept-names.glb"), scene);
        expect([kept.materials.length, kept.warnings]).to.deep.equal([1, []]);
        const { problems } = await loadHeightBlendedAsync(urlOf("untextured.glb"), scene, {
            rules: [{ material: "Cobbles", layers: ["Sand"] }],
        });
        expect(problems.join()).to.match(/"Cobbles".*uvs were lost.*-kv -vtf/);
        expect(takeErrors()).to.deep.equal(problems);
    });
});
