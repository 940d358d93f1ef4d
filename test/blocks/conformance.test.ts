/** What holds for every block. A new one gets these by being listed in src/blocks/index.ts. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { engineOf, newScene, onBackends, takeErrors } from "../harness/backends.js";
import { emptyMaterial, reloaded, screenClip, showing, value } from "../harness/graphs.js";
import { expectClose, plus, range, seeded } from "../harness/numbers.js";
import { built, pause } from "../harness/render.js";
import { feed, outputOf, pictureOf, specimen, still, varied } from "../harness/specimens.js";

const UGLY = [0, 0, 0, 1, -1, 0.5, 1e-20, -1e-20, 1000, -1000];
const HOSTILE_NAME = `it's "a"\\\n#include<nothing>\r*/ };\u2028</script> 波`;

const fed = (block, scene, wants?) => (feed(block, scene, wants), block);
const settingsOf = (block) => JSON.stringify(Object.keys(block.declaration.settings ?? {}).map((name) => block[name]));
const linksOf = (material) =>
    material.attachedBlocks
        .flatMap((block) =>
            block.inputs.map(
                (input) => `${input.sourceBlock?.name}.${input.connectedPoint?.name} > ${block.name}.${input.name}`,
            ),
        )
        .sort();
const subjectOf = (material, Class) =>
    material.getBlockByPredicate((block) => block instanceof Class && ["subject", HOSTILE_NAME].includes(block.name));

function expectSamePicture(actual, expected, tolerance = 0) {
    expected.forEach((pixel, i) => expectClose(actual[i], pixel, tolerance * Math.max(1, ...pixel.map(Math.abs))));
}

function runGenerated(material) {
    const images = material.attachedBlocks.filter((block) => block.texture);
    const textures = images.map((image) => image.texture);
    // Babylon's own code for a texture names a file, which these have none of.
    images.forEach((image) => (image.texture = null));
    B.NodeMaterial.DefaultShaderLanguage = material.shaderLanguage;
    try {
        const code = material.generateCode().replace(/nodeMaterial\.build\(\);\s*$/, "return nodeMaterial;");
        const copy = new Function("BABYLON", code)(B);
        copy.build();
        copy.attachedBlocks
            .filter((block) => block instanceof B.ImageSourceBlock)
            .forEach((image, i) => (image.texture = textures[i]));
        return copy;
    } finally {
        B.NodeMaterial.DefaultShaderLanguage = B.ShaderLanguage.GLSL;
    }
}

async function buildErrors(material) {
    while (material.buildIsInProgress) await pause();
    return takeErrors().join("\n");
}

for (const Class of S.blockClasses()) {
    const { name, inputs } = Class.declaration;

    onBackends(name, (test) => {
        test("is finite on ugly input, with its settings either way", async (scene) => {
            const random = seeded(3);
            for (const block of [still(Class), varied(still(Class))]) {
                const uniforms = feed(block, scene, () => true);
                const material = specimen(scene, block);
                for (const round of range(8)) {
                    const pick = () => (round ? random.pick(UGLY) : 0);
                    for (const input of uniforms)
                        input.value = input.value.asArray
                            ? input.value.fromArray(input.value.asArray().map(pick))
                            : pick();
                    await pictureOf(material);
                }
            }
        });

        test("with as little as can be wired in, loads with the same links, settings and picture", async (scene) => {
            const block = fed(varied(still(Class)), scene, (port) => !port.isOptional && !port.mesh);
            const material = await built(specimen(scene, block));
            const copy = await built(reloaded(material));
            expect(linksOf(copy)).to.deep.equal(linksOf(material));
            expect(settingsOf(subjectOf(copy, Class))).to.equal(settingsOf(block));
            expectSamePicture(await pictureOf(copy), await pictureOf(material));
        });

        test("keeps a hostile name as text, through shader comments, cloning and generated code", async (scene) => {
            const block = Object.assign(fed(varied(still(Class)), scene), {
                name: HOSTILE_NAME,
                comments: HOSTILE_NAME,
            });
            const material = emptyMaterial(scene);
            material.options.emitComments = true;
            const picture = await pictureOf(showing(scene, outputOf(block), screenClip(), material));
            expect(settingsOf(block.clone(scene))).to.equal(settingsOf(block));
            expect(block.clone(scene).inputs).to.have.length(Object.keys(block.declaration.inputs).length);
            for (const copy of [material.clone("clone"), runGenerated(material)]) {
                expectSamePicture(await pictureOf(copy), picture);
                expect(subjectOf(copy, Class)).to.include({ name: HOSTILE_NAME, comments: HOSTILE_NAME });
            }
        });

        test("two with different settings in one material each keep their own", async (scene) => {
            const pair = () => [fed(still(Class), scene), fed(varied(still(Class)), scene)];
            const apart = [];
            for (const block of pair()) apart.push(await pictureOf(specimen(scene, block)));
            const together = await pictureOf(specimen(scene, ...pair()));
            expectSamePicture(
                together,
                apart[0].map((pixel, i) => plus(pixel, apart[1][i])),
                1e-5,
            );
        });
    });

    onBackends(
        name,
        (test) => {
            for (const [input, port] of Object.entries(inputs)) {
                const expectNamed = async (scene, block) => {
                    const before = block[input].connectedPoint;
                    const material = specimen(scene, block);
                    expect(await buildErrors(material))
                        .to.include(input)
                        .and.include("subject");
                    expect(block[input].connectedPoint).to.equal(before);
                    expect(material.buildIsInProgress).to.equal(false);
                };
                test(`names "${input}" when it gets a wrong type${port.isOptional || port.mesh ? "" : " or nothing"}`, async (scene) => {
                    const wrong = () => (port.width === 16 ? value(1) : S.uniform("wrong", B.Matrix.Identity()));
                    const emptied = () => {
                        const block = fed(still(Class), scene);
                        block[input].connectedPoint?.disconnectFrom(block[input]);
                        return block;
                    };
                    const forced = emptied();
                    expect(() => wrong().connectTo(forced[input])).to.throw(`"subject".${input}`);
                    // A saved file can hold a link that connectTo would refuse.
                    wrong().connectTo(forced[input], true);
                    await expectNamed(scene, forced);
                    if (!port.isOptional && !port.mesh) await expectNamed(scene, emptied());
                });
            }

            test("refuses a bad setting, a damaged file and a newer file by name, and keeps what it had", (scene) => {
                const block = still(Class);
                const before = settingsOf(block);
                for (const setting of Object.keys(Class.declaration.settings ?? {})) {
                    const naming = new RegExp(`${name} "subject", setting "${setting}"`);
                    expect(() => (block[setting] = "nonsense")).to.throw(naming);
                    expect(() =>
                        block._deserialize({ ...block.serialize(), settings: { [setting]: [[]] } }, scene, ""),
                    ).to.throw(naming);
                }
                expect(() => block._deserialize({ ...block.serialize(), formatVersion: 2 }, scene, "")).to.throw(
                    /"subject" is saved in format 2.*Update/,
                );
                expect(settingsOf(block)).to.equal(before);
            });
        },
        ["WebGL2"],
    );

    onBackends(
        name,
        (test, backend) =>
            test("gives the same numbers in GLSL as on WebGL2", async (scene) => {
                const material = Object.assign(new B.NodeMaterial("glsl", scene), { ignoreAlpha: true });
                const picture = await pictureOf(
                    showing(scene, outputOf(fed(still(Class), scene)), screenClip(), material),
                );
                const reference = newScene(await engineOf("WebGL2"));
                expectSamePicture(
                    picture,
                    await pictureOf(specimen(reference, fed(still(Class), reference))),
                    backend === "WebGL1" ? 2e-3 : 1e-3,
                );
                reference.dispose();
            }),
        ["WebGL1", "WebGPU"],
    );
}
