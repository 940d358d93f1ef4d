/* global material, blockNamed, nodeNamed, editorState, scene */
import { expect } from "chai";
import { EDITOR, eventually, expectClose, useBrowser } from "./editor/driver.mjs";

const godotCurve = (id, y) =>
    `[sub_resource type="Curve" id="${id}"]\n_data = [Vector2(0, ${y}), 0.0, 2.0, 0, 0, Vector2(1, 1), 0.5, 0.0, 0, 0]\npoint_count = 2\n`;
const GODOT_SCENE = `[gd_scene format=3]\n${godotCurve("low", 0.1)}${godotCurve("high", 0.7)}`;

describe("the controls on nodes", () => {
    const newPage = useBrowser();
    let editor, view;
    before(async () => {
        editor = await newPage();
        await editor.addScripts(EDITOR);
        await editor.register();
        await editor.show();
        view = editor.view;
    });
    beforeEach(() => editor.reset());
    afterEach(() => expect(editor.takeComplaints()).to.eql([]));

    const complaint = () => view.locator(".surface-setting [role=alert]:visible");
    const middleOf = async (locator) => {
        const { x, y, width, height } = await locator.boundingBox();
        return [x + width / 2, y + height / 2];
    };
    const type = async (field, text) => {
        await field.fill(text);
        await field.press("Enter");
    };

    describe("a curve", () => {
        const points = () => editor.setting("CurveRemap", "curve");
        const dots = () => view.locator(".surface-setting circle");
        const pickFile = (name, text) =>
            view
                .locator(".surface-setting [type=file]")
                .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
        beforeEach(async () => {
            await editor.drop("CurveRemap", 500, 40);
            await view.locator(".surface-setting select").selectOption("bell");
        });

        it("takes a preset, and slopes from its handles", async () => {
            expect(await points()).to.eql(await editor.run(() => SurfaceBlocks.RemapCurve.Preset("bell").points));
            await dots().nth(1).click();
            const at = await editor.curvePlaces();
            const handle = (side) => view.locator(`[data-side=${side}]`);
            const slopes = async () => [(await points())[1].leftSlope, (await points())[1].rightSlope];

            await editor.drag(await middleOf(handle("rightSlope")), at(0.75, 0.875));
            expectClose(await slopes(), [-0.5, -0.5], 0.03);
            await view.keyboard.down("Shift");
            await editor.drag(await middleOf(handle("rightSlope")), at(0.75, 0.5));
            await view.keyboard.up("Shift");
            expectClose(await slopes(), [-0.5, -2], 0.05);
            await handle("rightSlope").click({ button: "right" });
            expect((await points())[1]).to.have.keys("x", "y", "leftSlope");
        });

        it("removes points by mouse and by key, but neither the last one nor the node", async () => {
            await dots().nth(1).click({ button: "right" });
            expect((await points()).map(({ x }) => x)).to.eql([0, 1]);
            await dots().nth(1).click();
            await view.keyboard.press("Delete");
            await view.keyboard.press("Delete");
            expect((await points()).map(({ x }) => x)).to.eql([0]);
            expect(await complaint().textContent()).to.contain("at least one point");
        });

        it("takes typed numbers, and keeps its points in order", async () => {
            await dots().nth(1).click();
            await type(view.getByLabel("y", { exact: true }), "1.5");
            await type(view.getByLabel("x", { exact: true }), "7");
            expect((await points())[1]).to.include({ x: 1, y: 1.5 });
            await type(view.getByLabel("y", { exact: true }), "");
            expect(await complaint().textContent()).to.contain("y must be a finite number");
            expect(await view.getByLabel("y", { exact: true }).inputValue()).to.equal("1.5");
            await view.getByLabel("y", { exact: true }).fill("0.8");
            await dots().first().click();
            expect((await points()).map(({ y }) => y)).to.eql([0, 0.8, 0]);
        });

        it("reads Godot files, asks which curve, and loses nothing to a bad one", async () => {
            const bell = await points();
            await pickFile("<b>notes.tres", "not a resource");
            expect(await complaint().textContent()).to.contain("<b>notes.tres: it holds no Curve resource");
            await pickFile("level.tscn", GODOT_SCENE);
            await complaint().getByText('Name one of: "low", "high"').waitFor();
            expect(await points()).to.eql(bell);

            await type(view.getByPlaceholder("Curve name"), "high");
            await complaint().waitFor({ state: "detached" });
            expect(await points()).to.eql([
                { x: 0, y: 0.7, leftSlope: 0, rightSlope: 2 },
                { x: 1, y: 1, leftSlope: 0.5, rightSlope: 0 },
            ]);
            await view.keyboard.press("Control+z");
            expect(await points()).to.eql(bell);
        });
    });

    it("draws waves from a wind, edits the list, and undoes", async () => {
        await editor.drop("GerstnerWaves", 400, 40);
        await editor.run(() => {
            blockNamed("GerstnerWaves").waves.waves = [{ direction: [0, 1], wavelength: 3, amplitude: 0.1 }];
            editorState().stateManager.onUpdateRequiredObservable.notifyObservers(blockNamed("GerstnerWaves"));
        });
        const waves = async () => (await editor.setting("GerstnerWaves", "waves")).waves;
        const first = await waves();
        expect(await view.locator(".waves input").first().inputValue()).to.equal("90");

        await type(view.getByLabel("Count"), "3");
        await type(view.getByLabel("Speed"), "9");
        await view.getByRole("button", { name: "Draw from wind" }).click();
        const drawn = await editor.run(() => SurfaceBlocks.WaveSet.FromWind({ count: 3, speed: 9 }).waves);
        expect(await waves()).to.eql(drawn);
        await view.keyboard.press("Control+z");
        expect(await waves()).to.eql(first);
        await view.keyboard.press("Control+y");

        const lengths = view.locator(".waves input[title=Wavelength]");
        await type(lengths.nth(1), "-2");
        expect(await complaint().textContent()).to.contain("Wave 1: wavelength must be above 0");
        expect(await waves()).to.eql(drawn);
        await type(lengths.nth(1), "5");
        await view.getByTitle("Remove this wave").first().click();
        await view.getByRole("button", { name: "Add a wave" }).click();
        await type(view.getByLabel("Tempo"), "0.5");
        expect((await waves()).map(({ wavelength }) => wavelength)).to.eql([5, drawn[2].wavelength, 2]);
        expect((await editor.setting("GerstnerWaves", "waves")).timeScale).to.equal(0.5);
    });

    it("builds layers by mouse, from values and from an uploaded image", async () => {
        await editor.drop("HeightBlend", 700, 300);
        await editor.pullOut("HeightBlend.base", -90, -280);
        await editor.wire("HeightBlend.roughness", "Colour.a");
        await editor.wire("HeightBlend.albedo", "Colour.rgb");
        await editor.wire("Split.x", "HeightLayerBlock.roughness");
        await editor.pullOut("HeightLayerBlock.roughnessScale", -90, 350);
        expect(await editor.run(() => blockNamed("roughnessScale").value), "its default").to.equal(1);
        await editor.pullOut("HeightLayerBlock.albedo", -120, 200);
        expect(await editor.feedOf("HeightLayerBlock.albedo")).to.equal("ImageSourceBlock.source");

        const green = await editor.run(() => {
            const context = Object.assign(document.createElement("canvas"), { width: 4, height: 4 }).getContext("2d");
            context.fillStyle = "#0f0";
            context.fillRect(0, 0, 4, 4);
            return context.canvas.toDataURL().split(",")[1];
        });
        await editor.select("ImageSourceBlock");
        const picker = view.locator(".buttonLine", { hasText: "Upload" }).locator("input");
        await picker.setInputFiles({ name: "green.png", mimeType: "image/png", buffer: Buffer.from(green, "base64") });
        await eventually(async () =>
            expectClose((await editor.picture()).slice(0, 8), [0, 1, 0, 1 / 16, 0, 1, 0, 3 / 16], 1e-4),
        );
        await eventually(async () =>
            expect((await editor.previewColour())[1], "green in the preview").to.be.above(0.5),
        );

        await editor.drop("HeightLayer", 950, 300);
        await editor.wire("HeightLayer.layer", "HeightBlend.layer1");
        await editor.wire("Split.y", "HeightLayer.roughness");
        await editor.select("HeightLayer");
        await editor.choose("Channel", "Slope");
        // The plane is a wall, so the layer covers it.
        const covered = await editor.picture();
        expectClose(covered.slice(0, 8), [0, 1, 0, 1 / 16, 0, 1, 0, 1 / 16], 1e-3);
        expect(await editor.run(() => nodeNamed("HeightBlend").links.length), "wires drawn").to.equal(
            await editor.run(() => blockNamed("HeightBlend").inputs.filter((input) => input.isConnected).length + 2),
        );
        await editor.saveAndLoad();
        expect(await editor.picture()).to.eql(covered);
    });

    it("gives a direction the width that its reader takes", async () => {
        await editor.drop("UnpackTangentFrame", 400, 40);
        await editor.wire("UnpackTangentFrame.normal", "Colour.rgba");
        await editor.wire("UnpackTangentFrame.tangent", "Split.xyzw");
        await editor.drop("Desaturate", 700, 300);
        await editor.wire("UnpackTangentFrame.bitangent", "Desaturate.color");
        const types = await editor.run(() =>
            blockNamed("UnpackTangentFrame").outputs.map(
                ({ type }) => BABYLON.NodeMaterialBlockConnectionPointTypes[type],
            ),
        );
        expect(types).to.eql(["Vector4", "Vector4", "Vector3", "Float"]);
        editor.takeComplaints().forEach((message) => expect(message).to.contain("is not connected"));
    });

    it("pastes a frame with its blocks, wires and settings", async () => {
        await editor.drop("NormalMapAdjust", 400, 300);
        await editor.drop("NormalCombine", 680, 300);
        await editor.choose("Method", "Linear");
        await editor.wire("NormalMapAdjust.output", "NormalCombine.base");
        await view.keyboard.down("Shift");
        await editor.drag([460, 220], [1040, 460]);
        await view.keyboard.up("Shift");
        await view.keyboard.press("Control+c");
        await view.mouse.move(750, 500);
        await view.keyboard.press("Control+v");
        await view.locator(".NormalCombineBlock").nth(1).waitFor();
        await editor.saveAndLoad();
        const frames = await editor.run(() =>
            nodeNamed("Colour")._ownerCanvas.frames.map(({ nodes }) => {
                const [adjust, combine] = ["NormalMapAdjust", "NormalCombine"].map(
                    (name) => nodes.find((node) => node.name === name).content.data,
                );
                return [SurfaceBlocks.NormalCombineMethod[combine.method], combine.base.sourceBlock === adjust];
            }),
        );
        expect(frames).to.eql([
            ["Linear", true],
            ["Linear", true],
        ]);
    });

    it("shows a name and a comment as text", async () => {
        const markup = '<img src="data:," onerror="window.hasRun = true"> & co';
        await editor.drop("Burn", 500, 200);
        await editor.run(
            (markup) => Object.assign(blockNamed("Burn"), { name: markup, comments: markup }) && undefined,
            markup,
        );
        await editor.saveAndLoad();
        expect(await view.locator(".BurnBlock").getByText(markup, { exact: true }).count()).to.equal(2);
        expect(await editor.run(() => window.hasRun)).to.equal(undefined);
    });
});

