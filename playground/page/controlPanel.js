import GUI from "lil-gui";
import { packNumbers, read, unpackNumbers, write } from "./address.js";
import { addCurveControl } from "./curveControl.js";

const textOf = (value) => (typeof value === "number" || Array.isArray(value) ? packNumbers([value].flat(2)) : String(value));
const titleOf = (key) => key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** The value in a link, if it is one that the control could have. */
function linkedValue(text, { value, range, options = [true, false] }) {
    if (range) return unpackNumbers(text, 1)?.map((number) => BABYLON.Clamp(number, ...range))[0];
    if (!Array.isArray(value)) return options.find((option) => String(option) === text);
    const numbers = unpackNumbers(text, 2 * value.length)?.map((number) => BABYLON.Clamp(number));
    return numbers && value.map((_, i) => numbers.slice(2 * i, 2 * i + 2)).sort(([a], [b]) => a - b);
}

/** Sets a scene's controls as the address says. */
export function applyLinked(controls) {
    for (const [key, control] of Object.entries(controls)) {
        const linked = linkedValue(read(key), control);
        if (linked !== undefined) control.change(linked);
    }
}

/** Shows a scene's controls, and keeps the address up to date. `onSet` is called when one is let go. */
export function showControls(container, controls, redraw, onSet) {
    const gui = new GUI({ container, title: "Controls" });
    for (const [key, control] of Object.entries(controls)) {
        const value = linkedValue(read(key), control) ?? control.value;
        function finish(now) {
            write({ [key]: textOf(now) === textOf(control.value) ? null : textOf(now) });
            onSet();
        }
        function change(now) {
            control.change(now);
            redraw();
        }
        if (Array.isArray(value)) addCurveControl(gui.$children, titleOf(key), value, { change, finish });
        else
            gui.add({ value }, "value", ...(control.range ?? [control.options]))
                .name(titleOf(key))
                .onChange(change)
                .onFinishChange(finish);
    }
}
