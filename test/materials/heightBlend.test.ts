import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { engineOf, newScene, onBackends } from "../harness/backends.js";
import { byteTexture, showing } from "../harness/graphs.js";
import { expectClose, percentile, range, worst } from "../harness/numbers.js";
import { bumps, environment, sun } from "../harness/pbr.js";
import { render, settle } from "../harness/render.js";

const [RED, GREEN] = [B.Color3.Red(), B.Color3.Green()];
const UNLIT = { options: { pbr: { unlit: true } } };
const redUnderGreen = (scene, options = {}) =>
    S.createHeightBlendMaterial(
        "blend",
        scene,
        { base: { albedo: RED }, layers: [{ albedo: GREEN }], ...options },
        UNLIT,
    );
const checker = (scene) =>
    byteTexture(scene, 32, (u, v) => [u, v, (Math.floor(4 * u) + Math.floor(4 * v)) % 2, 0.3 + 0.5 * u], {
        gammaSpace: true,
    });

function plane(scene, material, color?, x = 0) {
    const mesh = Object.assign(B.MeshBuilder.CreatePlane("plane", { size: 1.5 }, scene), { material });
    if (color) mesh.setVerticesData("color", Array(4).fill(color).flat(), false, color.length);
    mesh.position.x = x;
    return mesh;
}

const leftAndRight = async (scene) => render(scene, 32).then((picture) => [picture.at(8, 16), picture.at(24, 16)]);

