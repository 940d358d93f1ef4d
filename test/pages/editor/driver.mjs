/** Works the real editor with the mouse and the keyboard. */
/* global material, blockNamed, nodeNamed, editorState, createScene, newMaterial, makePlain, draw, previewColour */
import { readFile } from "node:fs/promises";
import { AssertionError, expect } from "chai";
import { launchBrowser } from "../../../scripts/launch.mjs";
import { serveFolder } from "../../../scripts/staticServer.mjs";

export const PACKAGE = "/dist/surface-blocks.umd.js";
export const EDITOR = "/node_modules/@babylonjs/node-editor/dist/babylon.nodeEditor.js";
const VIEWPORT = { width: 1640, height: 900 };
/** The editor's logo and font are on other sites, which the browser cannot reach. */
const HARMLESS = /ERR_NAME_NOT_RESOLVED|GL Driver Message/;

/** Gives a suite `newPage(language)`: a page with Babylon alone, and storage of its own. Close it with `close`. */
export function useBrowser() {
    let browser, server;
    before(async () => ([browser, server] = await Promise.all([launchBrowser(), serveFolder(".")])));
    after(async () => {
        await browser?.close();
        server?.close();
    });
    return async (language = "GLSL") => {
        const context = await browser.newContext({ viewport: VIEWPORT, baseURL: server.url });
        context.setDefaultTimeout(10000);
        const driver = new Driver(await context.newPage(), language);
        await driver.visit();
        return driver;
    };
}

/** Asks until the answer passes, since the editor and its preview catch up in their own time. */
export async function eventually(check) {
    for (let tries = 0; ; tries++) {
        try {
            return await check();
        } catch (fault) {
            if (tries === 50 || !(fault instanceof AssertionError)) throw fault;
            await new Promise((resolve) => setTimeout(resolve, 80));
        }
    }
}

export function expectClose(actual, expected, tolerance, message = "") {
    expect(actual, message).to.have.length(expected.length).and.length.above(0);
    actual.forEach((value, i) => expect(value, `${message} at ${i}`).to.be.closeTo(expected[i], tolerance));
}

class Driver {
    #complaints = [];

