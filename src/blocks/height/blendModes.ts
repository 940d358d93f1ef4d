/**
 * How paint and heights become masks. Index 0 is the base, whose mask is 1; each layer lies over all below it by its
 * own.
 */
import type { Stage } from "../../graph/emit/stage.js";
import {
    add,
    div,
    type Float,
    ifLess,
    max,
    min,
    mix,
    mul,
    saturate,
    sub,
    sum,
    TINY,
    type Vec,
} from "../../shader/maths.js";
import { burnMask, gapOf } from "./burn.js";
import { inShader } from "./curveSetting.js";
import type { Layer } from "./heightLayerBlock.js";

export enum HeightBlendMode {
    /** Paint burns into the base layer's height. */
    Burn,
    /** Each layer has a height of its own, and the highest shows. */
    HeightPerLayer,
}

export interface Masking {
    /** Positive where that layer's height can change the result. */
    readonly needsHeight: Vec;
    /**
     * What can be said of each mask before any height is known: its least, and a number that is positive where it can
     * be.
     */
    readonly least: Vec;
    readonly mayShow: Vec;
    masks(heights: Vec): Vec;
}

function burnt(layers: readonly Layer[], paints: Vec, stage: Stage): Masking {
    const heightCurves = layers.map((layer) => inShader(() => layer.settings.heightCurve, stage));
    const gaps = paints.map(gapOf);
    // With a gap wider than the curve's highest value, the paint burns to nothing.
    const overThreshold = gaps.map((gap, i) => max(sub(heightCurves[i].peak, gap), 0));
    const partial = sum(mul(overThreshold, gaps));
    const least = gaps.map((gap, i) => ifLess(0, gap, 0, min(layers[i].sharpness, 1)));
    return {
        needsHeight: [partial, ...paints.map(() => 0)],
        least: [1, ...least],
        mayShow: [1, ...add(overThreshold, least)],
        masks: ([height]) => [
            1,
            ...paints.map((paint, i) => burnMask(paint, heightCurves[i].at(height), layers[i].sharpness)),
        ],
    };
}

const EPSILON = 1e-4;

const sumBelow = (values: Vec, i: number): Float => sum(values.slice(0, i));

/**
 * Mishkinis, "Advanced Terrain Texture Splatting" (2013), with each share weighted by its paint so that no paint shows
 * nothing.
 */
function masksByHeight(heights: Vec, weights: Vec, transition: Float): Vec {
    const levels = mul(heights, weights);
    const shares = mul(add(max(add(sub(levels, max(...levels)), transition), 0), EPSILON), weights);
    return shares.map((share, i) =>
        i ? ifLess(0, sumBelow(shares, i), div(share, max(sumBelow(shares, i + 1), TINY)), ifLess(0, share, 1, 0)) : 1,
    );
}

/**
 * A film, such as wetness or a stain, has no albedo and shows what lies below it, so it must take no paint from that.
 * In a blend of no colours at all, a layer with a height is solid.
 */
function filmsAmong(layers: readonly Layer[]): boolean[] {
    const isColored = layers.some(({ albedo, tint }) => albedo ?? tint);
    return layers.map(({ albedo, height }, i) => i > 0 && !albedo && (isColored || height === undefined));
}

/** Solid layers compete with each other. A film competes only with the surface that those below it make. */
function byHeight(layers: readonly Layer[], paints: Vec, transition: Float): Masking {
    const isFilm = filmsAmong(layers);
    const painted = [1, ...saturate(paints)];
    const solidPaints = painted.map((paint, i) => (isFilm[i] ? 0 : paint)).slice(1);
    const weights = [gapOf(sum(solidPaints)), ...solidPaints];
    const partialFilms = painted.map((paint, i) => (isFilm[i] ? mul(paint, gapOf(paint)) : 0));
    const needOf = (i: number): Float => {
        if (isFilm[i] && layers[i].height === undefined) return 0;
        return add(
            mul(weights[i], sum(weights.filter((_, other) => other !== i))),
            mul(painted[i], sum(partialFilms.slice(i))),
        );
    };
    const leastOf = (i: number): Float =>
        isFilm[i]
            ? ifLess(0, gapOf(painted[i]), 0, 1)
            : ifLess(0, sumBelow(weights, i), 0, ifLess(0, weights[i], 1, 0));
    return {
        needsHeight: layers.map((_, i) => needOf(i)),
        least: layers.map((_, i) => (i ? leastOf(i) : 1)),
        mayShow: painted,
        masks(heights) {
            const masks = [...masksByHeight(heights, weights, transition)];
            let surface = heights[0];
            for (let i = 1; i < layers.length; i++) {
                const own = isFilm[i] && layers[i].height === undefined ? surface : heights[i];
                if (isFilm[i])
                    [, masks[i]] = masksByHeight([surface, own], [gapOf(painted[i]), painted[i]], transition);
                surface = mix(surface, own, masks[i]);
            }
            return masks;
        },
    };
}

/** `layers` and `paints` leave the base out. */
export function masking(
    mode: HeightBlendMode,
    base: Layer,
    layers: readonly Layer[],
    paints: Vec,
    transition: Float,
    stage: Stage,
): Masking {
    const shaped = paints.map((paint, i) => inShader(() => layers[i].settings.paintCurve, stage).at(paint));
    return mode === HeightBlendMode.Burn
        ? burnt(layers, shaped, stage)
        : byHeight([base, ...layers], shaped, transition);
}
