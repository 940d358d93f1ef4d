import * as B from "@babylonjs/core";
import { expect } from "chai";
import { loadHeightBlendedAsync } from "../../src/gltf/index.js";
import * as S from "../../src/index.js";
import { onBackends, takeErrors } from "../harness/backends.js";
import { pngUrl, squareGltf } from "../harness/gltf.js";
import { degrees, expectClose, percentile, worst } from "../harness/numbers.js";
import { environment, showNormals, sun } from "../harness/pbr.js";
import { built, render } from "../harness/render.js";

const colored = (name, color, more = {}) => ({
    name,
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 },
    ...more,
});
const MATERIALS = [
    colored("Cobbles", [1, 0, 0]),
    { name: "Sand", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
];
const textUrl = (text) => URL.createObjectURL(new Blob([text]));

async function load(scene, colors, options = {}, materials = MATERIALS) {
    const files = {
        "low.png": pngUrl("#1a1a1a"),
        "broken.tres": textUrl('[gd_resource type="Curve"]\n[resource]\n_data = [Vector2(0, 0), 0'),
    };
    const result = await loadHeightBlendedAsync(squareGltf(materials, colors, [pngUrl("#00ff00")]), scene, {
        sockets: { options: { pbr: { unlit: true } } },
        resolveUrl: (path) => files[path] ?? `/base/no-such-file-${path}`,
        ...options,
    });
    result.container.addAllToScene();
    return { ...result, mesh: result.container.meshes.at(-1) };
}

const colorShown = async (scene) => (await render(scene, 16, 16, { clear: [0, 0, 1, 1] })).center;
const SAND_OVER_COBBLES = [{ material: "Cobbles", layers: ["Sand"] }];

onBackends("loadHeightBlendedAsync", (test) => {
    test("colours of (0, 0, 0, 1) under four layers are opaque, and show the base", async (scene) => {
        const { mesh } = await load(
            scene,
            { COLOR_0: [0, 0, 0, 1] },
            { rules: [{ material: /^cob/i, layers: ["Sand", "Sand", "Sand", "Sand"] }] },
        );
        expectClose(await colorShown(scene), [1, 0, 0, 1], 1e-3);
        mesh.hasVertexAlpha = true;
        expect(mesh.material.needAlphaBlendingForMesh(mesh)).to.equal(false);
    });

    test("paint in COLOR_1 is used when COLOR_0 is white, and only then", async (scene) => {
        const { container, mesh } = await load(
            scene,
            { COLOR_0: [1, 1, 1, 1], COLOR_1: [0, 0, 0, 1] },
            { rules: SAND_OVER_COBBLES },
        );
        expectClose(await colorShown(scene), [1, 0, 0], 1e-3);
        expect(mesh.isVerticesDataPresent("uv6")).to.equal(false);
        container.dispose();
        await load(scene, { COLOR_0: [1, 0, 0, 1], COLOR_1: [0, 0, 0, 1] }, { rules: SAND_OVER_COBBLES });
        expectClose(await colorShown(scene), [0, 1, 0], 1e-3);
    });

    test("a rule in a material's extras adds a height map, and the container owns all that is made", async (scene) => {
        const heightBlend = JSON.stringify({
            mode: "burn",
            base: { height: "low.png" },
            layers: [{ from: "Sand", channel: "Green", paintCurve: "linear", tiling: [2, 2] }],
        });
        const [materials, textures] = [
            scene.materials.length,
            () => scene.textures.filter((texture) => texture !== scene.environmentBRDFTexture).length,
        ];
        const { container, problems } = await load(scene, { COLOR_0: [0, 0.5, 0, 1] }, {}, [
            { ...MATERIALS[0], extras: { heightBlend } },
            MATERIALS[1],
        ]);
        expect(problems).to.deep.equal([]);
        expectClose(await colorShown(scene), [0, 1, 0], 1e-3);
        container.dispose();
        expect([
            scene.materials.filter((material) => material !== scene.defaultMaterial).length,
            textures(),
        ]).to.deep.equal([materials, 0]);
    });

    test("a green-up map points up on a glTF with no tangents, whichever way its image was loaded", async (scene) => {
        const { mesh } = await load(scene, {});
        // The square's uvs put the image upright when it is loaded as glTF's are, and upside down otherwise.
        for (const [invertY, up] of [
            [false, 1],
            [true, -1],
        ]) {
            const normal = new B.Texture(pngUrl("rgb(128, 204, 230)"), scene, { invertY });
            mesh.material = await built(S.createSurfaceMaterial("mapped", scene, S.surfaceMaps({ normal })));
            showNormals(mesh.material);
            expect(
                degrees(
                    (await colorShown(scene)).map((x) => 2 * x - 1),
                    [0, 0.6 * up, -0.8],
                ),
            ).to.be.below(0.5);
        }
    });

    const drawn = (paint) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
        const context = canvas.getContext("2d");
        for (let i = 0; i < 256; i++)
            Object.assign(context, { fillStyle: paint(i % 16, i >> 4) }).fillRect(i % 16, i >> 4, 1, 1);
        return canvas.toDataURL();
    };
    const RAMP = () => drawn((x, y) => `rgba(${40 + 13 * x}, ${60 + 10 * y}, 220, ${0.1 + x / 17})`);

    /** A lit picture of the square, with these rules or none. */
    async function litPicture(scene, materials, paint, rules, files = {}) {
        const options = { rules, resolveUrl: (path) => files[path] };
        const { container, problems } = await loadHeightBlendedAsync(
            squareGltf(materials, paint ? { COLOR_0: paint } : {}, [RAMP()]),
            scene,
            options,
        );
        expect(problems).to.deep.equal([]);
        container.addAllToScene();
        const picture = await render(scene, 48, 48, { clear: [0, 0, 1, 1] });
        container.dispose();
        return picture;
    }

    const MAP = { index: 0 };
    const mapped = (more) => ({
        name: "Cobbles",
        pbrMetallicRoughness: { baseColorTexture: MAP, metallicFactor: 0.2 },
        normalTexture: MAP,
        ...more,
    });
    const KEPT = {
        "a cut-out": { alphaMode: "MASK" },
        blending: { alphaMode: "BLEND" },
        emission: { emissiveFactor: [0.5, 0.2, 0], emissiveTexture: MAP },
        anisotropy: {
            normalTexture: undefined,
            extensions: { KHR_materials_anisotropy: { anisotropyStrength: 0.9, anisotropyRotation: 0.7 } },
        },
        "anisotropy and a normal map": {
            extensions: { KHR_materials_anisotropy: { anisotropyStrength: 0.9, anisotropyRotation: 0.7 } },
        },
        "a mapped clear coat": {
            extensions: {
                KHR_materials_clearcoat: {
                    clearcoatFactor: 1,
                    clearcoatRoughnessFactor: 0.3,
                    clearcoatNormalTexture: MAP,
                },
            },
        },
        "weak occlusion": { occlusionTexture: { index: 0, strength: 0.4 } },
    };
    for (const [feature, more] of Object.entries(KEPT)) {
        test(`with no paint, a material with ${feature} looks as it did`, async (scene) => {
            sun(scene);
            environment(scene);
            const materials = [mapped(more), MATERIALS[1]];
            const [before, after] = [
                await litPicture(scene, materials, null, []),
                await litPicture(scene, materials, null, SAND_OVER_COBBLES),
            ];
            expect(percentile(after.differences(before), 0.99)).to.be.below(2);
        });
    }

    test("a layer from a material with no occlusion map covers the base's", async (scene) => {
        environment(scene);
        const pictures = [];
        for (const more of [{}, { occlusionTexture: MAP }])
            pictures.push(await litPicture(scene, [mapped(more), MATERIALS[1]], [1, 0, 0, 1], SAND_OVER_COBBLES));
        expect(worst(pictures[0].differences(pictures[1]))).to.be.below(1);
    });

    test("a rule's packed maps replace the material's own", async (scene) => {
        sun(scene);
        const files = { "map.png": pngUrl("rgb(200, 90, 230)") };
        const pictureOf = (base) =>
            litPicture(scene, [mapped(), MATERIALS[1]], null, [{ ...SAND_OVER_COBBLES[0], base }], files);
        const SAME = [
            [{ albedoHeight: "map.png" }, { albedo: "map.png" }],
            [{ normalRoughness: "map.png" }, { normal: "map.png", roughness: 1 }],
            [{ orm: "map.png" }, { ambientOcclusion: 200 / 255, roughness: 90 / 255, metallic: 230 / 255 }],
        ];
        const plain = await pictureOf({});
        for (const [packed, separate] of SAME) {
            const picture = await pictureOf(packed);
            expect(worst(picture.differences(await pictureOf(separate)))).to.be.below(1);
            expect(worst(picture.differences(plain))).to.be.above(20);
        }
    });

    test("a file that two layers name takes one sampler", async (scene) => {
        const rules = [
            { material: "Sand", base: { height: "low.png" }, layers: [{ from: "Cobbles", roughness: "low.png" }] },
        ];
        const { container } = await load(scene, {}, { rules });
        expect(container.textures.length).to.equal(2);
    });

    test("an added map is laid on as the material's own are", async (scene) => {
        sun(scene);
        const normalTexture = {
            index: 0,
            extensions: { KHR_texture_transform: { scale: [3, 2], rotation: 0.3, offset: [0.1, 0.2] } },
        };
        const materials = [{ ...MATERIALS[0], normalTexture }, MATERIALS[1]];
        const again = await litPicture(
            scene,
            materials,
            null,
            [{ ...SAND_OVER_COBBLES[0], base: { normal: "ramp.png" } }],
            { "ramp.png": RAMP() },
        );
        expect(worst(again.differences(await litPicture(scene, materials, null, SAND_OVER_COBBLES)))).to.be.below(1);
    });

    const PROBLEMS = {
        "a map outside its layer": [{ material: "Sand", height: "low.png", layers: ["Sand"] }, /no option "height"/],
        "a layer that is null": [{ material: "Sand", layers: [null] }, /layer 1 must be .* not null/],
        "a colour of two numbers": [
            { material: "Sand", layers: [{ tint: [1, 0] }] },
            /tint must be a list of 3 numbers/,
        ],
        "a rule that matches nothing": [
            { material: "Marble", layers: ["Sand"] },
            /"Marble" matches no material. There are: Cobbles, Sand/,
        ],
        "a layer from no material": [{ material: "Sand", layers: ["Moss"] }, /Material "Sand".*"Moss"/],
        "a missing texture": [
            { material: "Sand", layers: [{ height: "gone.png" }] },
            /Material "Sand".*"gone.png" could not be loaded/,
        ],
        "a broken curve file": [
            { material: "Sand", layers: [{ paintCurve: "broken.tres" }] },
            /broken.tres: its _data is not a whole list/,
        ],
        "unsorted points": [
            {
                material: "Sand",
                layers: [
                    {
                        from: "Sand",
                        paintCurve: [
                            { x: 1, y: 0 },
                            { x: 0, y: 0 },
                        ],
                    },
                ],
            },
            /"paintCurve".*Curve point 1.*sorted/,
        ],
        "a point that is not finite": [
            { material: "Sand", layers: [{ from: "Sand", heightCurve: [{ x: 0, y: NaN }] }] },
            /Curve point 0: y must be a finite number/,
        ],
    };
    for (const [kind, [rule, message]] of Object.entries(PROBLEMS)) {
        test(`${kind} is named, and the model keeps its materials`, async (scene) => {
            const { mesh, materials, problems } = await load(
                scene,
                { COLOR_0: [1, 1, 1, 1] },
                { rules: [...SAND_OVER_COBBLES, rule] },
            );
            expect(problems.join()).to.match(message);
            expect(takeErrors().join()).to.match(message);
            expect([mesh.material.getClassName(), materials]).to.deep.equal(["PBRMaterial", []]);
        });
    }
});
