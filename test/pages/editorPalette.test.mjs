/* global blockNamed */
import { expect } from "chai";
import { build } from "esbuild";
import { EDITOR, eventually, PACKAGE, useBrowser } from "./editor/driver.mjs";

describe("the palette", () => {
    const newPage = useBrowser();
    let editor;
    beforeEach(async () => (editor = await newPage()));
    afterEach(() => editor.close());

    const customLines = () => editor.view.locator(".draggableLine.withButton").allTextContents();
    const classOf = (name) => editor.run((name) => blockNamed(name).getClassName(), name);

    it("keeps the user's own entries, and leaves no trace for a page without the package", async () => {
        await editor.run(() =>
            localStorage.setItem("Custom-Block-List", JSON.stringify({ OldCustomBlock: "From an earlier visit" })),
        );
        await editor.addScripts(EDITOR);
        await editor.register();
        await editor.run(() => SurfaceBlocks.registerEditorBlocks());
        await editor.show();
        await editor.addCustomBlocks(["blocks/Burn.json"]);
        await eventually(async () => expect(await customLines()).to.eql(["Burn", "Old"]));
        await editor.paletteLine("Burn").first().dragTo(editor.view.locator("#graph-canvas"));
        expect(await classOf("Burn")).to.equal("CustomBlock");

        await editor.view.getByPlaceholder("Filter").fill("rnmb");
        expect(await editor.view.locator(".draggableLine").allTextContents()).to.eql(["RNMBlend"]);
        await editor.drop("RNMBlend", 400, 100);
        expect(await classOf("RNMBlend")).to.equal("RNMBlendBlock");

        await editor.visit();
        await editor.addScripts(EDITOR);
        await editor.show();
        expect(await customLines()).to.eql(["Burn", "Old"]);
        expect(await editor.paletteLine("RNMBlend").count()).to.equal(0);
        expect(editor.takeComplaints()).to.eql([]);
    });

    it("takes an editor class that is not global, each time that it opens", async () => {
        await editor.addScripts(EDITOR, PACKAGE);
        await editor.run(() => {
            delete BABYLON.NodeEditor;
            SurfaceBlocks.registerEditorBlocks(NODEEDITOR.NodeEditor);
        });
        for (let time = 0; time < 2; time++) {
            await editor.edit();
            await editor.paletteLine("HeightBlend").waitFor();
            await editor.view.close({ runBeforeUnload: true });
            if (!editor.view.isClosed()) await editor.view.waitForEvent("close");
        }
    });

    it("reaches an editor that is imported as a module after the call", async () => {
        const { outputFiles } = await build({
            entryPoints: ["test/pages/editor/moduleApp.mjs"],
            bundle: true,
            write: false,
            logLevel: "error",
        });
        await editor.run(() => delete window.BABYLON);
        await editor.page.addScriptTag({ content: outputFiles[0].text });
        await editor.run(() => window.loadEditor());
        await editor.edit();
        await editor.drop("CurveRemap", 400, 400);
        expect(await classOf("CurveRemap")).to.equal("CurveRemapBlock");
        expect(await editor.view.locator(".surface-setting circle").count()).to.equal(2);
    });

    const CHANGES = {
        "a method": ["emitNewBlock", "emitNewNodeOfType"],
        "its history": ["historyStack", "undoStack"],
        "its state": ["_CurrentState", "_ActiveState"],
    };
    for (const [part, [name, otherName]] of Object.entries(CHANGES)) {
        it(`gives one message for an editor that has renamed ${part}, which stays usable`, async () => {
            const script = await (await editor.page.request.get(EDITOR)).text();
            await editor.page.addScriptTag({ content: script.replaceAll(name, otherName) });
            await editor.register();
            await editor.show();
            await editor.view.getByPlaceholder("Filter").fill("desat");
            await editor.drop("Desaturate", 400, 100);
            expect(await classOf("Desaturate")).to.equal("DesaturateBlock");
            const complaints = editor.takeComplaints();
            expect(complaints).to.have.length(1);
            expect(complaints[0]).to.contain("cannot add its blocks to this version of the Node Material Editor");
            if (name !== "_CurrentState")
                expect(await editor.view.locator(".log.error").textContent()).to.contain("cannot add its blocks");
        });
    }
});
