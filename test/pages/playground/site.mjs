/** The built gallery, a browser, and pages that fail their test on any error or outside request. */
import { fileURLToPath } from "node:url";
import { expect } from "chai";
import { buildSite } from "../../../playground/build.mjs";
import { launchBrowser } from "../../../scripts/launch.mjs";
import { serveFolder } from "../../../scripts/staticServer.mjs";

export const BACK_ENDS = ["webgl2", "webgpu"];
let building;

/** Call it in a `describe`. Each test gets a fresh `site.page`. */
export function useSite(viewport = { width: 900, height: 560 }) {
    const site = {};
    let server, browser;
    before(async () => {
        site.folder = await (building ??= buildSite(fileURLToPath(new URL("../../../.cache/site", import.meta.url))));
        [server, browser] = [await serveFolder(site.folder), await launchBrowser()];
        site.url = server.url;
    });
    after(async () => {
        await browser?.close();
        server?.close();
    });

    /** As `it`, with a page. `expected` matches the console errors that the test provokes. */
    site.it = (title, test, expected = /$^/) =>
        it(title, async () => {
            const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
            const faults = [];
            context.on(
                "console",
                (message) =>
                    (message.type() === "error" || /WebGPU uncaptured|GL_INVALID/.test(message.text())) &&
                    faults.push(message.text()),
            );
            context.on("weberror", (error) => faults.push(error.error().stack));
            context.on(
                "request",
                (request) =>
                    /^https?:/.test(request.url()) &&
                    !request.url().startsWith(site.url) &&
                    faults.push(`Asked for ${request.url()}`),
            );
            try {
                await test(await context.newPage());
            } catch (error) {
                error.message += faults.map((fault) => `\n${fault}`).join("");
                throw error;
            } finally {
                await context.close();
            }
            expect(faults.filter((fault) => !expected.test(fault))).to.deep.equal([]);
        });

    site.open = async (page, query) => {
        await page.goto(`${site.url}/scene.html?paused=1&${query}`);
        await whenShown(page);
    };
    return site;
}

export const whenShown = (page) => page.locator("#loading").waitFor({ state: "hidden" });

export async function reload(page, cause = () => page.reload()) {
    await Promise.all([page.waitForEvent("load"), cause()]);
    await whenShown(page);
}

/** Waits for the message over the scene to match, and gives it. */
export const noticeOf = (page, pattern) => page.locator("#notice:visible", { hasText: pattern }).textContent();

export async function drag(page, from, to) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 10 });
    await page.mouse.up();
}