onBackends("createHeightBlendMaterial", (test, backend) => {
    test("with no paint it matches PBRMaterial with the base maps, under a light, an environment and a shadow", async (scene) => {
        environment(scene);
        const generator = new B.ShadowGenerator(256, sun(scene)).addShadowCaster(
            Object.assign(B.MeshBuilder.CreateBox("caster", { size: 0.6 }, scene), {
                position: new B.Vector3(-1, 1.6, -2.5),
            }),
        );
        const sphere = Object.assign(B.MeshBuilder.CreateSphere("sphere", { diameter: 3 }, scene), {
            receiveShadows: true,
        });
        const [albedo, normal, orm] = [
            checker(scene),
            bumps(scene),
            byteTexture(scene, 16, (u, v) => [0.5 + u / 2, 0.3 + v / 2, u]),
        ];
        const packing = {
            useRoughnessFromMetallicTextureAlpha: false,
            useRoughnessFromMetallicTextureGreen: true,
            useMetallnessFromMetallicTextureBlue: true,
            ambientTexture: orm,
            useAmbientInGrayScale: true,
        };
        // Green-up, in a left-handed scene.
        const greenUp = { invertNormalMapX: true, invertNormalMapY: true, forceIrradianceInFragment: true };
        sphere.material = Object.assign(new B.PBRMaterial("stock", scene), {
            albedoTexture: albedo,
            bumpTexture: normal,
            metallicTexture: orm,
            ...packing,
            ...greenUp,
        });
        const expected = await render(scene, 96);
        sphere.material = S.createHeightBlendMaterial("blend", scene, {
            base: { albedo, normal, orm },
            layers: [{ albedo: GREEN, roughness: 0 }],
        });
        expect(percentile((await render(scene, 96)).differences(expected), 0.99)).to.be.below(1);
        expect(generator.getShadowMap().renderList).to.have.length(1);
    });

    test("a flat normal map with level 0.5 is still flat", async (scene) => {
        sun(scene);
        const mesh = plane(scene, S.createSurfaceMaterial("plain", scene));
        const expected = await render(scene, 16);
        const flat = Object.assign(
            byteTexture(scene, 2, () => [0.5, 0.5, 1]),
            { level: 0.5 },
        );
        for (mesh.material of [
            S.createHeightBlendMaterial("blend", scene, { base: { normal: flat }, layers: [{}] }),
            S.createDetailNormalMaterial("detail", scene, { normal: flat, detail: flat }),
        ]) {
            expect(worst((await render(scene, 16)).differences(expected))).to.be.below(1);
        }
    });

    test("one material serves a painted plane, and a box with no colours or tangents", async (scene) => {
        const material = redUnderGreen(scene, { base: { albedo: RED, normal: bumps(scene) } });
        plane(scene, material, [1, 0, 0], -1);
        Object.assign(B.MeshBuilder.CreateBox("box", {}, scene), { material }).position.x = 1;
        const [painted, box] = await leftAndRight(scene);
        expectClose([...painted, ...box], [0, 1, 0, 1, 1, 0, 0, 1], 1e-3);
    });

    test("stored paint is used as it is, or as it was seen when declared sRGB", async (scene) => {
        const mesh = plane(scene, null, [0.214, 0, 1, 0.214]);
        for (const [srgb, expected] of [
            [false, [0.214, 0, 1, 0.214]],
            [true, [0.5, 0, 1, 0.214]],
        ]) {
            mesh.material = showing(scene, Object.assign(new S.VertexPaintBlock("paint"), { srgb }).paint);
            expectClose((await render(scene, 8)).center, expected, 2e-4);
        }
    });

    test("thin instances are painted by their colours, and so are instances", async (scene) => {
        const thin = plane(scene, redUnderGreen(scene));
        thin.thinInstanceAdd([B.Matrix.Translation(-1, 0, 0), B.Matrix.Translation(1, 0, 0)]);
        thin.thinInstanceSetBuffer("color", Float32Array.of(0, 0, 0, 1, 1, 0, 0, 1), 4);
        expectClose((await leftAndRight(scene)).flat(), [1, 0, 0, 1, 0, 1, 0, 1], 1e-3);

        const source = plane(scene, thin.material, undefined, -1);
        thin.dispose();
        source.registerInstancedBuffer("instanceColor", 4);
        source.instancedBuffers.instanceColor = new B.Color4(1, 0, 0, 1);
        Object.assign(source.createInstance("instance"), {
            position: new B.Vector3(1, 0, 0),
        }).instancedBuffers.instanceColor = new B.Color4(0, 0, 0, 1);
        expectClose((await leftAndRight(scene)).flat(), [0, 1, 0, 1, 1, 0, 0, 1], 1e-3);
    });

    test("a splat map paints, and a tint changes with no recompile", async (scene) => {
        const material = redUnderGreen(scene, {
            paint: byteTexture(scene, 8, (u) => [Number(u > 0.5), 0, 0, 1]),
            layers: [{ tint: B.Color3.Black() }],
        });
        plane(scene, material).scaling.x = 3;
        expectClose((await leftAndRight(scene)).flat(), [1, 0, 0, 1, 0, 0, 0, 1], 2e-3);
        const { effect } = scene.meshes[0].subMeshes[0];
        const { buildId } = material;
        material.getBlockByName("layer1 tint").value = new B.Color3(0.25, 1, 1);
        expectClose((await leftAndRight(scene))[1], [0.25 ** (1 / 2.2), 0, 0], 2e-3);
        expect([material.buildId, scene.meshes[0].subMeshes[0].effect]).to.deep.equal([buildId, effect]);
    });

    test("a texture's scale applies, set before or after the build", async (scene) => {
        const pictureIn = async (where, isLate) => {
            const albedo = Object.assign(checker(where), { uScale: isLate ? 1 : 2 });
            const mesh = plane(where, redUnderGreen(where, { base: { albedo } }));
            await settle(where);
            albedo.uScale = 2;
            return render(where, 64).finally(() => mesh.dispose());
        };
        const reference = newScene(await engineOf("WebGL2"));
        plane(
            reference,
            Object.assign(new B.PBRMaterial("stock", reference), {
                unlit: true,
                albedoTexture: Object.assign(checker(reference), { uScale: 2 }),
            }),
        );
        const expected = await render(reference, 64);
        reference.dispose();
        for (const isLate of [false, true])
            expect(percentile((await pictureIn(scene, isLate)).differences(expected), 0.99), backend).to.be.below(1);
    });

    test("five full packed layers fit in 16 samplers with an environment and a shadow, and unpacked ones are refused", async (scene) => {
        environment(scene);
        const mesh = Object.assign(plane(scene, null, [0.5, 0.5, 0.5, 0.5]), { receiveShadows: true });
        new B.ShadowGenerator(64, sun(scene)).addShadowCaster(mesh);
        const [base, ...layers] = range(5).map(() => ({
            albedoHeight: checker(scene),
            normalRoughness: bumps(scene),
            metallic: 0.1,
            specular: 0.5,
            ambientOcclusion: 0.9,
        }));
        mesh.material = S.createHeightBlendMaterial("five", scene, {
            base,
            layers,
            mode: S.HeightBlendMode.HeightPerLayer,
        });
        await render(scene, 16);
        const compiled = mesh.subMeshes[0]._drawWrappers.find(
            (wrapper) => wrapper?.effect && !wrapper.defines.SURFACE_PASS,
        ).effect;
        expect(
            compiled.fragmentSourceCode.match(/uniform +(highp )? *sampler|@binding\(\d+\) var \w+ *: *texture_/g)
                .length,
        ).to.be.within(12, 16);

        const materials = scene.materials.length;
        const separate = range(5).map(() =>
            Object.fromEntries(
                ["albedo", "normal", "roughness", "metallic", "specular", "ambientOcclusion", "height"].map((map) => [
                    map,
                    checker(scene),
                ]),
            ),
        );
        expect(() =>
            S.createHeightBlendMaterial("many", scene, { base: separate[0], layers: separate.slice(1) }),
        ).to.throw(/needs 36 samplers.*device has \d+.*Pack maps/);
        expect(scene.materials).to.have.length(materials);
    });

    test("a displacement reads a layer's packed height from its channel", async (scene) => {
        const mesh = plane(scene, null);
        const pictureOf = (options) => (
            (mesh.material = S.createDisplacementMaterial("relief", scene, { scale: 4, ...options }, UNLIT)),
            render(scene, 32)
        );
        const height = byteTexture(scene, 2, () => [0, 0, 0, 1]);
        const moved = await pictureOf({ height, heightChannel: S.MapChannel.Alpha });
        expect(worst(moved.differences(await pictureOf({ height: 1 })))).to.be.below(1);
        expect(worst(moved.differences(await pictureOf({ height })))).to.be.above(100);
    });

    test("bad options are refused by name", (scene) => {
        const making = (options) => () => S.createHeightBlendMaterial("bad", scene, options);
        expect(making({ layers: [] })).to.throw("1 to 4 layers");
        expect(making({ layers: [{}, {}, {}, {}, {}] })).to.throw("not 5");
        expect(making({ layers: [{ albedo: null }] })).to.throw("layer1 albedo: the texture is missing");
        expect(making({ layers: [{ albedo: RED, roughnes: 1 }] })).to.throw('layer1: a layer has no option "roughnes"');
        expect(making({ layers: [{ albedo: "sand.png" }] })).to.throw("layer1 albedo: expected a texture");
        expect(
            making({
                layers: [
                    {
                        albedo: RED,
                        paintCurve: [
                            { x: 1, y: 0 },
                            { x: 0, y: 1 },
                        ],
                    },
                ],
            }),
        ).to.throw(/"layer1", setting "paintCurve".*sorted/);
    });
});
