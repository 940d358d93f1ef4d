import { expect } from "chai";
import { pictureOf, sceneOf, shareChanged, shareOf } from "./playground/pictures.mjs";
import { BACK_ENDS, noticeOf, reload, useSite } from "./playground/site.mjs";

const isBrick = ([r, g, b]) => r > g + 25 && g > b;
const isMoss = ([r, g, b]) => g > r + 10 && g > b + 20;

const savedMaterial = (page) => page.evaluate(() => globalThis.engine.scenes[0].metadata.material.serialize());
const levelOf = async (page) => (await savedMaterial(page)).blocks.find(({ name }) => name === "moss level").value;
const whenEditing = (page) => page.locator("#preview-canvas").waitFor();

/** Waits for the preview to draw a frame with its mesh ready, and stops it there. */
const settlePreview = (page) =>
    page.waitForFunction(() => {
        const scene = BABYLON.EngineStore.Instances.find((engine) => engine !== globalThis.engine)?.scenes[0];
        if (!scene?.meshes.some((mesh) => mesh.material instanceof BABYLON.NodeMaterial) || !scene.isReady())
            return false;
        scene.onAfterRenderObservable.addOnce(() => scene.getEngine().stopRenderLoop());
        return !scene.getEngine().activeRenderLoops.length;
    });

async function loadFile(page, name, text) {
    await page
        .getByLabel("Load", { exact: true })
        .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}

describe("Open in editor", () => {
    const site = useSite({ width: 1000, height: 760 });

    for (const backEnd of BACK_ENDS) {
        site.it(
            `previews generated textures, edits the running scene, and keeps the work over a reload, on ${backEnd}`,
            async (page) => {
                await site.open(page, `scene=burn&engine=${backEnd}`);
                const untouched = await sceneOf(page);
                await page.getByText("Open in editor").click();
                await whenEditing(page);
                await settlePreview(page);
                const preview = await pictureOf(page, "#preview-canvas");
                expect(shareOf(preview, isBrick), "bricks in the preview").to.be.above(0.02);
                expect(shareOf(preview, isMoss), "moss in the preview").to.be.above(0.02);

                const opened = await sceneOf(page);
                const field = page.locator("#propertyTab .floatLine", { hasText: "moss level" }).locator("input");
                await field.fill("1.4");
                await field.press("Enter");
                await page.getByText("Discard edits").waitFor();
                expect(shareOf(await sceneOf(page), isBrick)).to.be.below(0.8 * shareOf(opened, isBrick));

                await reload(page, () => page.getByText("Close editor").click());
                await noticeOf(page, /edits are restored/);
                expect(await levelOf(page)).to.equal(1.4);
                expect(shareOf(await sceneOf(page), isMoss)).to.be.above(1.2 * shareOf(untouched, isMoss));

                await reload(page, () => page.getByText("Discard edits").click());
                expect(shareChanged(await sceneOf(page), untouched)).to.equal(0);
            },
        );
    }

    site.it("keeps the later of an edit and a control over a reload", async (page) => {
        const waves = () =>
            page.evaluate(
                () => globalThis.engine.scenes[0].metadata.material.getBlockByName("Waves").waves.waves.length,
            );
        await site.open(page, "scene=ocean&wind=5&editor=Ocean");
        await whenEditing(page);
        await page.getByTitle("Remove this wave").first().dispatchEvent("click");
        await page.locator("#graph-canvas").click({ position: { x: 5, y: 5 }, force: true });
        await page.getByText("Discard edits").waitFor();
        await reload(page, () => page.getByText("Close editor").click());
        expect(await waves()).to.equal(19);

        const wind = page.locator("#controls .lil-controller", { hasText: "Wind" }).locator("input");
        await wind.fill("3");
        await wind.press("Enter");
        await page.waitForURL(/wind=3/);
        await reload(page, () =>
            page
                .getByText("Open in editor")
                .click()
                .then(() => page.getByText("Close editor").click()),
        );
        expect(await waves()).to.equal(20);
    });

    site.it(
        "refuses a damaged or newer file or draft, and loads a good one",
        async (page) => {
            await site.open(page, "scene=burn&editor=HeightBurnMaskBlock");
            await whenEditing(page);
            await settlePreview(page);
            const good = await savedMaterial(page);
            const changed = (name, change) =>
                JSON.stringify({
                    ...good,
                    blocks: good.blocks.map((block) => (block.name === name ? { ...block, ...change } : block)),
                });
            const newer = changed("Mask", { formatVersion: 999 });
            const files = [
                ["<i>cut.json", JSON.stringify(good).slice(0, 900), /^<i>cut.json was not loaded.*JSON/],
                ["other.json", "{}", /not a node material/],
                ["newer.json", newer, /format 999.*Update/],
                ["unknown.json", changed("Mask", { customType: "BABYLON.FutureBlock" }), /FutureBlock/],
                ["unwired.json", changed("Mask", { inputs: [] }), /unwired.json was not loaded.*paint/s],
            ];
            for (const [name, text, message] of files) {
                await loadFile(page, name, text);
                await noticeOf(page, message);
            }
            expect((await savedMaterial(page)).blocks).to.deep.equal(good.blocks);

            await loadFile(page, "good.json", changed("moss level", { value: 0.9 }));
            await noticeOf(page, /Loaded good.json/);
            expect(await levelOf(page)).to.equal(0.9);
            await page.getByText("Discard edits").waitFor();

            await page.goto(site.url);
            await page.evaluate(async (draft) => {
                const { target } = await new Promise((onsuccess) =>
                    Object.assign(indexedDB.open("surface-blocks"), { onsuccess }),
                );
                const transaction = target.result.transaction("drafts", "readwrite");
                transaction.objectStore("drafts").put(draft, ["burn", "HeightBurnMaskBlock"]);
                await new Promise((oncomplete) => Object.assign(transaction, { oncomplete }));
            }, newer);
            await site.open(page, "scene=burn");
            await noticeOf(page, /not restored.*format 999/);
            expect(shareOf(await sceneOf(page), isBrick)).to.be.above(0.03);
        },
        /is not connected/,
    );
});
