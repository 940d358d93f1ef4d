/* global material, blockNamed, editorState, scene, plugin */
import { expect } from "chai";
import { eventually, PACKAGE, useBrowser } from "./editor/driver.mjs";

/** An unlit, wobbling stock material that fills the view, and a block of the user's. */
function putSurfaceOnStock() {
    const { color3, defineBlock } = SurfaceBlocks.shader;
    const SwapBlock = defineBlock({
        name: "SwapBlock",
        summary: "Swaps red and blue.",
        inputs: { color: color3("Any colour.") },
        outputs: { output: color3("The other colour.") },
        maths: ({ color: [red, green, blue] }) => ({ output: [blue, green, red] }),
    });
    SurfaceBlocks.registerBlocks([SwapBlock]);
    SurfaceBlocks.registerEditorBlocks();
    window.host = Object.assign(new BABYLON.PBRMaterial("host", scene), {
        unlit: true,
        albedoColor: BABYLON.Color3.Red(),
    });
    window.plugin = SurfaceBlocks.applySurface(window.host, SurfaceBlocks.wobble({ amplitude: 0.001 }));
    window.material = plugin.graph;
}

describe("a stock material's graph in the editor", () => {
    const newPage = useBrowser();

    for (const language of ["GLSL", "WGSL"]) {
        it(`opens folded, shows its formula, and changes the scene with a user's block, in ${language}`, async () => {
            const editor = await newPage(language);
            await editor.addScripts(PACKAGE);
            await editor.run(putSurfaceOnStock);
            await editor.edit();
            const shown = async () =>
                (await editor.run(() => window.draw(window.host))).slice(4 * 36, 4 * 36 + 3).map(Math.round);
            expect(await shown()).to.eql([1, 0, 0]);

            const { frames, visible } = await editor.run(() => {
                const canvas = editorState().onGetNodeFromBlock(blockNamed("wobble"))._ownerCanvas;
                return {
                    frames: canvas.frames.map(({ name, isCollapsed }) => [name, isCollapsed]),
                    visible: canvas.nodes.filter(({ isVisible }) => isVisible).map(({ content }) => content.data.name),
                };
            });
            expect(frames).to.eql([
                ["Mesh", true],
                ["Lighting", true],
            ]);
            expect(visible)
                .to.include.members(["Surface input", "Surface output", "Surface position", "wobble amplitude"])
                .and.have.length.below(12);
            expect(await editor.view.locator(".surface-setting pre").textContent())
                .to.include("sin(")
                .and.include("wobbleAmplitude");
            if (process.env.SHOTS)
                await editor.view.screenshot({ path: `${process.env.SHOTS}/surface-${language}.png` });

            await editor.drop("Swap", 420, 700);
            await editor.wire("Surface input.albedo", "Swap.color");
            await editor.wire("Swap.output", "Surface output.albedo");
            await eventually(async () => expect(await shown()).to.eql([0, 0, 1]));
            expect(await editor.run(() => material === plugin.graph)).to.equal(true);
            expect(editor.takeComplaints()).to.eql([]);
            await editor.close();
        });
    }
});
