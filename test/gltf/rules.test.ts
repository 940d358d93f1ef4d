import { expect } from "chai";
import { loadHeightBlendedAsync } from "../../src/gltf/index.js";
import { onBackends, takeErrors } from "../harness/backends.js";
import { pngUrl, squareGltf } from "../harness/gltf.js";
import { expectClose, worst } from "../harness/numbers.js";
import { environment, sun } from "../harness/pbr.js";
import { render } from "../harness/render.js";

const colored = (name, color, more = {}) => ({
    name,
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: 0.5 },
    ...more,
});
const [COBBLES, SAND] = [colored("Cobbles", [1, 0, 0]), colored("Sand", [0, 1, 0])];
const [WHITE, GREY, BARE, PAINTED] = [
    [1, 1, 1, 1],
    [0.9, 0.9, 0.9, 1],
    [0, 0, 0, 1],
    [1, 0, 0, 1],
];
const RULE = { material: "Cobbles", layers: ["Sand"] };
const UNLIT = { options: { pbr: { unlit: true } } };

async function load(
    scene,
    { materials = [COBBLES, SAND], colors = { COLOR_0: PAINTED }, edit = (_json) => {}, ...options },
) {
    const json = JSON.parse(squareGltf(materials, colors, [pngUrl("rgba(200, 120, 230, 0.6)")]).slice("data:".length));
    json.extensionsUsed.push("KHR_materials_specular", "KHR_materials_emissive_strength", "KHR_materials_sheen");
    edit(json);
    const result = await loadHeightBlendedAsync(`data:${JSON.stringify(json)}`, scene, options);
    expect(takeErrors()).to.deep.equal(result.problems);
    result.container.addAllToScene();
    const picture = await render(scene, 16, 16, { clear: [0, 0, 1, 1] });
    const kinds = result.container.meshes.at(-1).getVerticesDataKinds().sort();
    result.container.dispose();
    return { ...result, picture, kinds };
}

onBackends("The paint of a glTF", (test) => {
    const BLENDER_DEFAULT = { COLOR_0: WHITE, COLOR_1: GREY, COLOR_2: BARE };

    test("is the set that a rule names, by its name or its number", async (scene) => {
        for (const paintSet of ["COLOR_2", "color_2", 2]) {
            const { picture, problems, warnings, kinds } = await load(scene, {
                colors: BLENDER_DEFAULT,
                rules: [{ ...RULE, paintSet }],
                sockets: UNLIT,
            });
            expect([problems, warnings, kinds]).to.deep.equal([[], [], ["color", "normal", "position", "uv"]]);
            expectClose(picture.center, [1, 0, 0], 1e-3);
        }
    });

    test("is not guessed between baked occlusion and paint", async (scene) => {
        const { problems, materials } = await load(scene, { colors: BLENDER_DEFAULT, rules: [RULE] });
        expect(problems.join()).to.match(/"Cobbles" on mesh "square".*COLOR_1, COLOR_2.*"paintSet": "COLOR_2"/);
        expect(materials).to.deep.equal([]);
    });

    test("is COLOR_0, with a warning, where that and a later set both hold something", async (scene) => {
        const { warnings, picture } = await load(scene, {
            colors: { COLOR_0: PAINTED, COLOR_1: GREY },
            rules: [RULE],
            sockets: UNLIT,
        });
        expect(warnings.join()).to.match(/COLOR_0, COLOR_1.*COLOR_0 is used/);
        expectClose(picture.center, [0, 1, 0], 1e-3);
    });

    test("is an attribute named _PAINT, or else the only set that is not white", async (scene) => {
        for (const colors of [
            { ...BLENDER_DEFAULT, COLOR_2: GREY, _PAINT: BARE },
            { COLOR_0: WHITE, COLOR_1: WHITE, COLOR_2: BARE },
        ]) {
            const { picture, problems } = await load(scene, { colors, rules: [RULE], sockets: UNLIT });
            expect(problems).to.deep.equal([]);
            expectClose(picture.center, [1, 0, 0], 1e-3);
        }
    });

    test("is reported where it is missing or all white", async (scene) => {
        const missing = await load(scene, { colors: BLENDER_DEFAULT, rules: [{ ...RULE, paintSet: "Paint" }] });
        expect(missing.problems.join()).to.include("no colour set PAINT. There are: COLOR_0, COLOR_1, COLOR_2.");
        expect((await load(scene, { colors: { COLOR_0: WHITE }, rules: [RULE] })).warnings.join()).to.include(
            "all white",
        );
    });
});

