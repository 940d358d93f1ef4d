/** The editor's buttons, and the drafts behind them. */
import { read, write } from "./address.js";
import { discardDrafts, restoreDrafts, saveDraft } from "./drafts.js";
import { openEditor } from "./editor.js";
import { tell } from "./notice.js";

const [toggle, choice, discard, host] = ["toggle-editor", "material-choice", "discard-edits", "editor-host"].map((id) => document.getElementById(id));

/**
 * Restores drafts. Call `offerEditor` once the scene is drawing, and `updateDrafts` when a control has changed the
 * materials.
 */
export async function prepareEditing(sceneId, scene) {
    // A post-process graph reads a render target, which a saved graph cannot hold.
    const editable = scene.materials.filter((material) => material.mode === BABYLON.NodeMaterialModes.Material);
    const materials = new Map(editable.map((material) => [material.name, material]));
    const featured = scene.metadata.material.name;
    const {
        count,
        problems,
        restored: drafted = new Set(),
    } = await restoreDrafts(sceneId, materials).catch((error) => ({ problems: [`Edits cannot be kept here: ${error.message}`] }));
    discard.hidden = !count;
    if (problems.length) tell(problems.join(" "), true);
    else if (count) tell("Your edits are restored.");

    const keep = (name) =>
        saveDraft(sceneId, name, materials.get(name)).then(
            () => {
                drafted.add(name);
                discard.hidden = false;
            },
            (error) => tell(`Your edits could not be kept: ${error.message}`, true),
        );
    let pending;
    async function save() {
        if (!pending) return;
        pending = clearTimeout(pending);
        await keep(choice.value);
    }
    // The editor cannot be closed or given another material, so the page loads again.
    async function reloadWith(editor) {
        await save();
        write({ editor });
        location.reload();
    }
    async function open(name, redraw) {
        toggle.disabled = true;
        write({ editor: name });
        choice.replaceChildren(...[...materials.keys()].map((each) => new Option(each, each, false, each === name)));
        await openEditor(host, materials.get(name), () => {
            clearTimeout(pending);
            pending = setTimeout(save, 250);
            redraw();
        });
        materials.get(name).onBuildObservable.add(redraw);
        choice.hidden = false;
        choice.onchange = () => {
            const next = choice.value;
            choice.value = name;
            return reloadWith(next);
        };
        Object.assign(toggle, { textContent: "Close editor", disabled: false, onclick: () => reloadWith(null) });
    }
    discard.onclick = async () => {
        pending = clearTimeout(pending);
        await discardDrafts(sceneId);
        location.reload();
    };

    async function offerEditor(redraw) {
        Object.assign(toggle, { disabled: false, onclick: () => open(featured, redraw) });
        if (materials.has(read("editor"))) await open(read("editor"), redraw);
    }
    return { offerEditor, updateDrafts: () => drafted.forEach(keep) };
}
