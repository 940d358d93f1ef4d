import * as B from "@babylonjs/core";
import { expect } from "chai";
import "../../src/gltf/index.js";
import * as S from "../../src/index.js";
import { onBackends, setHandedness } from "../harness/backends.js";
import { attribute, imageOf, mul, showing, timesOne, toClip, transform, value, wire } from "../harness/graphs.js";
import { degrees, percentile, worst } from "../harness/numbers.js";
import { bumps, environment, pbrNormals, showNormals, sun } from "../harness/pbr.js";
import { built, render } from "../harness/render.js";

const MODELS = {
    NormalTangentTest: "NormalTangentTest.glb",
    NormalTangentMirrorTest: "NormalTangentMirrorTest/NormalTangentMirrorTest.gltf",
    VertexColorTest: "VertexColorTest/VertexColorTest.gltf",
    AnisotropyRotationTest: "AnisotropyRotationTest.glb",
    AnisotropyStrengthTest: "AnisotropyStrengthTest.glb",
    CesiumMan: "CesiumMan/CesiumMan.gltf",
    AnimatedMorphCube: "AnimatedMorphCube/AnimatedMorphCube.gltf",
};

/** Loads a model, stops it partway through any animation, and frames it from the front. */
async function load(scene, path) {
    const { meshes, animationGroups } = await B.ImportMeshAsync(`/assets/${path}`, scene);
    for (const group of animationGroups) group.pause().goToFrame(group.from + 0.35 * (group.to - group.from));
    const { min, max } = meshes[0].getHierarchyBoundingVectors();
    const [center, size] = [B.Vector3.Center(min, max), B.Vector3.Distance(min, max)];
    Object.assign(scene.activeCamera, {
        position: center.add(new B.Vector3(0.15, 0.1, 1).scale(size)),
        minZ: size / 10,
        target: center,
    });
    return { meshes: meshes.filter((mesh) => mesh.material), size };
}

function replaceMaterials(meshes, convert) {
    const converted = new Map(
        [...new Set(meshes.map(({ material }) => material))].map((material) => [material, convert(material)]),
    );
    for (const mesh of meshes.filter((one) => !one.isAnInstance)) mesh.material = converted.get(mesh.material);
}

const SIZE = 256;

