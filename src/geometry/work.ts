/** A long job that can be put down and taken up again. It yields how many items it has just dealt with. */
export type Work<Result = void> = Generator<number, Result>;

const SLICE = 8192;

export function* inSlices(count: number, run: (from: number, to: number) => void): Work {
    for (let from = 0; from < count; from += SLICE) {
        const to = Math.min(count, from + SLICE);
        run(from, to);
        yield to - from;
    }
}

/** Goes on until about this many items are dealt with. Says whether the job is done. */
export function advance(work: Work, items: number): boolean {
    while (items > 0) {
        const step = work.next();
        if (step.done) return true;
        items -= step.value;
    }
    return false;
}