describe("a material made in code", () => {
    const newPage = useBrowser();

    let editor;
    beforeEach(async () => {
        editor = await newPage();
        await editor.addScripts(EDITOR);
        await editor.register();
    });
    afterEach(() => editor.close());

    it("previews the very first drag of a curve", async () => {
        await editor.run(async () => {
            const { rgba } = blockNamed("Colour");
            rgba.connectedPoint.disconnectFrom(rgba);
            SurfaceBlocks.wire(new SurfaceBlocks.CurveRemapBlock(), {
                input: SurfaceBlocks.uniform("half", 0.5),
            }).color.connectTo(rgba);
            material.editorData = null;
            material.build();
        });
        await editor.show();
        const expectGrey = (level) =>
            eventually(async () => expectClose(await editor.previewColour(), [level, level, level], 0.03));
        await expectGrey(0.5);
        const at = await editor.curvePlaces();
        await editor.drag(at(0.5, 0.5), at(0.5, 0.9), () => expectGrey(0.9));
    });

    it("opens all in view, flowing left to right, with no node on another", async () => {
        await editor.run(() => {
            const layers = [{ tint: BABYLON.Color3.Red(), roughness: 0.2 }, { metallic: 1 }];
            window.material = SurfaceBlocks.createHeightBlendMaterial("ground", scene, {
                base: { albedo: BABYLON.Color3.Green() },
                layers,
            });
        });
        await editor.show();
        // The editor lights only the meshes that it downloads, until a light is switched.
        await editor.run(() => editorState().onLightUpdated.notifyObservers());
        await eventually(async () =>
            expect((await editor.previewColour())[1], "green in the preview").to.be.above(0.2),
        );
        const { canvas, boxes, wires } = await editor.run(() => {
            const boxOf = (block) =>
                editorState().onGetNodeFromBlock(block).rootElement.getBoundingClientRect().toJSON();
            const blocks = material.attachedBlocks.filter((block) => editorState().onGetNodeFromBlock(block).isVisible);
            return {
                canvas: document.getElementById("graph-canvas").getBoundingClientRect().toJSON(),
                boxes: blocks.map(boxOf),
                wires: blocks.flatMap((block) =>
                    block.inputs
                        .filter((input) => blocks.includes(input.sourceBlock))
                        .map((input) => [boxOf(input.sourceBlock), boxOf(block)]),
                ),
            };
        });
        const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const isInView = ({ left, right, top, bottom }) =>
            left >= canvas.left && right <= canvas.right && top >= canvas.top && bottom <= canvas.bottom;
        expect(boxes.filter(isInView)).to.have.length(boxes.length).and.length.within(10, 25);
        expect(Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top))).to.be.above(
            canvas.height / 2,
        );
        expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).to.eql([]);
        expect(wires.filter(([from, to]) => from.right >= to.left)).to.eql([]);
        expect(editor.takeComplaints()).to.eql([]);
    });
});
