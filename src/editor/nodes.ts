/** What our blocks' nodes have beyond the stock ones: curves and waves to edit in place. */
import type { NodeMaterial } from "../babylon/types.js";
import { DeclaredBlock } from "../graph/define/declaredBlock.js";
import { labelOf } from "../graph/define/defineBlock.js";
import { change } from "../graph/define/saving.js";
import { curveWidget } from "./curveWidget.js";
import { html } from "./dom.js";
import {
    aroundNewNode,
    aroundRefresh,
    appendWithPlainText,
    contentOf,
    type Editor,
    type GraphNode,
} from "../babylon/editor.js";
import { formulaWidget } from "./formulaWidget.js";
import { STYLE } from "./style.js";
import { waveWidget } from "./waveWidget.js";
import type { Editing, Widget } from "./widget.js";

/** By the type name of the setting. */
const WIDGETS: Record<string, ((editing: Editing<never>) => Widget) | undefined> = {
    RemapCurve: curveWidget,
    WaveSet: waveWidget,
    SavedFormula: formulaWidget,
};
/** A node with more inputs is tall already, so its settings start folded while they are untouched. */
const MOST_INPUTS_UNFOLDED = 4;

export function addControlsToNodes({ state, canvas }: Editor): void {
    const memories = new Map<string, Record<string, unknown>>();
    let previewed: NodeMaterial | undefined;
    state.onPreviewUpdatedObservable.add((material) => (previewed = material));
    // A copy says which block became which only if the material has places, and the first may be made before it has.
    if (!state.nodeMaterial.editorData)
        queueMicrotask(() => state.stateManager.onUpdateRequiredObservable.notifyObservers(null));
    state.hostElement.append(html("style", {}, STYLE));

    /** The preview draws a parsed copy of the material. Changing that copy's numbers needs no compile. */
    function copyToPreview(block: DeclaredBlock, key: string): void {
        const id = (previewed?.editorData as { map?: Record<number, number> } | null)?.map?.[block.uniqueId];
        const twin = previewed?.attachedBlocks.find(({ uniqueId }) => uniqueId === id);
        if (twin instanceof DeclaredBlock) change(twin, key, JSON.parse(JSON.stringify(block.settingValues[key])));
    }

    function addPanel(
        node: GraphNode,
        block: DeclaredBlock,
        key: string,
        createWidget: (editing: Editing<never>) => Widget,
    ): void {
        const setting = block.declaration.settings![key];
        const place = `${block.name} ${key}`;
        const memory = memories.get(place) ?? {};
        memories.set(place, memory);
        const complaint = html("div", { role: "alert", hidden: "" });

        function preview(edit?: () => unknown): boolean {
            try {
                edit?.();
                copyToPreview(block, key);
                complaint.hidden = true;
            } catch (fault) {
                Object.assign(complaint, { textContent: (fault as Error).message, hidden: false });
            }
            widget.show();
            return !!complaint.hidden;
        }

        const widget = createWidget({
            get value(): never {
                return block.settingValues[key] as never;
            },
            memory,
            preview,
            commit(edit): boolean {
                if (!preview(edit)) return false;
                state.stateManager.onRebuildRequiredObservable.notifyObservers();
                // Blocks may share the value.
                for (const other of canvas.nodes) if (other.content.data instanceof DeclaredBlock) other.refresh();
                return true;
            },
        });

        const heading = html("summary", { title: setting.doc }, labelOf(key));
        const panel = html(
            "details",
            { class: "surface-setting", "data-setting": key },
            heading,
            ...widget.elements,
            complaint,
        );
        const isUntouched = JSON.stringify(block.settingValues[key]) === JSON.stringify(setting.initial());
        panel.open =
            (memory.isOpen as boolean | undefined) ?? (block.inputs.length <= MOST_INPUTS_UNFOLDED || !isUntouched);
        heading.onclick = () => void (memory.isOpen = !panel.open);
        // The node would start to move, and the canvas would drop its selection.
        panel.onpointerdown = panel.onpointerup = (event) => event.stopPropagation();
        contentOf(node).append(panel);
        aroundRefresh(node, (refresh) => {
            refresh();
            widget.show();
        });
    }

    aroundNewNode(canvas, (append, content) => {
        const block = content.data;
        if (!(block instanceof DeclaredBlock)) return append(content);
        const node = appendWithPlainText(append, content);
        for (const { portData, container } of [...node.inputPorts, ...node.outputPorts]) {
            const { inputs, outputs } = block.declaration;
            container.title = (inputs[portData.data.name] ?? outputs[portData.data.name]).doc;
        }
        for (const [key, { typeName }] of Object.entries(block.declaration.settings ?? {})) {
            if (WIDGETS[typeName]) addPanel(node, block, key, WIDGETS[typeName]);
        }
        node.refresh();
        return node;
    });
}