onBackends("A rule", (test) => {
    const WRITTEN = JSON.stringify({ layers: ["Sand"] });
    const FOUND = {
        "spelt HeightBlend": (json) => (json.materials[0].extras = { HeightBlend: WRITTEN }),
        "spelt height_blend": (json) => (json.materials[0].extras = { height_blend: { layers: ["Sand"] } }),
        "on the object": (json) => (json.nodes[0].extras = { heightBlend: WRITTEN }),
        "on the mesh": (json) => (json.meshes[0].extras = { heightBlend: WRITTEN }),
        "on the scene, naming its material": (json) => (json.scenes[0].extras = { heightBlend: RULE }),
    };
    for (const [where, edit] of Object.entries(FOUND)) {
        test(`${where} works`, async (scene) => {
            const { picture, problems, materials } = await load(scene, { edit, sockets: UNLIT });
            expect([problems, materials.length]).to.deep.equal([[], 1]);
            expectClose(picture.center, [0, 1, 0], 1e-3);
        });
    }

    const REPORTED = {
        "with no material": [{ rules: [{ layers: ["Sand"] }] }, /^Rule 1: material: expected a material's name/],
        "that is null": [{ rules: [null] }, /^Rule 1: expected an object/],
        "with a misspelt option": [
            { rules: [{ material: "Cobbles", layer: ["Sand"] }] },
            /no option "layer". Did you mean "layers"/,
        ],
        "with a misspelt map": [
            { rules: [{ ...RULE, base: { heigth: "a.png" } }] },
            /base: a layer has no option "heigth". Did you mean "height"/,
        ],
        "with a number in quotes": [
            { rules: [{ ...RULE, base: { roughness: "0.5" } }] },
            /base roughness: expected .* not the text "0.5"/,
        ],
        "with a flag in quotes": [
            { rules: [{ ...RULE, base: { flipGreen: "true" } }] },
            /base flipGreen: expected true or false/,
        ],
        "with a misspelt material": [
            { rules: [{ ...RULE, layers: ["sand"] }] },
            /no such material. Did you mean "Sand"/,
        ],
        "under a misspelt property": [
            { edit: (json) => (json.materials[0].extras = { hieghtBlend: WRITTEN }) },
            /"hieghtBlend". Did you mean "heightBlend"/,
        ],
        "that is Blender's default 1.0": [
            { edit: (json) => (json.materials[0].extras = { heightBlend: 1 }) },
            /must be a rule in { }, not 1/,
        ],
        "on something with no one material": [
            { edit: (json) => (json.scenes[0].extras = { heightBlend: WRITTEN }) },
            /Scene 0: .*which material/,
        ],
    };
    for (const [what, [options, message]] of Object.entries(REPORTED)) {
        test(`${what} is named in problems, and replaces nothing`, async (scene) => {
            const { problems, materials } = await load(scene, options);
            expect(problems.join()).to.match(message);
            expect(materials).to.deep.equal([]);
        });
    }

    test("that is passed under the wrong name is refused at the call", async (scene) => {
        const error = await loadHeightBlendedAsync(squareGltf([COBBLES]), scene, { rule: [RULE] }).catch(
            (thrown) => thrown,
        );
        expect(error.message).to.equal('loadHeightBlendedAsync: it has no option "rule". Did you mean "rules"?');
    });

    test("takes a green-down map with two channels", async (scene) => {
        sun(scene);
        const pictureOf = async (color, format) =>
            (await load(scene, { rules: [{ ...RULE, layers: [{ normal: pngUrl(color), ...format }] }] })).picture;
        const expected = await pictureOf("rgb(128, 204, 230)", {});
        expect(
            worst((await pictureOf("rgb(128, 51, 0)", { flipGreen: true, deriveZ: true })).differences(expected)),
        ).to.be.below(1);
    });
});

onBackends("A layer from a glTF material", (test) => {
    const MAP = { index: 0 };
    const FEATURES = {
        emission: { emissiveFactor: [0.5, 0.1, 0.3] },
        "mapped, strong emission": {
            emissiveFactor: [0.3, 0.1, 0.2],
            emissiveTexture: MAP,
            extensions: { KHR_materials_emissive_strength: { emissiveStrength: 2 } },
        },
        "a clear coat": {
            extensions: { KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.3 } },
        },
        "a mapped clear coat": {
            extensions: {
                KHR_materials_clearcoat: {
                    clearcoatFactor: 0.9,
                    clearcoatTexture: MAP,
                    clearcoatRoughnessFactor: 0.7,
                    clearcoatRoughnessTexture: MAP,
                },
            },
        },
        "no specular": { extensions: { KHR_materials_specular: { specularFactor: 0 } } },
    };
    for (const [feature, more] of Object.entries(FEATURES)) {
        test(`keeps ${feature} where it is painted, and covers the base's`, async (scene) => {
            sun(scene, [0.1, -0.2, 1]);
            environment(scene);
            const alone = async (material) => (await load(scene, { materials: [material], colors: {} })).picture;
            const blended = async (materials, paint) =>
                (await load(scene, { materials, colors: { COLOR_0: paint }, rules: [RULE] })).picture;
            const [plain, featured] = [await alone(SAND), await alone({ ...SAND, ...more })];
            expect(worst(featured.differences(plain))).to.be.above(20);
            // The specular factor gives no light back to the diffuse term, which is worth about this much.
            const tolerance = feature === "no specular" ? 6 : 2;
            expect(
                worst((await blended([COBBLES, { ...SAND, ...more }], PAINTED)).differences(featured)),
                "painted",
            ).to.be.below(tolerance);
            expect(
                worst((await blended([COBBLES, { ...SAND, ...more }], BARE)).differences(await alone(COBBLES))),
                "bare",
            ).to.be.below(2);
            expect(
                worst((await blended([{ ...COBBLES, ...more }, SAND], PAINTED)).differences(plain)),
                "covered",
            ).to.be.below(2);
        });
    }

    test("stays on its own material where converting would lose something", async (scene) => {
        sun(scene);
        environment(scene);
        const extensions = { KHR_materials_sheen: { sheenColorFactor: [0, 0, 1], sheenRoughnessFactor: 1 } };
        const textured = {
            ...COBBLES,
            pbrMetallicRoughness: { baseColorTexture: MAP, metallicFactor: 0, roughnessFactor: 0.5 },
        };
        for (const [colors, shown] of [
            [BARE, textured],
            [PAINTED, SAND],
        ]) {
            const blend = await load(scene, {
                materials: [{ ...textured, extensions }, SAND],
                colors: { COLOR_0: colors },
                rules: [RULE],
            });
            const stock = await load(scene, { materials: [{ ...shown, extensions }], colors: {} });
            expect([blend.materials[0].getClassName(), blend.warnings]).to.deep.equal(["PBRMaterial", []]);
            expect(worst(blend.picture.differences(stock.picture))).to.be.below(1);
        }
        expect((await load(scene, { rules: [RULE] })).materials[0].getClassName()).to.equal("NodeMaterial");
    });

    test("names what it cannot keep", async (scene) => {
        const extensions = {
            KHR_materials_sheen: { sheenColorFactor: [1, 1, 1] },
            KHR_materials_specular: { specularColorFactor: [1, 0, 0] },
            KHR_materials_anisotropy: { anisotropyStrength: 0.5 },
            KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: MAP },
        };
        const { warnings } = await load(scene, {
            materials: [COBBLES, { ...SAND, alphaMode: "BLEND", extensions }],
            rules: [RULE],
        });
        expect(warnings).to.deep.equal([
            'Material "Sand" loses these as a layer: sheen, specularColor, alpha, anisotropy, clearCoatNormal.',
        ]);
    });
});
