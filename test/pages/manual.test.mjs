import { expect } from "chai";
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { launchBrowser } from "../../scripts/launch.mjs";
import { serveFolder } from "../../scripts/staticServer.mjs";
import { FOLDER, writeExamples } from "./manual/examples.mjs";

describe("The manual's examples", () => {
    const names = writeExamples();
    let browser, server, page;

    before(async () => {
        const examples = names.map((name) => `"${name}": () => import("./${name}.ts")`).join();
        writeFileSync(
            `${FOLDER}/page.js`,
            `import * as stage from "../../test/pages/manual/stage.ts"; window.stage = stage; window.examples = { ${examples} };`,
        );
        writeFileSync(`${FOLDER}/index.html`, '<script type="module" src="bundle.js"></script>');
        // One copy of the package, which the test harness imports from its source.
        const alias = Object.fromEntries(
            ["", "/editor", "/gltf"].map((entry) => [`babylonjs-surface-blocks${entry}`, `./src${entry}/index.ts`]),
        );
        alias["babylonjs-surface-blocks/shader"] = "./src/shader.ts";
        buildSync({
            entryPoints: [`${FOLDER}/page.js`],
            bundle: true,
            format: "esm",
            alias,
            ignoreAnnotations: true,
            outfile: `${FOLDER}/bundle.js`,
            logLevel: "error",
        });

        [browser, server] = await Promise.all([launchBrowser(), serveFolder(FOLDER)]);
        page = await browser.newPage();
        await page.route(/\.(png|gltf|tres|json)$/, async (route) => {
            const content = await page.evaluate(
                (extension) => window.stage.contentOf(extension),
                route.request().url().split(".").at(-1),
            );
            await route.fulfill({
                body: content.startsWith("data:") ? Buffer.from(content.split(",")[1], "base64") : content,
            });
        });
        await page.goto(server.url);
    });

    after(() => Promise.all([browser?.close(), server?.close()]));

    it("type-check against the built package", () => {
        expect(names.length).to.be.above(12);
        expect(spawnSync(`npx tsc -p ${FOLDER}`, { shell: true, encoding: "utf8" })).to.include({
            stdout: "",
            status: 0,
        });
    });

    for (const name of names) {
        it(`${name} runs and draws`, async () =>
            expect(await page.evaluate((example) => window.stage.run(window.examples[example]), name)).to.be.above(20));
    }
});
