import { checkOptions, checkValue, isOptionsObject, type Schema } from "../../options/checkOptions.js";
import { ANYTHING, TEXT } from "../../options/kinds.js";
import { add, type Float, ifLess, mul, saturate, sub, type Vec } from "../../shader/maths.js";
import { readGodotCurve } from "./godotCurve.js";

export interface CurvePoint {
    readonly x: number;
    readonly y: number;
    /** dy/dx on arriving. Omitted, it follows the straight line from the point before. */
    readonly leftSlope?: number;
    /** dy/dx on leaving. Omitted, it follows the straight line to the next point. */
    readonly rightSlope?: number;
}

/** Each point is two uniform vectors, and WebGL promises a fragment shader only 224. */
export const MAX_CURVE_POINTS = 64;

/**
 * A segment is its end, 1 / its width, its last and first values, and two terms for how it leaves the line between
 * them.
 */
const SEGMENT_SIZE = 6;

const PRESETS = {
    linear: [
        { x: 0, y: 0 },
        { x: 1, y: 1 },
    ],
    inverted: [
        { x: 0, y: 1 },
        { x: 1, y: 0 },
    ],
    smooth: [
        { x: 0, y: 0, rightSlope: 0 },
        { x: 1, y: 1, leftSlope: 0 },
    ],
    easeIn: [
        { x: 0, y: 0, rightSlope: 0 },
        { x: 1, y: 1, leftSlope: 2 },
    ],
    easeOut: [
        { x: 0, y: 0, rightSlope: 2 },
        { x: 1, y: 1, leftSlope: 0 },
    ],
    threshold: [
        { x: 0.4, y: 0, rightSlope: 0 },
        { x: 0.6, y: 1, leftSlope: 0 },
    ],
    bell: [
        { x: 0, y: 0, rightSlope: 0 },
        { x: 0.5, y: 1, leftSlope: 0, rightSlope: 0 },
        { x: 1, y: 0, leftSlope: 0 },
    ],
} satisfies Record<string, CurvePoint[]>;

export type CurvePreset = keyof typeof PRESETS;

const POINT_FIELDS: Schema<CurvePoint> = { x: ANYTHING, y: ANYTHING, leftSlope: ANYTHING, rightSlope: ANYTHING };

function checked(points: readonly CurvePoint[]): readonly CurvePoint[] {
    if (!Array.isArray(points) || !points.length) throw new TypeError("A curve needs a list of at least one point.");
    if (points.length > MAX_CURVE_POINTS)
        throw new RangeError(`A curve has ${points.length} points, and the limit is ${MAX_CURVE_POINTS}.`);
    const copies = points.map((point: CurvePoint | null, i): CurvePoint => {
        if (isOptionsObject(point)) checkOptions<CurvePoint>(`Curve point ${i}`, point, POINT_FIELDS);
        const { x, y, leftSlope, rightSlope } = point ?? ({} as CurvePoint);
        for (const [key, value] of Object.entries({ x, y, leftSlope: leftSlope ?? 0, rightSlope: rightSlope ?? 0 })) {
            if (typeof value !== "number" || !Number.isFinite(Math.fround(value)))
                throw new RangeError(`Curve point ${i}: ${key} must be a finite number, not ${String(value)}.`);
        }
        const before = (points[i - 1] as CurvePoint | undefined)?.x ?? -Infinity;
        if (x < before)
            throw new RangeError(
                `Curve point ${i}: x is ${x}, after a point at ${before}. Points must be sorted by x.`,
            );
        return Object.freeze({
            x,
            y,
            ...(leftSlope != null && { leftSlope }),
            ...(rightSlope != null && { rightSlope }),
        });
    });
    return Object.freeze(copies);
}

/** Cubic Hermite segments. Two points at one x make a jump, and a lone point is a jump to itself. */
function segmentsOf(points: readonly CurvePoint[]): number[] {
    return (points.length > 1 ? points.slice(1) : points).flatMap((to, i) => {
        const from = points[i];
        const [width, rise] = [to.x - from.x, to.y - from.y];
        const [leaving, arriving] = [from.rightSlope, to.leftSlope].map((slope) =>
            slope === undefined ? rise : slope * width,
        );
        return [to.x, 1 / Math.max(width, 1e-30), to.y, from.y, rise - arriving, leaving + arriving - 2 * rise];
    });
}

/**
 * A curve at x, from its segments as constants or as uniforms. It gives its points' own values exactly, so that full
 * paint hides what lies below.
 */
export function curveAt(numbers: Vec, x: Float): Float {
    let segment = numbers.slice(0, SEGMENT_SIZE);
    for (let at = SEGMENT_SIZE; at < numbers.length; at += SEGMENT_SIZE) {
        segment = [...ifLess(x, numbers[at - SEGMENT_SIZE], segment, numbers.slice(at, at + SEGMENT_SIZE))];
    }
    const [end, perWidth, last, first, bend, twist] = segment;
    const left = saturate(mul(sub(end, x), perWidth));
    return add(mul(sub(1, left), add(last, mul(left, add(bend, mul(left, twist))))), mul(left, first));
}

/** A curve through points, for shaping a paint or a height. Moving its points does not recompile a material. */
export class RemapCurve {
    static readonly PRESETS = Object.keys(PRESETS) as readonly CurvePreset[];

    /** @internal What `curveAt` takes. */
    numbers: readonly number[] = [];
    /** @internal No value of the curve is higher. */
    peak = 0;
    private checkedPoints: readonly CurvePoint[] = [];

    constructor(points: readonly CurvePoint[] = PRESETS.linear) {
        this.points = points;
    }

    static Preset(name: CurvePreset): RemapCurve {
        if (!Object.hasOwn(PRESETS, name))
            throw new RangeError(
                `There is no curve preset ${JSON.stringify(name)}. There are: ${RemapCurve.PRESETS.join(", ")}.`,
            );
        return new RemapCurve(PRESETS[name]);
    }

    /**
     * Reads the text of a Godot 3 or 4 resource or scene. Where it holds several curves, `curve` picks one: by the
     * shader parameter or property that uses it, its resource name or its id. `file` names the text in errors.
     */
    static FromGodot(text: string, options: string | { curve?: string; file?: string } = {}): RemapCurve {
        const given = typeof options === "string" ? { curve: options } : options;
        const { curve, file = "Godot curve" } = checkOptions("RemapCurve.FromGodot", given, {
            curve: TEXT,
            file: TEXT,
        });
        checkValue("RemapCurve.FromGodot", "text", text, TEXT);
        try {
            return new RemapCurve(readGodotCurve(text, curve));
        } catch (cause) {
            throw new Error(`${file}: ${(cause as Error).message}`, { cause });
        }
    }

    /** Assign a new list to change the curve. A bad one throws and changes nothing. */
    get points(): readonly CurvePoint[] {
        return this.checkedPoints;
    }

    set points(points: readonly CurvePoint[]) {
        this.checkedPoints = checked(points);
        this.numbers = segmentsOf(this.checkedPoints);
        // A cubic lies within its Bézier control points.
        const handles = this.checkedPoints.slice(1).flatMap((to, i) => {
            const third = (to.x - points[i].x) / 3;
            return [points[i].y + (points[i].rightSlope ?? 0) * third, to.y - (to.leftSlope ?? 0) * third];
        });
        this.peak = Math.max(...points.map(({ y }) => y), ...handles);
    }

    evaluate(x: number): number {
        return curveAt(this.numbers, x) as number;
    }

    toJSON(): readonly CurvePoint[] {
        return this.points;
    }
}
