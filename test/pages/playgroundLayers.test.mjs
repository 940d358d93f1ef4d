import { expect } from "chai";
import { drop, plainImage, squareGltf } from "./playground/files.mjs";
import { sceneOf, shareChanged, shareOf } from "./playground/pictures.mjs";
import { drag, noticeOf, useSite } from "./playground/site.mjs";

const isRed = ([r, g, b]) => r > 120 && g < r / 2 && b < r / 2;
const isGreen = ([r, g, b]) => g > r + 10 && g > b + 30;
const isMagenta = ([r, g, b]) => r > 120 && b > 120 && g < 80;

/** Scrubs about a place on the canvas, given as shares of its size. */
async function paintAt(page, across, down) {
    const { x, y, width, height } = await page.locator("#scene-canvas").boundingBox();
    const centre = { x: x + across * width, y: y + down * height };
    await drag(page, centre, { x: centre.x + 8, y: centre.y });
}

describe("the layers scene", () => {
    const site = useSite();

    site.it("paints with the mouse, follows a dragged curve, and takes dropped textures", async (page) => {
        await site.open(page, "scene=layers&brush=moss&radius=1.5");
        const first = await sceneOf(page);
        await paintAt(page, 0.62, 0.6);
        const painted = await sceneOf(page);
        expect(shareOf(painted, isGreen)).to.be.above(shareOf(first, isGreen) + 0.005);
        expect(
            await page.evaluate(() => globalThis.engine.scenes[0].activeCamera.alpha),
            "a stroke does not turn the camera",
        ).to.equal(-Math.PI / 2);

        const { x, y, width, height } = await page.locator(".curve svg").first().boundingBox();
        await drag(page, { x: x + width / 2, y: y + height / 2 }, { x: x + width / 4, y });
        await page.waitForURL(/paintCurve=0_0_0\.[12]\d*_1_1_1/);
        const curved = await sceneOf(page);
        expect(shareChanged(curved, painted)).to.be.above(0.02);
        const leftOf = (picture) => picture.filter((_, i) => Math.floor(i / 3) % 64 < 30);
        expect(shareChanged(leftOf(curved), leftOf(painted)), "the plain lerp").to.equal(0);

        await drop(page, [await plainImage(page, "wall_albedo.png", "#f0f")]);
        await noticeOf(page, /now has your albedo/);
        expect(shareOf(await sceneOf(page), isMagenta)).to.be.above(0.02);
    });

    site.it("keeps paint over a reload", async (page) => {
        const address = "scene=layers&brush=moss&radius=1.5";
        await site.open(page, address);
        const first = await sceneOf(page);
        await paintAt(page, 0.62, 0.6);
        const painted = await sceneOf(page);
        await site.open(page, address);
        const reloaded = await sceneOf(page);
        expect(shareChanged(reloaded, first)).to.be.above(0.005);
        expect(shareChanged(reloaded, painted)).to.equal(0);
    });

    site.it("opens a dropped glTF to paint on, with this scene's layers or its own", async (page) => {
        await site.open(page, "scene=layers&brush=moss&radius=1.5&engine=webgpu");
        await drop(page, squareGltf());
        await noticeOf(page, /Opened square.gltf/);
        const bare = await sceneOf(page);
        expect(shareOf(bare, isRed)).to.be.above(0.08);
        expect(shareOf(bare, isGreen)).to.equal(0);
        await paintAt(page, 0.5, 0.48);
        expect(shareOf(await sceneOf(page), isGreen)).to.be.above(0.001);

        await page.click("#notice");
        const rule = {
            heightBlend: { base: { height: 0 }, layers: [{ albedo: "maps/lichen.png", channel: "green" }] },
        };
        await drop(page, [...squareGltf(rule), await plainImage(page, "lichen.png", "#f0f")]);
        await noticeOf(page, /Opened square.gltf/);
        await sceneOf(page);
        await paintAt(page, 0.5, 0.48);
        expect(shareOf(await sceneOf(page), isMagenta)).to.be.above(0.005);
    });

    site.it("names what is wrong with a drop, as text, and keeps the scene", async (page) => {
        await site.open(page, "scene=layers");
        const first = await sceneOf(page);
        const drops = [
            [[{ name: "<b>broken.glb", text: "not a model" }], /^<b>broken.glb could not be opened/],
            [squareGltf().slice(0, 1), /needs square.bin/],
            [[{ name: "rock_normal.png", text: "not an image" }], /rock_normal.png is not an image/],
            [[{ name: "notes.txt", text: "" }], /Drop a .glb/],
        ];
        for (const [files, message] of drops) {
            await drop(page, files);
            await noticeOf(page, message);
        }
        expect(shareChanged(await sceneOf(page), first)).to.equal(0);
    });
});
