import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "chai";
import { SCENES } from "../../playground/page/scenes.js";
import { sceneOf, shareChanged, shareDrawn } from "./playground/pictures.mjs";
import { drag, noticeOf, reload, useSite, whenShown } from "./playground/site.mjs";

const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());
const isWebGPU = (page) => page.evaluate(() => globalThis.engine.isWebGPU);

describe("the gallery", () => {
    const site = useSite();

    site.it("leads from a thumbnail to a running scene, its source and its copy", async (page) => {
        await page.goto(site.url);
        expect(
            await page.locator(".cards img").evaluateAll((images) => images.map((image) => image.naturalWidth)),
        ).to.deep.equal(SCENES.map(() => 640));
        await reload(page, () => page.getByText("Combine methods").click());
        await page.locator("#frame-time", { hasText: /^[1-9][\d.]* ms/ }).waitFor();
        await page.getByText("Pause").click();
        expect(await page.textContent("#scene-source")).to.equal(
            await readFile(new URL("../../playground/snippets/combine-methods.js", import.meta.url), "utf8"),
        );

        await reload(page, () => page.selectOption("#scene-choice", "burn"));
        expect(await page.textContent("#scene-title")).to.equal("Burn blending");
        await page.getByText("Copy for the Playground").click();
        await noticeOf(page, /Paste it/);
        expect(await clipboardOf(page)).to.equal(await readFile(join(site.folder, "copies/burn.js"), "utf8"));
    });

    site.it("brings back controls and camera from a link, and keeps them on the other back end", async (page) => {
        await site.open(page, "scene=rebuilt-normals&camera=-1.2_1.3_9_0_1.1_0");
        const after = await sceneOf(page);
        await page.locator("#controls select").selectOption("before");
        const before = await sceneOf(page);
        expect(shareChanged(before, after), "the switch").to.be.above(0.03);

        await page.getByText("Copy link").click();
        await noticeOf(page, /link/);
        const link = await clipboardOf(page);
        expect(new URL(link).searchParams.get("camera")).to.equal("-1.2_1.3_9_0_1.1_0");
        await reload(page, () => page.goto(link));
        expect(shareChanged(await sceneOf(page), before), "from the link").to.equal(0);

        expect(await isWebGPU(page)).to.equal(false);
        await reload(page, () => page.selectOption("#engine-choice", "webgpu"));
        expect(await isWebGPU(page)).to.equal(true);
        expect(shareChanged(await sceneOf(page), before), "on WebGPU").to.be.below(0.01);
    });

    site.it("shows little difference between forward and deferred, in either encoding", async (page) => {
        await site.open(page, "scene=brushed-metal&gain=5");
        for (const encoding of ["Octahedral", "Quaternion"]) {
            const lighting = await page.evaluateHandle(
                () => globalThis.engine.scenes[0].activeCamera._postProcesses[0],
            );
            const oldEffect = await lighting.evaluateHandle((postProcess) => postProcess.getEffect());
            await page.locator("#controls select").selectOption(encoding);
            await page.waitForFunction(([postProcess, old]) => postProcess.getEffect() !== old, [lighting, oldEffect]);
            const differenceLid = (await sceneOf(page)).filter((_, i) => {
                const pixel = Math.floor(i / 3);
                return Math.hypot((pixel % 64) - 53, Math.floor(pixel / 64) - 17) < 3;
            });
            // The background is brighter than this, so a missing lid fails too.
            expect(Math.max(...differenceLid), encoding).to.be.below(16);
        }
    });

    site.it("on a phone with no WebGPU and a mangled link, says so, fits the screen and draws", async (page) => {
        await page.setViewportSize({ width: 375, height: 667 });
        await page.addInitScript(() => delete Navigator.prototype.gpu);
        const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
        await page.goto(site.url);
        expect(await overflow()).to.equal(0);
        await page.goto(
            `${site.url}/scene.html?scene=combine-methods&paused=1&engine=webgpu&view=<b>&hottest=NaN&camera=1_x`,
        );
        await whenShown(page);
        await noticeOf(page, /no WebGPU/);
        expect(await page.inputValue("#engine-choice")).to.equal("webgl2");
        expect(await page.inputValue("#controls select")).to.equal("both");
        expect(await overflow()).to.equal(0);
        expect(shareDrawn(await sceneOf(page))).to.be.above(0.15);

        await drag(page, { x: 180, y: 260 }, { x: 220, y: 260 });
        await page.waitForURL(/camera=-[\d.]+_/);
    });
});
