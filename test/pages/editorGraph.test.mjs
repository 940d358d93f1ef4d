/* global material, blockNamed, nodeNamed, editorState, draw, scene */
import { expect } from "chai";
import { EDITOR, eventually, expectClose, useBrowser } from "./editor/driver.mjs";

const WAYS = [
    ["GLSL", "in a host element"],
    ["WGSL", "in a host element"],
    ["GLSL", "through material.edit()"],
    ["WGSL", "through material.edit()"],
];

/** The u of each pixel in a row of a picture, and the red that is drawn there. */
const US = Array.from({ length: 8 }, (_, i) => (i + 0.5) / 8);
const redsOf = (picture) => US.map((_, i) => picture[4 * i]);

describe("editing a graph", () => {
    const newPage = useBrowser();

    for (const [language, way] of WAYS) {
        describe(`in ${language}, ${way}`, () => {
            let editor;
            before(async () => {
                editor = await newPage(language);
                await editor.register();
                if (way.includes("edit")) return editor.edit();
                await editor.addScripts(EDITOR);
                await editor.show();
            });
            after(() => editor.close());
            beforeEach(() => editor.reset());
            afterEach(() => expect(editor.takeComplaints()).to.eql([]));

            const keys = (combination) => editor.view.keyboard.press(combination);

            it("drops every block as its own class, with its mesh inputs connected", async () => {
                const { found, expected } = await editor.run(() => {
                    const { hostDocument } = editorState();
                    const canvas = hostDocument.getElementById("graph-canvas");
                    const lines = [...hostDocument.querySelectorAll(".draggableLine")];
                    const found = SurfaceBlocks.blockClasses().map((type) => {
                        const line = lines.find(({ textContent }) => `${textContent}Block` === type.declaration.name);
                        const event = { bubbles: true, dataTransfer: new DataTransfer(), clientX: 700, clientY: 300 };
                        line.dispatchEvent(new DragEvent("dragstart", event));
                        canvas.dispatchEvent(new DragEvent("drop", event));
                        const block = nodeNamed(line.textContent).content.data;
                        return [
                            block instanceof type,
                            line.title,
                            block.inputs.filter((input) => input.isConnected).map(({ name }) => name),
                        ];
                    });
                    const expected = SurfaceBlocks.blockClasses().map(({ declaration: { summary, inputs } }) => [
                        true,
                        summary,
                        Object.keys(inputs).filter((name) => inputs[name].mesh && !inputs[name].isNeeded),
                    ]);
                    return { found, expected };
                });
                expect(found).to.have.length.above(30).and.eql(expected);
            });

            it("wires a block, changes its method, and keeps the picture through undo, saving and generated code", async () => {
                await editor.drop("VectorMerger", 400, 40);
                await editor.drop("NormalCombine", 680, 40);
                await editor.wire("Split.x", "VectorMerger.x");
                await editor.wire("Split.y", "VectorMerger.z");
                await editor.wire("VectorMerger.xyz", "NormalCombine.base");
                await editor.wire("VectorMerger.xyz", "NormalCombine.detail");
                await editor.wire("NormalCombine.output", "Colour.rgb");
                const byRnm = await editor.picture();

                await editor.select("NormalCombine");
                await editor.choose("Method", "UDN");
                const byUdn = await editor.picture();
                const udn = (u, v) => (2 * u - 1) / Math.hypot(2 * (2 * u - 1), -2, 2 * v - 1) + 0.5;
                expectClose(
                    redsOf(byUdn),
                    US.map((u) => udn(u, US[0])),
                    1e-4,
                );
                expect(byUdn).to.not.eql(byRnm);

                await keys("Control+z");
                expectClose(await editor.picture(), byRnm, 0);
                await keys("Control+y");
                expectClose(await editor.picture(), byUdn, 0);
                await editor.saveAndLoad();
                expectClose(await editor.picture(), byUdn, 0);

                const code = await editor.download("Generate code");
                const fromCode = await editor.run((code) => {
                    // Babylon's code names neither a language nor a scene, and the newest scene is the preview's.
                    BABYLON.NodeMaterial.DefaultShaderLanguage = material.shaderLanguage;
                    BABYLON.EngineStore._LastCreatedScene = scene;
                    return draw(new Function(`${code}; return nodeMaterial;`)());
                }, code);
                expectClose(fromCode, byUdn, 0);
            });

            it("edits a curve by mouse with a live preview, and undoes, pastes, saves and loads it", async () => {
                await editor.drop("CurveRemap", 500, 40);
                await editor.wire("Split.x", "CurveRemap.input");
                await editor.wire("CurveRemap.color", "Colour.rgba");
                const straight = await editor.picture();
                expectClose(redsOf(straight), US, 1e-5);
                const previewRed = async () => (await editor.previewColour())[0];
                const before = await eventually(async () => {
                    const red = await previewRed();
                    expect(red).to.be.within(0.3, 0.7);
                    return red;
                });

                const at = await editor.curvePlaces();
                await editor.drag(at(0.5, 0.5), at(0.25, 0.9), () =>
                    eventually(async () => expect(await previewRed()).to.be.above(before + 0.15)),
                );
                const points = await editor.setting("CurveRemap", "curve");
                expectClose(
                    points.flatMap(({ x, y }) => [x, y]),
                    [0, 0, 0.25, 0.9, 1, 1],
                    0.01,
                );
                const [, { x, y }] = points;
                const bent = await editor.picture();
                expectClose(
                    redsOf(bent),
                    US.map((u) => (u < x ? (u * y) / x : y + ((u - x) * (1 - y)) / (1 - x))),
                    1e-4,
                );

                await keys("Control+z");
                expectClose(await editor.picture(), straight, 0);
                await keys("Control+y");
                expectClose(await editor.picture(), bent, 0);

                await editor.select("CurveRemap");
                await keys("Control+c");
                await editor.view.mouse.move(700, 420);
                await keys("Control+v");
                await editor.view.locator(".CurveRemapBlock").nth(1).waitFor();
                await editor.saveAndLoad();
                expectClose(await editor.picture(), bent, 0);
                const curves = await editor.run(() =>
                    material.attachedBlocks.flatMap(({ curve }) => (curve ? [curve.points] : [])),
                );
                expect(curves).to.eql([points, points]);
                expect(await editor.view.locator(".surface-setting circle").count()).to.equal(6);
            });

            it("adds a block from the search box", async () => {
                await editor.view.mouse.click(700, 500);
                await keys("Space");
                await editor.view.getByPlaceholder("Search...").fill("burnmask");
                await keys("Enter");
                expect(
                    await editor.run(() => blockNamed("HeightBurnMask") instanceof SurfaceBlocks.HeightBurnMaskBlock),
                ).to.equal(true);
            });
        });
    }
});
