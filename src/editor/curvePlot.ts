import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { RemapCurve } from "../blocks/height/remapCurve.js";
import { changed, inserted, neighborOf, type Side, slopeAt } from "./curveEdits.js";
import { svg } from "./dom.js";
import type { Editing } from "./widget.js";

const [WIDTH, HEIGHT, MARGIN] = [184, 140, 10];
const HANDLE_LENGTH = 28;
/** A press that moves fewer pixels than this only selects. */
const DRAG_THRESHOLD = 2;
const STEEPEST = 100;
const SIDES: readonly Side[] = ["leftSlope", "rightSlope"];
const HELP =
    "Click to add a point, and drag to move it. Right-click or Delete removes it.\n" +
    "Drag a square to set the slope, with Shift for that side alone. Right-click it for a straight line.";

type Pair = [x: number, y: number];

const rounded = (value: number): number => Number(value.toFixed(3));

/** A curve's picture, with points and slopes to drag. */
export class CurvePlot {
    readonly element: SVGSVGElement = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, tabindex: 0 });
    private chosen = 0;
    /** The unit square, or more if points lie outside it. It holds still during a drag. */
    private view = { left: 0, right: 1, bottom: 0, top: 1 };
    private drag?: { from: PointerEvent; side?: Side; hasEdited: boolean };

    constructor(
        private readonly editing: Editing<RemapCurve>,
        private readonly onShown: () => void,
    ) {
        const { element } = this;
        element.onpointerdown = (event) => this.press(event);
        element.onpointermove = (event) => this.move(event);
        element.onlostpointercapture = () => this.release();
        element.oncontextmenu = (event) => event.preventDefault();
        element.onkeydown = (event) => {
            if (event.key !== "Delete" && event.key !== "Backspace") return;
            event.stopPropagation();
            this.removePoint();
        };
    }

    get selected(): number {
        return Math.min(this.chosen, this.editing.value.points.length - 1);
    }

    show(): void {
        const { points } = this.editing.value;
        const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
        if (!this.drag)
            this.view = {
                left: Math.min(0, ...xs),
                right: Math.max(1, ...xs),
                bottom: Math.min(0, ...ys),
                top: Math.max(1, ...ys),
            };
        const grid = [0, 0.25, 0.5, 0.75, 1].map(
            (at) => `M${this.toPlot(at, 0)}L${this.toPlot(at, 1)}M${this.toPlot(0, at)}L${this.toPlot(1, at)}`,
        );
        this.element.replaceChildren(
            svg("title", {}, HELP),
            svg("path", { class: "grid", d: grid.join("") }),
            svg("path", { class: "area", d: `${this.outline()}V${this.toPlot(0, 0)[1]}H${MARGIN}` }),
            svg("path", { class: "line", d: this.outline() }),
            ...SIDES.flatMap((side) => (neighborOf(points, this.selected, side) ? this.handle(side) : [])),
            ...points.map(({ x, y }, index) => {
                const [cx, cy] = this.toPlot(x, y);
                return svg("circle", {
                    cx,
                    cy,
                    r: 4.5,
                    "data-index": index,
                    class: index === this.selected ? "selected" : "",
                });
            }),
        );
        this.onShown();
    }

    /** A Hermite segment is a Bézier with its controls a third of the way along each slope. */
    private outline(): string {
        const { points } = this.editing.value;
        const segments = points.slice(1).map((to, i) => {
            const from = points[i];
            const third = (to.x - from.x) / 3;
            const leaving = this.toPlot(from.x + third, from.y + third * slopeAt(points, i, "rightSlope"));
            const arriving = this.toPlot(to.x - third, to.y - third * slopeAt(points, i + 1, "leftSlope"));
            return `C${leaving} ${arriving} ${this.toPlot(to.x, to.y)}`;
        });
        const [firstX, firstY] = this.toPlot(points[0].x, points[0].y);
        return `M${MARGIN},${firstY}H${firstX}${segments.join("")}H${WIDTH - MARGIN}`;
    }

    private handle(side: Side): SVGElement[] {
        const { points } = this.editing.value;
        const { x, y } = points[this.selected];
        const [[fromX, fromY], [aheadX, aheadY]] = [
            this.toPlot(x, y),
            this.toPlot(x + 1, y + slopeAt(points, this.selected, side)),
        ];
        const reach =
            (side === "leftSlope" ? -HANDLE_LENGTH : HANDLE_LENGTH) / Math.hypot(aheadX - fromX, aheadY - fromY);
        const [atX, atY] = [fromX + reach * (aheadX - fromX), fromY + reach * (aheadY - fromY)];
        return [
            svg("path", { class: "arm", d: `M${fromX},${fromY}L${atX},${atY}` }),
            svg("rect", { x: atX - 3.5, y: atY - 3.5, width: 7, height: 7, "data-side": side }),
        ];
    }

    private toPlot(x: number, y: number): Pair {
        const { left, right, bottom, top } = this.view;
        return [
            MARGIN + ((x - left) / (right - left)) * (WIDTH - 2 * MARGIN),
            MARGIN + ((top - y) / (top - bottom)) * (HEIGHT - 2 * MARGIN),
        ];
    }

    private under({ clientX, clientY }: PointerEvent): Pair {
        const { left, right, bottom, top } = this.view;
        const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()!.inverse());
        return [
            left + ((x - MARGIN) / (WIDTH - 2 * MARGIN)) * (right - left),
            top - ((y - MARGIN) / (HEIGHT - 2 * MARGIN)) * (top - bottom),
        ];
    }

    private placeUnder(event: PointerEvent): Pair {
        const { left, right, bottom, top } = this.view;
        const [x, y] = this.under(event);
        return [Clamp(rounded(x), left, right), Clamp(rounded(y), bottom, top)];
    }

    private press(event: PointerEvent): void {
        // A number that is still being typed belongs to the point that was selected.
        this.element.focus({ preventScroll: true });
        const { index, side } = (event.target as SVGElement).dataset as { index?: string; side?: Side };
        const curve = this.editing.value;
        if (index) this.chosen = Number(index);
        if (event.button === 2 && index) this.removePoint();
        if (event.button === 2 && side)
            this.editing.commit(() => (curve.points = changed(curve.points, this.selected, { [side]: undefined })));
        if (event.button !== 0) return;
        this.drag = { from: event, side, hasEdited: !index && !side };
        if (
            this.drag.hasEdited &&
            !this.editing.preview(() => ([curve.points, this.chosen] = inserted(curve, ...this.placeUnder(event))))
        )
            this.drag = undefined;
        this.element.setPointerCapture(event.pointerId);
        this.show();
    }

    private move(event: PointerEvent): void {
        const { drag, selected } = this;
        if (
            !drag ||
            (!drag.hasEdited &&
                Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) < DRAG_THRESHOLD)
        )
            return;
        const curve = this.editing.value;
        const [x, y] = this.placeUnder(event);
        drag.hasEdited = true;
        this.editing.preview(
            () =>
                (curve.points = changed(
                    curve.points,
                    selected,
                    drag.side ? this.slopesToward(event, drag.side) : { x, y },
                )),
        );
    }

    private slopesToward(event: PointerEvent, side: Side): Partial<Record<Side, number>> {
        const point = this.editing.value.points[this.selected];
        const [x, y] = this.under(event);
        const run = side === "leftSlope" ? Math.min(x - point.x, -1e-6) : Math.max(x - point.x, 1e-6);
        const slope = rounded(Clamp((y - point.y) / run, -STEEPEST, STEEPEST));
        return event.shiftKey ? { [side]: slope } : { leftSlope: slope, rightSlope: slope };
    }

    private release(): void {
        const hasEdited = this.drag?.hasEdited;
        this.drag = undefined;
        if (hasEdited) this.editing.commit();
    }

    private removePoint(): void {
        const curve = this.editing.value;
        this.editing.commit(() => (curve.points = curve.points.toSpliced(this.selected, 1)));
    }
}