    /** `page` runs the scripts. `view` shows the editor: the same page, or its pop-up. */
    constructor(page, language) {
        Object.assign(this, { page, view: page, language, run: page.evaluate.bind(page) });
        page.context().on("weberror", (event) => this.#complaints.push(event.error().stack));
        page.context().on("console", (message) => {
            if (["error", "warning"].includes(message.type()) && !HARMLESS.test(message.text()))
                this.#complaints.push(message.text());
        });
    }

    async visit() {
        await this.page.goto("/test/pages/editor/page.html");
        await this.run(async (language) => {
            await createScene(language);
            window.material = await makePlain(newMaterial());
        }, this.language);
    }

    close() {
        return this.page.context().close();
    }

    /** The console's errors and warnings since the last call. */
    takeComplaints() {
        return this.#complaints.splice(0);
    }

    async addScripts(...urls) {
        for (const url of urls) await this.page.addScriptTag({ url });
    }

    async register() {
        await this.addScripts(PACKAGE);
        await this.run(() => SurfaceBlocks.registerEditorBlocks());
    }

    async show() {
        await this.run(() =>
            NODEEDITOR.NodeEditor.Show({ nodeMaterial: material, hostElement: document.getElementById("host") }),
        );
        await this.view.locator("#graph-canvas").waitFor();
    }

    /** Babylon loads the editor's script itself. */
    async edit() {
        [this.view] = await Promise.all([
            this.page.waitForEvent("popup"),
            this.run((editorURL) => material.edit({ editorURL }), EDITOR),
        ]);
        await this.view.setViewportSize(VIEWPORT);
        await this.view.locator("#graph-canvas").waitFor();
    }

    /** Starts again from the plain graph. */
    reset() {
        return this.run(async () => {
            const state = editorState();
            state.stateManager.onSelectionChangedObservable.notifyObservers(null);
            await makePlain(material);
            state.onResetRequiredObservable.notifyObservers(false);
            state.onClearUndoStack.notifyObservers();
        });
    }

    paletteLine(label) {
        return this.view.locator("#nmeNodeList .draggableLine", { hasText: new RegExp(`^${label}$`) });
    }

    /** Puts the middle of the node's header at this place on the canvas. */
    drop(label, x, y) {
        return this.paletteLine(label).dragTo(this.view.locator("#graph-canvas"), {
            targetPosition: { x, y },
            force: true,
        });
    }

    /** The middle of "Block.port", or of a block's header. */
    placeOf(path) {
        return this.run(([name, port]) => {
            const node = nodeNamed(name);
            const element = port
                ? [...node.inputPorts, ...node.outputPorts].find(({ portData }) => portData.data.name === port).element
                : node._header;
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }, path.split("."));
    }

    /** Gives a function from the coordinates of the one curve in view to the mouse's. */
    async curvePlaces() {
        const { left, bottom, width, height } = await this.view
            .locator(".surface-setting .grid")
            .evaluate((grid) => grid.getBoundingClientRect().toJSON());
        return (x, y) => [left + x * width, bottom - y * height];
    }

    async drag(from, to, whileHeld) {
        const { mouse } = this.view;
        await mouse.move(...from);
        await mouse.down();
        await mouse.move(...to, { steps: 2 });
        await whileHeld?.();
        await mouse.up();
    }

    async wire(from, to) {
        await this.drag(await this.placeOf(from), await this.placeOf(to));
        expect(await this.feedOf(to), `what feeds ${to}`).to.equal(from);
    }

    /** Pulls a wire from an input into the open, where the editor makes a block for it. */
    async pullOut(input, dx, dy) {
        const [x, y] = await this.placeOf(input);
        await this.drag([x, y], [x + dx, y + dy]);
    }

    feedOf(input) {
        return this.run(([name, port]) => {
            const feed = blockNamed(name).inputs.find((candidate) => candidate.name === port).connectedPoint;
            return feed && `${feed.ownerBlock.name}.${feed.name}`;
        }, input.split("."));
    }

    async select(name) {
        await this.view.mouse.click(...(await this.placeOf(name)));
    }

    /** Picks from a list in the panel of the selected block. */
    choose(label, option) {
        return this.view
            .locator(".listLine", { hasText: new RegExp(`^${label}`) })
            .locator("select")
            .selectOption({ label: option });
    }

    /** A block's setting, as it is saved. */
    setting(name, key) {
        return this.run(([name, key]) => blockNamed(name).serialize().settings[key], [name, key]);
    }

    picture() {
        return this.run(() => draw(material));
    }

    previewColour() {
        return this.run(() => previewColour());
    }

    /** The material's own panel shows while nothing is selected. */
    deselect() {
        return this.run(() => editorState().stateManager.onSelectionChangedObservable.notifyObservers(null));
    }

    async download(button) {
        await this.deselect();
        const [file] = await Promise.all([
            this.view.waitForEvent("download"),
            this.view.getByRole("button", { name: button, exact: true }).click(),
        ]);
        return readFile(await file.path(), "utf8");
    }

    /** Saves by the editor's button, empties the graph, and loads the file by its button. */
    async saveAndLoad() {
        const buffer = Buffer.from(await this.download("Save"));
        await this.reset();
        const colour = await this.run(() => blockNamed("Colour").uniqueId);
        const picker = this.view.locator(".buttonLine", { hasText: /^Load$/ }).locator("input");
        await picker.setInputFiles({ name: "material.json", mimeType: "application/json", buffer });
        await eventually(async () => expect(await this.run(() => blockNamed("Colour").uniqueId)).to.not.equal(colour));
    }

    /** Imports files by the palette's own button. */
    addCustomBlocks(files) {
        return this.view.locator("#custom-block-upload").setInputFiles(files);
    }
}
