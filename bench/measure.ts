/** Takes the variants of a case in turns, and turns their samples into ratios. */
import type { AbstractEngine } from "@babylonjs/core";

/** One measurement of one variant. */
export type Sampler = () => number | Promise<number>;

export interface Comparison {
    readonly title: string;
    readonly ours: string;
    /** Left out, the figure is the variant's own value and no ratio. */
    readonly against?: string;
    /** A variant whose value is first taken from both. */
    readonly less?: string;
    readonly atMost?: number;
    /** Set where the other variant is another effect, so that the pictures cannot agree. */
    readonly looksDifferent?: boolean;
}

export interface Case {
    readonly section: string;
    readonly name: string;
    readonly unit?: string;
    readonly leastRounds?: number;
    readonly comparisons: readonly Comparison[];
    /** The variants at the small size, then at ten times that. */
    trials(engine: AbstractEngine): AsyncIterable<Record<string, Sampler>>;
}

const LEAST_ROUNDS = 7;
const MOST_ROUNDS = 41;
/** Rounds go on until each variant has had about this long. */
const MILLISECONDS_EACH = 260;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The low end of the median's 95% confidence interval, by the sign test. Few rounds give their least value. */
const leastLikelyMedian = (values: number[]) =>
    values.toSorted((a, b) => a - b)[Math.max(0, Math.floor(values.length / 2 - Math.sqrt(values.length)))];

export async function timed(work: () => unknown): Promise<number> {
    const start = performance.now();
    await work();
    return performance.now() - start;
}

async function inTurns(samplers: Record<string, Sampler>, leastRounds: number) {
    const names = Object.keys(samplers);
    const end = performance.now() + MILLISECONDS_EACH * names.length;
    const rounds: Record<string, number>[] = [];
    while (rounds.length < leastRounds || (rounds.length < MOST_ROUNDS && performance.now() < end)) {
        const round = {};
        // Back and forth, so that a drift in the machine's speed favours nobody.
        for (const name of names.reverse()) round[name] = await samplers[name]();
        rounds.push(round);
    }
    return rounds;
}

function figureOf({ ours, against, less }: Comparison, rounds: Record<string, number>[]) {
    const values = (name: string) => rounds.map((round) => round[name] - (less ? round[less] : 0));
    if (!against) return { value: median(values(ours)) };
    const theirs = values(against);
    const ratios = values(ours).map((value, i) => value / theirs[i]);
    return {
        value: median(ratios),
        least: leastLikelyMedian(ratios),
        ours: median(values(ours)),
        theirs: median(theirs),
    };
}

/** One figure for each comparison at each size. */
export async function measure(
    { section, name, unit = "ms", leastRounds = LEAST_ROUNDS, comparisons, trials }: Case,
    engine: AbstractEngine,
) {
    const figures = [];
    let size = 0;
    try {
        for await (const samplers of trials(engine)) {
            const rounds = await inTurns(samplers, leastRounds);
            figures.push(
                ...comparisons.map((one) => ({
                    section,
                    name,
                    unit,
                    size,
                    title: one.title,
                    atMost: one.atMost,
                    ...figureOf(one, rounds),
                })),
            );
            size++;
        }
    } finally {
        for (const scene of [...engine.scenes]) scene.dispose();
    }
    return figures;
}

export const againstStock = (atMost = 1, ours = "ours"): Comparison => ({
    title: "stock blocks",
    ours,
    against: "stock",
    atMost,
});
export const againstHand = (atMost = 1.1, ours = "ours"): Comparison => ({
    title: "hand-written",
    ours,
    against: "hand",
    atMost,
});
