import type { Setting } from "../../graph/define/settings.js";
import type { Stage } from "../../graph/emit/stage.js";
import { uniforms } from "../../graph/emit/uniforms.js";
import { type Float, saturate, sub } from "../../shader/maths.js";
import { curveAt, type CurvePoint, RemapCurve } from "./remapCurve.js";

type Straight = "linear" | "inverted";

/** The two default curves cost one operation or two. Any other is shaped by its number of points alone. */
function shapeOf({ numbers }: RemapCurve): Straight | number {
    const isUnitLine = numbers.length === 6 && numbers[0] === 1 && numbers[1] === 1 && !numbers[4] && !numbers[5];
    if (isUnitLine && numbers[2] === 1 && numbers[3] === 0) return "linear";
    return isUnitLine && numbers[2] === 0 && numbers[3] === 1 ? "inverted" : numbers.length;
}

export function curve(doc: string, initial: Straight): Setting<RemapCurve> {
    return {
        doc,
        typeName: "RemapCurve",
        shownDefault: initial === "linear" ? "y = x" : "y = 1 - x",
        initial: () => RemapCurve.Preset(initial),
        read: (value) => (value instanceof RemapCurve ? value : new RemapCurve(value as CurvePoint[])),
        shape: shapeOf,
    };
}

/** A curve in a shader. */
export interface ShaderCurve {
    at(x: Float): Float;
    readonly peak: Float;
}

/** `current` is asked at each bind, so the curve can be edited or replaced while the material draws. */
export function inShader(current: () => RemapCurve, stage: Stage): ShaderCurve {
    const shape = shapeOf(current());
    if (shape === "linear") return { at: (x) => saturate(x), peak: 1 };
    if (shape === "inverted") return { at: (x) => sub(1, saturate(x)), peak: 1 };
    const all = uniforms(stage, 1 + shape, (values) => {
        const { numbers: now, peak: highest } = current();
        if (now.length !== shape) return;
        values.set(now);
        values[shape] = highest;
    });
    return { at: (x) => curveAt(all.slice(0, shape), x), peak: all[shape] };
}
