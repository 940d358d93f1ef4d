import { type SavedFormula, textOf } from "../blocks/formula/savedFormula.js";
import { html } from "./dom.js";
import type { Editing, Widget } from "./widget.js";

/** A formula's steps, to read. Its inputs are nodes, and are edited there. */
export function formulaWidget(editing: Editing<SavedFormula>): Widget {
    const text = html("pre", {}, textOf(editing.value));
    text.onwheel = (event) => event.stopPropagation();
    return { elements: [text], show: () => undefined };
}
