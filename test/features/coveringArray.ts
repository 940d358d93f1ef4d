import { range, seeded } from "../harness/numbers.js";

const CANDIDATES = 12;

/**
 * Rows in which every compatible pair of levels of two factors meets at least once, found greedily.
 * `isAllowed` takes some levels. Any `firstRows` are kept, less the levels that it does not allow.
 * A factor is { levels, isOptional }; an optional one is left out of a row where it would add no new pair.
 */
export function coveringArray(factors, isAllowed, firstRows = []) {
    const random = seeded(1);
    const all = factors.flatMap(({ levels }, factor) => levels.map((level) => ({ level, factor })));
    const open = all.map((a) => all.map((b) => a.factor !== b.factor && isAllowed([a.level, b.level])));
    const gainOf = (one, row) => row.filter((other) => open[one][other]).length;
    const shuffled = (list) =>
        list
            .map((item) => [random(), item])
            .sort(([a], [b]) => a - b)
            .map(([, item]) => item);

    function grow(pair) {
        const row = [...pair];
        const order = shuffled(range(factors.length)).sort(
            (a, b) => Number(!!factors[a].isOptional) - Number(!!factors[b].isOptional),
        );
        for (const factor of order.filter((one) => !pair.some((chosen) => all[chosen].factor === one))) {
            const choices = shuffled(
                range(all.length).filter(
                    (one) => all[one].factor === factor && isAllowed([...row, one].map((i) => all[i].level)),
                ),
            );
            const [best] = choices.sort((a, b) => gainOf(b, row) - gainOf(a, row));
            if (best === undefined && !factors[factor].isOptional) return undefined;
            if (best !== undefined && (!factors[factor].isOptional || gainOf(best, row))) row.push(best);
        }
        return row;
    }

    const rows = [];
    function keep(row) {
        for (const a of row) for (const b of row) open[a][b] = false;
        rows.push(row.sort((a, b) => a - b).map((one) => all[one].level));
    }
    for (const levels of firstRows) {
        const allowed = levels.reduce((kept, level) => (isAllowed([...kept, level]) ? [...kept, level] : kept), []);
        keep(allowed.map((level) => all.findIndex((one) => one.level === level)));
    }
    const openCount = (one) => open[one].filter(Boolean).length;
    for (;;) {
        const busiest = (among) => among.reduce((a, b) => (openCount(b) > openCount(a) ? b : a));
        const first = busiest(range(all.length));
        if (!openCount(first)) return rows;
        const second = busiest(range(all.length).filter((one) => open[first][one]));
        const scoreOf = (row) => row.reduce((total, one) => total + gainOf(one, row), 0);
        const [row] = range(CANDIDATES)
            .flatMap(() => [grow([first, second])].filter(Boolean))
            .sort((a, b) => scoreOf(b) - scoreOf(a));
        // No kind of material or back end has both.
        if (row) keep(row);
        else open[first][second] = open[second][first] = false;
    }
}
