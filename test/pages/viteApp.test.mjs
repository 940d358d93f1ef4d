import * as B from "@babylonjs/core";
import { expect } from "chai";
import { resolve } from "node:path";
import { build } from "vite";
import * as S from "../../dist/index.js";
import { launchBrowser } from "../../scripts/launch.mjs";
import { serveFolder } from "../../scripts/staticServer.mjs";

describe("A Vite production build", () => {
    it("loads and draws a saved material after tree-shaking", async () => {
        const layers = {
            base: { albedo: B.Color3.Red() },
            layers: [{ albedo: B.Color3.Green(), channel: S.PaintChannel.Slope }],
        };
        const material = S.createHeightBlendMaterial("saved", new B.Scene(new B.NullEngine()), layers, S.wobble());
        await new Promise((built) => material.onBuildObservable.add(built));
        const saved = JSON.parse(JSON.stringify(material.serialize()));

        const outDir = resolve(".cache/vite");
        await build({ root: "test/pages/viteApp", logLevel: "error", build: { outDir, emptyOutDir: true } });
        const [browser, server] = await Promise.all([launchBrowser(), serveFolder(outDir)]);
        try {
            const page = await browser.newPage();
            const failed = new Promise((_, reject) =>
                page
                    .on("pageerror", reject)
                    .on(
                        "console",
                        (line) => /BJS.*(error|unable|needs)/i.test(line.text()) && reject(new Error(line.text())),
                    ),
            );
            await page.goto(server.url);
            const { blocks, center } = await Promise.race([failed, page.evaluate((json) => window.draw(json), saved)]);
            expect(blocks).to.equal(saved.blocks.length);
            expect(center[1] - center[0], "the wall-facing layer is green").to.be.above(60);
        } finally {
            await Promise.all([browser.close(), server.close()]);
        }
    });
});