onBackends("Real glTF models", (test, backend) => {
    for (const [name, path] of Object.entries(MODELS)) {
        test(`toNodeMaterial draws ${name} within 2/255, and one more call adds a detail normal and a wobble`, async (scene) => {
            const { meshes, size } = await load(scene, `gltf/${path}`);
            sun(scene, [0.4, -0.6, -1]);
            environment(scene);
            const originals = meshes.map(({ material }) => material);
            const expected = await render(scene, SIZE);
            replaceMaterials(meshes, (material) => S.toNodeMaterial(material));
            const converted = await (await render(scene, SIZE)).keep(`${name} ${backend}`);
            expect(percentile(converted.differences(expected), 0.99)).to.be.below(2);

            meshes.forEach((mesh, i) => mesh.isAnInstance || (mesh.material = originals[i]));
            const local = size / meshes[0].absoluteScaling.length();
            replaceMaterials(meshes, (material) =>
                S.toNodeMaterial(material, [
                    S.detailNormal({ detail: bumps(scene), tiling: 6 }),
                    S.wobble({ amplitude: local / 40, wavelength: local / 2, speed: 0 }),
                ]),
            );
            expect(
                percentile(
                    (await (await render(scene, SIZE)).keep(`${name} wobbling ${backend}`)).differences(converted),
                    0.9,
                ),
            ).to.be.above(5);
        });
    }

    for (const [name, path] of Object.entries(MODELS)) {
        test(`applySurface, with sockets that change nothing, draws ${name} within 1/255`, async (scene) => {
            const { meshes } = await load(scene, `gltf/${path}`);
            sun(scene, [0.4, -0.6, -1]);
            environment(scene);
            const materials = [...new Set(meshes.map(({ material }) => material))];
            const names = [
                "position",
                "worldPosition",
                "worldNormal",
                ...Object.keys(S.SurfaceInputBlock.declaration.outputs),
            ];
            const expected = await render(scene, SIZE);
            for (const material of materials)
                S.applySurface(material, Object.fromEntries(names.map((socket) => [socket, (own) => own])));
            expect(worst((await render(scene, SIZE)).differences(expected))).to.be.at.most(1);

            // The same where the graph cannot tell. A new normal then gets irradiance for each pixel.
            for (const material of materials)
                Object.assign(material, { forceIrradianceInFragment: true })
                    .pluginManager.getPlugin("Surface")
                    .dispose();
            const perPixel = await render(scene, SIZE);
            for (const material of materials) {
                const grain = material.anisotropy.isEnabled ? ["anisotropy", "anisotropyDirection"] : [];
                S.applySurface(
                    material,
                    timesOne(
                        "position",
                        "albedo",
                        "normal",
                        "roughness",
                        "metallic",
                        "ambientOcclusion",
                        "emissive",
                        "clearCoat",
                        ...grain,
                    ),
                );
            }
            expect(percentile((await render(scene, SIZE)).differences(perPixel), 0.995)).to.be.at.most(1);
        });
    }

    for (const name of ["NormalTangentTest", "NormalTangentMirrorTest"]) {
        for (const isRightHanded of [false, true]) {
            test(`${name}, ${isRightHanded ? "right" : "left"}-handed: world normals are within 1° of PBRMaterial's, with its flags or none`, async (scene) => {
                setHandedness(scene, isRightHanded);
                const { meshes } = await load(scene, `gltf/${MODELS[name]}`);
                const expected = await pbrNormals(scene, SIZE);
                const { bumpTexture, invertNormalMapX: invertX, invertNormalMapY: invertY } = meshes[0].material;
                for (const settings of [{ invertX, invertY }, {}]) {
                    const normalMap = wire(new S.SampleMapBlock("map"), { source: imageOf(bumpTexture) }).rgb;
                    meshes[0].material = showing(
                        scene,
                        wire(Object.assign(new S.ApplyNormalMapBlock("apply"), settings, { twoSided: true }), {
                            normalMap,
                        }).output,
                    );
                    expect(
                        percentile(
                            (await render(scene, SIZE)).pairs(expected).map(([a, b]) => degrees(a, b)),
                            0.99,
                        ),
                    ).to.be.below(1);
                }
            });
        }
    }

    for (const name of ["AnisotropyRotationTest", "AnisotropyStrengthTest"]) {
        test(`AnisotropicGGXBlock draws PBRMaterial's direct highlight on ${name}`, async (scene) => {
            const all = (await load(scene, `gltf/${MODELS[name]}`)).meshes;
            const meshes = all.filter(
                ({ material }) =>
                    material.anisotropy.isEnabled && material.anisotropy.intensity && material.roughness > 0.05,
            );
            all.forEach((mesh) => (mesh.isVisible = meshes.includes(mesh)));
            const { direction } = Object.assign(sun(scene, [0.3, -0.4, -1]), { intensity: 1 });
            for (const { material } of meshes) {
                material.brdf.useEnergyConservation = false;
                Object.assign(material, {
                    enableSpecularAntiAliasing: false,
                    albedoTexture: null,
                    albedoColor: new B.Color3(0.8, 0.6, 0.4),
                    metallic: 1,
                });
            }
            const expected = await render(scene, SIZE);
            replaceMaterials(meshes, ({ anisotropy, roughness, albedoColor, bumpTexture, backFaceCulling }) => {
                const read = (texture) =>
                    texture ? wire(new S.SampleMapBlock("map"), { source: imageOf(texture) }).rgb : undefined;
                const grain = wire(new S.TurnTangentBlock("grain"), {
                    angle: value(anisotropy.angle),
                    directionMap: read(anisotropy.texture),
                });
                const { roughnessX, roughnessY } = wire(new S.AnisotropicRoughnessBlock("gltf"), {
                    // PBRMaterial adds this to α.
                    roughness: value(Math.sqrt(roughness ** 2 + 0.0005)),
                    strength: mul(grain.strength, anisotropy.intensity),
                });
                const lit = {
                    normal: wire(Object.assign(new S.ApplyNormalMapBlock("apply"), { twoSided: !backFaceCulling }), {
                        normalMap: read(bumpTexture),
                    }).output,
                    lightDirection: value(direction.negate()),
                };
                const { specular } = wire(new S.AnisotropicGGXBlock("ggx"), {
                    ...lit,
                    tangent: grain.tangent,
                    roughnessX,
                    roughnessY,
                    f0: value(albedoColor),
                });
                const clip = toClip(transform(attribute("position"), new B.InstancesBlock("instances").output));
                return Object.assign(
                    showing(scene, wire(new S.DirectLightBlock("light"), { ...lit, specular }).output, clip),
                    { backFaceCulling },
                );
            });
            const differences = (await (await render(scene, SIZE)).keep(`${name} highlight ${backend}`)).differences(
                await expected.keep(`${name} stock highlight`),
            );
            expect(expected.pixels.filter(([red]) => red > 0.5).length).to.be.above(100);
            expect(percentile(differences, 0.99)).to.be.below(2);
        });
    }

    for (const name of ["CesiumMan", "AnimatedMorphCube"]) {
        test(`${name}, posed and with no offset, keeps Babylon's own normals`, async (scene) => {
            const { meshes } = await load(scene, `gltf/${MODELS[name]}`);
            const expected = await pbrNormals(scene, SIZE);
            meshes[0].material = await built(S.toNodeMaterial(meshes[0].material, S.wobble({ amplitude: 0 })));
            showNormals(meshes[0].material);
            expect(
                percentile(
                    (await render(scene, SIZE)).pairs(expected).map(([a, b]) =>
                        degrees(
                            a.map((x) => 2 * x - 1),
                            b,
                        ),
                    ),
                    0.99,
                ),
            ).to.be.below(0.5);
        });
    }

    test("the scan shades alike with its baked map and with normals rebuilt from its height", async (scene) => {
        const [head] = (await load(scene, "scans/lee-perry-smith/LeePerrySmith.glb")).meshes;
        sun(scene, [0.8, -0.5, -0.7]);
        environment(scene);
        const map = (file) => new B.Texture(`/assets/scans/lee-perry-smith/${file}.jpg`, scene);
        const maps = {
            albedo: map("Map-COL"),
            height: map("Infinite-Level_02_Disp_NoSmoothUV-4096"),
            scale: 0.12,
            midLevel: 0.17,
            roughness: 0.55,
        };
        S.subdivideForDisplacement(head, 70_000);
        const pictures = [];
        for (const [mode, more] of Object.entries({
            Baked: { normal: map("Infinite-Level_02_Tangent_SmoothUV") },
            Rebuilt: { stage: S.RebuildNormalStage.Pixel },
        })) {
            head.material = S.createDisplacementMaterial(mode, scene, { ...maps, ...more });
            pictures.push(await (await render(scene, 2 * SIZE)).keep(`scan ${mode} ${backend}`));
        }
        expect(percentile(pictures[0].differences(pictures[1]), 0.9)).to.be.below(8);
    });
});
