/** What each gesture does to a curve's points. */
import type { CurvePoint, RemapCurve } from "../blocks/height/remapCurve.js";

export type Side = "leftSlope" | "rightSlope";
type Points = readonly CurvePoint[];

/** The point that a side's segment leads to. */
export const neighborOf = (points: Points, index: number, side: Side): CurvePoint | undefined =>
    points[index + (side === "leftSlope" ? -1 : 1)];

/** The slope as drawn: the point's own, or else that of the line to its neighbour. */
export function slopeAt(points: Points, index: number, side: Side): number {
    const [point, other] = [points[index], neighborOf(points, index, side)];
    return point[side] ?? (other && other.x !== point.x ? (other.y - point.y) / (other.x - point.x) : 0);
}

/** A point stops at its neighbours, so the order holds. */
export function changed(points: Points, index: number, change: Partial<CurvePoint>): Points {
    const point = { ...points[index], ...change };
    const x = Math.min(Math.max(point.x, points[index - 1]?.x ?? -Infinity), points[index + 1]?.x ?? Infinity);
    return points.with(index, { ...point, x });
}

/** A new point is a corner on a straight segment, and follows a curved one. */
export function inserted(curve: RemapCurve, x: number, y: number): [points: Points, index: number] {
    const { points } = curve;
    const index = points.findLastIndex((point) => point.x <= x) + 1;
    const isCurved = (points[index - 1]?.rightSlope ?? points[index]?.leftSlope) !== undefined;
    const slope = isCurved ? (curve.evaluate(x + 1e-4) - curve.evaluate(x - 1e-4)) / 2e-4 : undefined;
    return [points.toSpliced(index, 0, { x, y, leftSlope: slope, rightSlope: slope }), index];
}
