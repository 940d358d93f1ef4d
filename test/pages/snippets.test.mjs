import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "chai";
import { SCENES } from "../../playground/page/scenes.js";
import { pictureOf, shareChanged, shareDrawn } from "./playground/pictures.mjs";
import { BACK_ENDS, useSite } from "./playground/site.mjs";

/**
 * Like Babylon's Playground, it has Babylon's scripts, a canvas, and an AMD loader that would capture a careless
 * bundle.
 */
const BARE_PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin: 0">
<canvas width="320" height="180"></canvas>
<script src="vendor/babylon.js"></script><script src="vendor/babylon.extras.js"></script>
<script>globalThis.define = Object.assign(() => {}, { amd: true });</script>`;

async function runPasted([text, backEnd]) {
    const canvas = document.querySelector("canvas");
    const engine = backEnd === "webgpu" ? await BABYLON.WebGPUEngine.CreateAsync(canvas) : new BABYLON.Engine(canvas);
    Object.assign(globalThis, { engine, canvas });
    const { createScene } = await import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    const scene = await createScene();
    // No time passes, so that every picture is of the same moment.
    engine.getDeltaTime = () => 0;
    BABYLON.Scene.MinDeltaTime = 0;
    Object.defineProperty(BABYLON.PrecisionDate, "Now", { value: engine.startTime + 1000 });
    globalThis.draw = async () => {
        await scene.whenReadyAsync(true);
        engine.beginFrame();
        scene.render();
        engine.endFrame();
    };
    await globalThis.draw();
}

/** What the editor does to a material for its preview, its undo and a draft. */
async function saveAndLoadMaterials() {
    for (const material of globalThis.engine.scenes[0].materials.filter(
        ({ mode }) => mode === BABYLON.NodeMaterialModes.Material,
    )) {
        material.parseSerializedObject(JSON.parse(JSON.stringify(material.serialize())));
        await new Promise((built) => {
            material.onBuildObservable.addOnce(built);
            material.build();
        });
    }
    await globalThis.draw();
}

/** These act only on a stroke, or as time passes. */
const UNSEEN_CONTROLS = ["brush", "radius", "sway"];

async function moveControl(key) {
    const [scene] = globalThis.engine.scenes;
    const { value, range, options, change } = scene.metadata.controls[key];
    if (range) change((value + range[0]) / 2);
    else if (options) change(options.find((option) => option !== value));
    else change(Array.isArray(value) ? value.with(1, [0.2, 0.1]) : !value);
    // A changed setting rebuilds its material at the next frame.
    for (let frame = 0; frame < 2; frame++) await globalThis.draw();
}

describe("snippets copied for the Playground", () => {
    const site = useSite({ width: 320, height: 180 });

    it("are all in the gallery, each with a thumbnail under 60 kB", async () => {
        expect(await readdir(join(site.folder, "snippets"))).to.have.members(SCENES.map(({ id }) => `${id}.js`));
        for (const { id } of SCENES)
            expect((await stat(join(site.folder, "thumbnails", `${id}.jpg`))).size, id).to.be.within(5_000, 60_000);
    });

    for (const { id } of SCENES) {
        site.it(
            `${id} runs on Babylon's scripts alone, the same on both back ends and once saved and loaded, with working controls`,
            async (page) => {
                const text = await readFile(join(site.folder, "copies", `${id}.js`), "utf8");
                await page.route("**/bare.html", (route) =>
                    route.fulfill({ contentType: "text/html", body: BARE_PAGE }),
                );
                const fetched = new Set();
                page.on(
                    "request",
                    (request) => request.url().startsWith(site.url) && fetched.add(new URL(request.url()).pathname),
                );
                const pictures = [];
                for (const backEnd of BACK_ENDS) {
                    await page.goto(`${site.url}/bare.html`);
                    await page.evaluate(runPasted, [text, backEnd]);
                    pictures.push(await pictureOf(page, "canvas"));
                    expect(shareDrawn(pictures.at(-1)), `drawn on ${backEnd}`).to.be.above(0.15);
                }
                expect(shareChanged(...pictures), "differs between back ends").to.be.below(0.01);
                await page.evaluate(saveAndLoadMaterials);
                pictures.push(await pictureOf(page, "canvas"));
                expect(shareChanged(...pictures.slice(-2)), "differs once saved and loaded").to.be.below(0.01);

                const controls = await page.evaluate(() => Object.keys(globalThis.engine.scenes[0].metadata.controls));
                for (const key of controls.filter((each) => !UNSEEN_CONTROLS.includes(each))) {
                    await page.evaluate(moveControl, key);
                    pictures.push(await pictureOf(page, "canvas"));
                    expect(pictures.at(-1), `the ${key} control`).not.to.deep.equal(pictures.at(-2));
                }
                expect([...fetched]).to.have.members(["/bare.html", "/vendor/babylon.js", "/vendor/babylon.extras.js"]);
            },
        );
    }
});
