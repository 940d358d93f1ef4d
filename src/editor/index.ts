import { Logger } from "@babylonjs/core/Misc/logger.js";
import { registerBlocks } from "../register.js";
import {
    aroundOpening,
    currentStateOf,
    type EditorState,
    findEditor,
    workAroundUndo,
    type NodeEditorClass,
    TESTED_VERSION,
    whenEditorLoads,
    whenHistoryIsMade,
} from "../babylon/editor.js";
import { layOutTidily } from "./layout.js";
import { showWiresMadeInBuilds, startValuesAtDefaults } from "./workarounds.js";
import { addControlsToNodes } from "./nodes.js";
import { addToPalette } from "./palette.js";

export type { NodeEditorClass };

const EXTENSIONS = [
    addToPalette,
    addControlsToNodes,
    layOutTidily,
    startValuesAtDefaults,
    showWiresMadeInBuilds,
    workAroundUndo,
];
const extended = new WeakSet<object>();

function explainMismatch(cause: string, state?: EditorState): void {
    const message =
        `babylonjs-surface-blocks cannot add its blocks to this version of the Node Material Editor (${cause}). ` +
        `Blocks that the material already has still work. The editor that it is made for is ${TESTED_VERSION}.`;
    Logger.Warn(message);
    state?.onLogRequiredObservable?.notifyObservers({ message, isError: true, time: new Date() });
}

/** `Show` returns before React draws. */
function extendWhenDrawn(state?: EditorState): void {
    if (!state?.stateManager || !state.hostElement) return explainMismatch("its state is not where it was", state);
    let mismatch: string | undefined = "it starts up in another way";
    whenHistoryIsMade(state, () => {
        try {
            const editor = findEditor(state);
            for (const extension of EXTENSIONS) extension(editor);
            mismatch = undefined;
        } catch (fault) {
            mismatch = (fault as Error).message;
        }
    });
    const drawing = new MutationObserver(() => {
        if (!state.hostElement.childElementCount) return;
        drawing.disconnect();
        if (mismatch) explainMismatch(mismatch, state);
    });
    drawing.observe(state.hostElement, { childList: true });
}

function extend(nodeEditor: NodeEditorClass): void {
    if (extended.has(nodeEditor)) return;
    extended.add(nodeEditor);
    aroundOpening(nodeEditor, (show, options) => {
        show(options);
        extendWhenDrawn(currentStateOf(nodeEditor));
    });
}

/**
 * Puts every block in the palette of each Node Material Editor that is opened afterwards, however it is opened.
 * The editor's script may load before or after this call. Pass its class only if it does not set `BABYLON.NodeEditor`.
 */
export function registerEditorBlocks(nodeEditor?: NodeEditorClass): void {
    // The editor's preview, undo and loading all parse saved blocks.
    registerBlocks();
    if (nodeEditor) extend(nodeEditor);
    whenEditorLoads(extend);
}
