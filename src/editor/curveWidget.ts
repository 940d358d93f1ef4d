import { MAX_GODOT_TEXT } from "../blocks/height/godotCurve.js";
import { type CurvePoint, type CurvePreset, RemapCurve } from "../blocks/height/remapCurve.js";
import { labelOf } from "../graph/define/defineBlock.js";
import { changed } from "./curveEdits.js";
import { CurvePlot } from "./curvePlot.js";
import { button, html, labelled, NumberField, row } from "./dom.js";
import type { Editing, Widget } from "./widget.js";

function presetList(editing: Editing<RemapCurve>): HTMLSelectElement {
    const options = RemapCurve.PRESETS.map((name) => html("option", { value: name }, labelOf(name)));
    const list = html(
        "select",
        { title: "Replace the curve with a preset" },
        html("option", { value: "", hidden: "" }, "Preset…"),
        ...options,
    );
    list.onchange = () => {
        editing.commit(() => (editing.value.points = RemapCurve.Preset(list.value as CurvePreset).points));
        list.value = "";
        list.blur();
    };
    return list;
}

/** A button, and a field that appears when a file holds several curves and one must be named. */
function godotImport(editing: Editing<RemapCurve>): [opener: HTMLElement, nameField: HTMLElement] {
    const picker = html("input", { type: "file", accept: ".tres,.tscn", hidden: "" });
    const name = html("input", {
        type: "text",
        title: "Which curve of the file",
        placeholder: "Curve name, then Enter",
        hidden: "",
    });

    async function read(file: File, curve?: string): Promise<void> {
        // One character over the limit is enough to be refused.
        const text = await file
            .slice(0, MAX_GODOT_TEXT + 1)
            .text()
            .catch((fault: Error) => fault);
        editing.commit(() => {
            try {
                if (typeof text !== "string") throw new Error(`${file.name}: ${text.message}`);
                editing.value.points = RemapCurve.FromGodot(text, { curve, file: file.name }).points;
                name.hidden = true;
            } catch (fault) {
                name.hidden = !(fault as Error).message.includes("Name one of");
                throw fault;
            }
        });
    }

    picker.onchange = () => {
        const [file] = picker.files!;
        if (!file) return;
        picker.value = name.value = "";
        name.onkeydown = (event) => {
            event.stopPropagation();
            if (event.key === "Enter") void read(file, name.value.trim());
        };
        void read(file);
    };
    const opener = button("Godot…", "Read a curve from a Godot .tres or .tscn file", () => picker.click());
    return [row(opener, picker), name];
}

export function curveWidget(editing: Editing<RemapCurve>): Widget {
    const plot = new CurvePlot(editing, () => fields.forEach((field) => field.show()));
    const fieldOf = (key: keyof CurvePoint, title: string, isOptional?: boolean): NumberField => {
        const write = (value?: number): boolean =>
            editing.commit(
                () => (editing.value.points = changed(editing.value.points, plot.selected, { [key]: value })),
            );
        return new NumberField(
            title,
            () => editing.value.points[plot.selected][key],
            write,
            isOptional ? write : undefined,
        );
    };
    const fields = [
        fieldOf("x", "x"),
        fieldOf("y", "y"),
        fieldOf("leftSlope", "Slope on arriving", true),
        fieldOf("rightSlope", "Slope on leaving", true),
    ];
    const [x, y, left, right] = fields.map(({ element }) => element);
    const [opener, nameField] = godotImport(editing);
    return {
        elements: [
            plot.element,
            row(labelled("x", x), labelled("y", y)),
            row(labelled("in", left), labelled("out", right)),
            row(presetList(editing), opener),
            nameField,
        ],
        show: () => plot.show(),
    };
}
