/** The page of one scene. */
import hljs from "highlight.js/lib/core";
import javascript from "highlight.js/lib/languages/javascript";
import { followCamera, read, write } from "./address.js";
import { applyLinked, showControls } from "./controlPanel.js";
import { prepareEditing } from "./editing.js";
import { tell } from "./notice.js";
import { createEngine, play, whenReady } from "./player.js";
import { SCENES } from "./scenes.js";

const element = (id) => document.getElementById(id);
const { id, title, summary } = SCENES.find((scene) => scene.id === read("scene")) ?? SCENES[0];

async function fetchText(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be loaded (${response.status}).`);
    return response.text();
}

async function showText() {
    document.title = `${title} · Surface Blocks`;
    element("scene-title").textContent = title;
    element("scene-summary").textContent = summary;
    hljs.registerLanguage("javascript", javascript);
    element("scene-source").innerHTML = hljs.highlight(await fetchText(`snippets/${id}.js`), { language: "javascript" }).value;
}

function connectBar() {
    element("scene-choice").append(...SCENES.map((scene) => new Option(scene.title, scene.id, false, scene.id === id)));
    element("scene-choice").onchange = ({ target }) => {
        const kept = ["engine", "paused"].filter(read).map((key) => [key, read(key)]);
        location.search = new URLSearchParams([["scene", target.value], ...kept]);
    };
    element("engine-choice").onchange = ({ target }) => {
        write({ engine: target.value });
        location.reload();
    };
    const copying = (textOf, done) => async () => {
        await navigator.clipboard.writeText(await textOf());
        tell(done);
    };
    element("copy-link").onclick = copying(() => location.href, "Copied a link to the scene as it is now.");
    element("copy-snippet").onclick = copying(() => fetchText(`copies/${id}.js`), "Copied. Paste it over the code in Babylon's Playground, and run.");
}

function progress(step, share) {
    element("loading").querySelector("span").textContent = step;
    element("loading").querySelector("progress").value = share;
    // Lets the page paint before the next long step.
    return new Promise((painted) => setTimeout(painted, 20));
}

async function run() {
    const canvas = element("scene-canvas");
    const wantsWebGPU = read("engine") === "webgpu";
    const engine = await createEngine(canvas, wantsWebGPU);
    element("engine-choice").value = engine.isWebGPU ? "webgpu" : "webgl2";
    if (wantsWebGPU && !engine.isWebGPU) tell("This browser has no WebGPU, so the scene runs on WebGL2.", true);

    await progress("Generating textures and meshes", 0.2);
    // Snippets read these two as globals, as they do in Babylon's Playground.
    Object.assign(globalThis, { engine, canvas });
    const { createScene } = await import(new URL(`snippets/${id}.js`, location.href).href);
    const scene = await createScene();
    followCamera(scene.activeCamera);
    // Drafts are restored after this, since they hold what the controls did and the edits made since.
    applyLinked(scene.metadata.controls);

    await progress("Compiling shaders", 0.5);
    await whenReady(scene, (share) => progress("Compiling shaders", 0.5 + share / 2));
    const { offerEditor, updateDrafts } = await prepareEditing(id, scene);
    const redraw = play(scene, element("pause"), element("frame-time"));
    showControls(element("controls"), scene.metadata.controls, redraw, updateDrafts);
    scene.metadata.tell = (text, isError) => {
        tell(text, isError);
        redraw();
    };
    await new Promise((drawn) => scene.onAfterRenderObservable.addOnce(drawn));
    element("loading").hidden = true;
    await offerEditor(redraw);
}

addEventListener("unhandledrejection", ({ reason }) => tell(reason?.message ?? String(reason), true));
connectBar();
await Promise.all([showText(), run()]).catch((error) => {
    element("loading").hidden = true;
    tell(`The scene could not start: ${error.message}`, true);
    throw error;
});
